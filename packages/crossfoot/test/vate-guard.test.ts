import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { repositoryPath, scratchFolder } from "@crossfoot/testing";
import { generateKey } from "@crossfoot/admission-conformance/verifier";
import { createAgent, createGuard } from "@crossfoot/admission-conformance/guard";
import {
  folderReplayStore,
  readEvidence,
  readJwk,
  saveKey,
  signFiles,
  watchSettings,
} from "@crossfoot/admission-conformance/node";
import { expect, it } from "vitest";
import { crossfoot } from "./cli.js";

const EXAMPLE = repositoryPath("examples/vate/guard");
const TRUSTED_FOR = {
  wallet: ["payment_authority"],
  agent: ["admission_request"],
  shop: ["admission_receipt", "post_execution_receipt"],
};

async function setUpExample() {
  const cwd = scratchFolder();
  cpSync(EXAMPLE, cwd, { recursive: true });
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(repositoryPath("packages/crossfoot"), join(cwd, "node_modules/crossfoot"));
  for (const name of ["@modelcontextprotocol", "zod"]) {
    symlinkSync(repositoryPath("packages/admission-conformance/node_modules", name), join(cwd, "node_modules", name));
  }
  for (const [name, evidenceTypes] of Object.entries(TRUSTED_FOR)) {
    const issuer = `did:web:${name}.example`;
    await saveKey(await generateKey({ issuer }), join(cwd, "keys", name), {
      bundle: join(cwd, "trust.json"),
      issuer,
      evidenceTypes,
    });
  }
  await signFiles([join(cwd, "authority.json")], join(cwd, "keys/wallet.private.jwk"));
  return cwd;
}

it("the example's tool, server and agent are at most 30 lines", () => {
  const lines = ["tool", "server", "agent"].flatMap((name) =>
    readFileSync(join(EXAMPLE, `${name}.mjs`), "utf8").split("\n"),
  );
  expect(lines.filter(Boolean).length).toBeLessThanOrEqual(30);
});

it(
  "the example runs over MCP's stdio, and its receipts pass an audit until one is changed",
  { timeout: 120_000 },
  async () => {
    const cwd = await setUpExample();
    const refund = (order: string, amount = "30.00") =>
      execFileSync(process.execPath, ["agent.mjs", order, amount], { cwd, encoding: "utf8" });
    expect([refund("A-1"), refund("A-2"), refund("A-2", "20.00")]).toEqual([
      "Refunded 30.00 USD on A-1\n",
      expect.stringMatching(/^Not run \(BUDGET_EXHAUSTED.* only 20.00 USD left of 50.00 USD/),
      "Refunded 20.00 USD on A-2\n",
    ]);

    const audit = () =>
      crossfoot(["vate", "audit", "state/receipts", "--trust-bundle", "trust.json", "--format", "json"], { cwd });
    expect((await audit()).json()).toMatchObject({
      verdict: "verified",
      admissions: { executed: 2 },
      budgets: [{ spent: "50", max_total: "50" }],
    });
    const verified = await crossfoot(["verify", "state/receipts", "--trust", "trust.json"], { cwd });
    expect([verified.status, verified.stdout]).toEqual([0, expect.stringContaining("Verified")]);
    const whole = await crossfoot(["verify", "state", "--trust", "trust.json"], { cwd });
    expect(whole.status, whole.stdout).toBe(0);
    const path = join(cwd, "state/receipts/00000001.jsonl");
    writeFileSync(path, readFileSync(path, "utf8").replace("success", "failed"));
    const changed = await audit();
    expect([changed.status, changed.json().findings]).toMatchObject([
      1,
      expect.arrayContaining([expect.objectContaining({ rule: "vate/link-signature", line: 2 })]),
    ]);
  },
);

it("a person sees, settles, approves, lowers and revokes with commands", { timeout: 120_000 }, async () => {
  const cwd = await setUpExample();
  const at = (name: string) => join(cwd, name);
  const vate = (line: string) => crossfoot(["vate", ...line.split(" ")], { cwd });
  const settings = await watchSettings({ policy: at("policy.json"), trustBundle: at("trust.json"), key: at("keys") });
  const usd = (value: string) => ({ currency: "USD", value });
  const rules = { required_evidence_types: [], approval_above: usd("30"), max_total: usd("500") };
  Object.assign(settings.policy.rules, rules);
  const guard = await createGuard({ ...settings, store: folderReplayStore(at("state")) });
  const agent = await createAgent({
    signingKey: await readJwk(at("keys/agent.private.jwk")),
    evidence: [readEvidence(at("authority.json"))],
  });
  const tool = {
    name: "refund",
    resource: "https://shop.example/orders/{order}",
    amount: { argument: "amount", currency: "USD" },
  };
  const handler = ({ order }: { order: string; amount: string }) =>
    order === "A-0" ? Promise.reject(new Error("timed out")) : "paid";
  const refund = (amount: string, order = "A-1", caller: Parameters<typeof guard.fn>[2] = agent) =>
    guard.fn(tool, handler, caller)({ order, amount }).catch(String);

  await refund("30", "A-0");
  await refund("35", "A-\u001b[2J", { actor: "bot" });
  await refund("30");
  const { open, holds, denials } = (await vate("status --dir state --format json")).json();
  expect([open, holds, denials]).toMatchObject([
    [{ state: "unknown" }],
    [{ actor: "bot" }],
    [{ reason: "BUDGET_EXHAUSTED", count: 1 }],
  ]);
  const { stdout } = await vate("status --dir state");
  expect([stdout.includes("30.00 of 50.00 USD"), stdout.includes("\u001b")]).toEqual([true, false]);

  const settle = `settle ${open[0].id} --dir state --by Finance --trust-bundle trust.json`;
  for (const wrong of ["--key keys/agent.private.jwk --paid none", "--key keys --paid 31", "--key keys --paid 1,5"]) {
    expect((await vate(`${settle} ${wrong}`)).status, wrong).toBe(2);
  }
  expect([(await vate(`${settle} --key keys --paid none`)).status, await refund("30")]).toEqual([0, "paid"]);
  expect((await vate(`approve ${holds[0].id} --dir state --by Finance`)).status).toBe(0);
  expect(await refund("35", "A-\u001b[2J", { actor: "bot" })).toBe("paid");

  writeFileSync(
    at("lower.json"),
    readFileSync(at("authority.json"), "utf8").replace("50.00", "31.00").replace("2025", "2026"),
  );
  expect((await vate("grant lower.json --dir state --trust-bundle trust.json")).stderr).toContain("does not verify");
  await signFiles([at("lower.json")], at("keys/wallet.private.jwk"));
  expect((await vate("grant lower.json --dir state --trust-bundle trust.json")).stdout).toContain("30.00 of 31.00 USD");
  expect(await refund("2")).toContain("only 1.00 USD left");
  expect([(await vate("revoke lower.json --dir state")).status, await refund("1")]).toEqual([
    0,
    expect.stringContaining("STATUS_REVOKED"),
  ]);
  expect((await vate("audit state/receipts --trust-bundle trust.json")).status).toBe(0);
  expect((await vate("status --dir stat")).status).toBe(2);
});
