import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { repositoryPath, scratchFolder } from "@crossfoot/testing";
import { generateKey } from "@crossfoot/admission-conformance/verifier";
import { saveKey, signFiles } from "@crossfoot/admission-conformance/node";
import { expect, it } from "vitest";
import { crossfoot } from "./cli.js";

const EXAMPLE = repositoryPath("examples/vate/guard");
const TRUSTED_FOR = {
  wallet: ["payment_authority"],
  agent: ["admission_request"],
  shop: ["admission_receipt", "post_execution_receipt"],
};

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
    const refund = (order: string, amount = "30.00") =>
      execFileSync(process.execPath, ["agent.mjs", order, amount], { cwd, encoding: "utf8" });
    expect([refund("A-1"), refund("A-2"), refund("A-2", "20.00")]).toEqual([
      "Refunded 30.00 USD on A-1\n",
      expect.stringMatching(/^Not run \(BUDGET_EXHAUSTED.* only 20.00 USD left of 50.00 USD/),
      "Refunded 20.00 USD on A-2\n",
    ]);

    const audit = () =>
      crossfoot(["vate", "audit", "receipts", "--trust-bundle", "trust.json", "--format", "json"], { cwd });
    expect((await audit()).json()).toMatchObject({
      verdict: "verified",
      admissions: { executed: 2 },
      budgets: [{ spent: "50", max_total: "50" }],
    });
    const path = join(
      cwd,
      "receipts",
      readdirSync(join(cwd, "receipts")).find((name) => /^postrec.*json$/.test(name))!,
    );
    writeFileSync(path, readFileSync(path, "utf8").replace("success", "failed"));
    const changed = await audit();
    expect([changed.status, changed.json().findings]).toMatchObject([1, [{ rule: "vate/link-signature", line: 1 }]]);
  },
);
