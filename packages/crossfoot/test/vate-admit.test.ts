import { spawnSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { repositoryPath, scratchFolder } from "@crossfoot/testing";
import { describe, expect, it } from "vitest";
import { crossfoot, executable } from "./cli.js";

const SIGNERS = [
  ["wallet", "payment_authority", "authority", "ES256"],
  ["agent", "runtime_attestation", "runtime", "Ed25519"],
] as const;

async function shop() {
  const cwd = scratchFolder();
  cpSync(repositoryPath("examples/vate/admit"), cwd, { recursive: true });
  const vate = (line: string) => crossfoot(["vate", ...line.split(" ")], { cwd });
  for (const [name, type, file, alg] of SIGNERS) {
    await vate(
      `keygen --issuer did:web:${name}.example --out keys/${name} --alg ${alg} --trust-bundle trust.json --evidence-type ${type}`,
    );
    await vate(`sign evidence/${file}.json --key keys/${name}.private.jwk`);
  }
  const flags =
    "--policy policy.json --trust-bundle trust.json --evidence evidence --key keys/wallet.private.jwk --replay-store replay";
  const admit = (rest: string) => vate(`admit ${flags} --now 2026-07-01T09:01:00Z --format json ${rest}`);
  const edit = (name: string, change: (text: string) => string) =>
    writeFileSync(join(cwd, name), change(readFileSync(join(cwd, name), "utf8")));
  /** As on a disk that fills up: no file can grow past `kibibytes`. */
  const cramped = (kibibytes: number, line: string) =>
    spawnSync(
      "bash",
      ["-c", `ulimit -f ${kibibytes}; exec "$@"`, "-", process.execPath, executable, "vate", ...line.split(" ")],
      { cwd },
    );
  return { cwd, flags, vate, admit, edit, cramped };
}

describe("vate admit", { timeout: 120_000 }, () => {
  it("admits one of the processes that race, and none after them", async () => {
    const { admit } = await shop();
    const runs = await Promise.all([1, 2, 3, 4].map(() => admit("small.json")));
    runs.push(await admit("small.json"));
    const verdicts = runs.map((run) => `${run.status} ${run.json().reason_codes[0]}`);
    expect(verdicts.sort()).toEqual(["0 EVIDENCE_VERIFIED", ...Array(4).fill("1 REPLAY_DETECTED")]);
  });

  it("fails closed on bad files, and uses no request up on a job that cannot be done", async () => {
    const { cwd, admit, edit } = await shop();
    for (const input of ["policy.json", "evidence", "evidence/runtime.json.jws", "keys/agent.public.jwk"]) {
      expect((await admit(`small.json --out ${input}`)).status, input).toBe(2);
    }
    expect(existsSync(join(cwd, "replay/store/journal"))).toBe(false);

    edit("large.json", (text) => text.replace('"action"', '"action": "commerce.refund", "action"'));
    const twice = await admit("large.json --out denial.json");
    expect([twice.status, twice.json().reason_codes[0]]).toEqual([1, "SCHEMA_INVALID"]);
    expect(twice.stderr).toContain("large.json:");
    expect(existsSync(join(cwd, "denial.json"))).toBe(true);

    edit("refund.json", (text) => text.replace(/"value": "[\d.]+"/, '"value": 25.000000000000000001'));
    expect((await admit("refund.json")).json().summary).toContain("would be rounded to 25");

    edit("evidence/authority.json", (text) => text.replaceAll("\n", "\r\n"));
    expect((await admit("small.json")).json().summary).toContain("other line endings");
  });

  it("leaves nothing that blocks the retry when the disk is full", async () => {
    const { cwd, flags, vate, admit, edit, cramped } = await shop();
    expect(cramped(1, `admit small.json ${flags} --now 2026-07-01T09:01:00Z --out receipt.json`).status).toBe(2);
    expect((await admit("small.json --out receipt.json")).status).toBe(0);

    edit("trust.json", (text) => text.replace('"trust"', `"${"t".repeat(1000)}"`));
    const keygen = "keygen --issuer x --out new/x --trust-bundle trust.json --evidence-type agent_card";
    for (const kibibytes of [0, 1]) {
      expect([cramped(kibibytes, keygen).status, readdirSync(join(cwd, "new"))]).toEqual([2, []]);
    }
    expect((await vate(keygen)).status).toBe(0);
  });

  it("exits with 1 when it narrows, so that a script does not go on with the amount that it asked for", async () => {
    const run = await (await shop()).admit("large.json");
    expect([run.status, run.json().outcome, run.json().effective_request.constraints.max_amount.value]).toEqual([
      1,
      "attenuate",
      "25.00",
    ]);
  });

  it("denies evidence that only the actor signed, whatever the policy requires", async () => {
    const { admit, edit } = await shop();
    edit("policy.json", (text) => text.replace(', "payment_authority"', ""));
    edit("small.json", (text) =>
      JSON.stringify({ ...JSON.parse(text), evidence_refs: JSON.parse(text).evidence_refs.slice(0, 1) }),
    );
    const run = await admit("small.json");
    expect([run.status, run.json().outcome, run.json().summary]).toEqual([
      1,
      "deny",
      expect.stringContaining("other than the actor"),
    ]);
  });

  it("replaces no receipt and no signature without --force, and uses nothing up in refusing", async () => {
    const { cwd, vate, admit } = await shop();
    await admit("refund.json --out receipt.json");
    const before = readFileSync(join(cwd, "receipt.json"), "utf8");
    expect((await admit("small.json --out receipt.json")).status).toBe(2);
    expect(readFileSync(join(cwd, "receipt.json"), "utf8")).toBe(before);
    expect((await admit("small.json --out receipt.json --force")).status).toBe(0);
    const sign = "sign evidence/authority.json --key keys/wallet.private.jwk";
    expect([(await vate(sign)).status, (await vate(`${sign} --force`)).status]).toEqual([2, 0]);
  });

  it("links a faulty receipt with findings, and names receipts given the wrong way round", async () => {
    const { cwd, vate, admit } = await shop();
    await admit("small.json --out receipt.json");
    writeFileSync(join(cwd, "done.json"), '{"receipt_type": "post_execution"}');
    const faulty = await vate("link receipt.json done.json --format json");
    expect([faulty.status, faulty.json().findings[0].file]).toEqual([1, "done.json"]);
    const swapped = await vate("link done.json receipt.json");
    expect([swapped.status, swapped.stderr]).toEqual([2, expect.stringContaining("wrong way round")]);
  });

  it("loses no anchor when keys join one bundle at the same time", async () => {
    const cwd = scratchFolder();
    const issuers = ["a", "b", "c", "d", "e", "f"];
    const flags = ["--trust-bundle", "new/trust.json", "--evidence-type", "payment_authority"];
    await Promise.all(
      issuers.map((name) => crossfoot(["vate", "keygen", "--issuer", name, "--out", name, ...flags], { cwd })),
    );
    const bundle = JSON.parse(readFileSync(join(cwd, "new/trust.json"), "utf8"));
    expect(bundle.issuers.map((anchor: any) => anchor.issuer_id).sort()).toEqual(issuers);
    expect(readdirSync(join(cwd, "new"))).toEqual(["trust.json"]);
  });

  it("guards private keys", async () => {
    const { cwd, vate, edit } = await shop();
    const path = join(cwd, "keys/wallet.private.jwk");
    const before = readFileSync(path, "utf8");
    if (process.platform !== "win32") expect(statSync(path).mode & 0o077).toBe(0);
    expect((await vate("keygen --issuer x --out keys/wallet")).status).toBe(2);
    expect(readFileSync(path, "utf8")).toBe(before);

    const secret = JSON.parse(before).d;
    edit("keys/wallet.private.jwk", (text) => text.replace(`${secret}"`, secret));
    const { status, stderr } = await vate("sign evidence/authority.json --key keys/wallet.private.jwk");
    expect(status).toBe(2);
    expect(stderr).not.toContain(secret.slice(0, 8));
  });
});
