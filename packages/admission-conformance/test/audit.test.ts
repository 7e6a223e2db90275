import { SENDERS_KEY, type SentFile, verifyWith } from "@crossfoot/core/verify";
import { hasShared, SEED, sharedPath } from "@crossfoot/testing";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { auditReceipts, verifier } from "../src/audit/index.js";
import { canonicalJson, digestOf, digestOfBytes } from "../src/canonical/index.js";
import type { SignedReceipt } from "../src/guard/index.js";
import { type PostExecutionReceipt, standard } from "../src/index.js";
import { runCorpus } from "../src/node/index.js";
import { type EvidenceClaims, generateKey, signEvidence } from "../src/verifier/index.js";
import { evidenceOf, idOf, keys, settingsOf, shop, trustBundle, usd } from "./shop.js";

const file = (path: string, content: string | object): SentFile => ({
  path,
  bytes: new TextEncoder().encode(typeof content === "string" ? content : JSON.stringify(content)),
});
const filesOf = (saved: readonly SignedReceipt[]) =>
  saved.flatMap(({ receipt, content, proof }) => {
    const path = `receipts/${receipt.receipt_id}.json`;
    return [file(path, content), ...(proof ? [file(`${path}.jws`, proof)] : [])];
  });
const keyFiles = (folder: string) => [
  file(`${folder}/trust.json`, trustBundle()),
  ...Object.entries(keys).map(([name, { publicJwk }]) => file(`${folder}/${name}.public.jwk`, publicJwk)),
];
const trusted = keyFiles("mine");
const verify = (files: SentFile[], mine: SentFile[] = []) =>
  verifyWith(files, { kinds: standard.kinds, verifiers: [verifier], trusted: mine });
const rulesOf = async (files: SentFile[]) => (await auditReceipts(files, { trusted })).findings.map(({ rule }) => rule);

/** An allowed call, a narrowed one and a denied one. */
async function honest() {
  const given = await shop();
  for (const amount of ["30", "30", "1"]) await given.refund(amount);
  return given;
}

async function resigned({ receipt }: SignedReceipt, changes: Partial<PostExecutionReceipt>): Promise<SignedReceipt> {
  const changed = { ...(receipt as PostExecutionReceipt), ...changes };
  const content = canonicalJson(changed);
  return { receipt: changed, content, proof: await signEvidence(content, keys.shop.privateJwk) };
}

describe("an audit", () => {
  it("adds up an honest folder, in which a copy counts once", async () => {
    const files = filesOf((await honest()).saved);
    const copies = files.map((one) => ({ ...one, path: `backup/${one.path}` }));
    expect(await auditReceipts([...files, ...copies, file("notes.txt", "")], { trusted })).toMatchObject({
      ...{ verdict: "verified", findings: [], counts: { executed: 2, notAdmitted: 1, calledOff: 0, open: 0 } },
      unchecked: ["notes.txt"],
      budgets: [{ uses: 2, spent: "50", maxTotal: "50", currency: "USD" }],
    });
  });

  it("finds an admission that was executed twice", async () => {
    const { saved } = await honest();
    expect(await rulesOf(filesOf([...saved, await resigned(saved[1]!, { receipt_id: "postrec-again" })]))).toEqual([
      "vate/repeated-execution",
    ]);
  });

  it("finds an execution with no admission, and one of a denial", async () => {
    const { saved } = await honest();
    expect(await rulesOf(filesOf(saved.slice(1)))).toEqual(["vate/unadmitted-execution"]);
    const denial = saved.at(-1)!.receipt;
    const admission = {
      receipt_id: denial.receipt_id,
      uri: "urn:a",
      digest: digestOf(denial),
      decision: "allow",
    } as const;
    expect(
      await rulesOf(filesOf([...saved, await resigned(saved[1]!, { receipt_id: "postrec-x", admission })])),
    ).toEqual(["vate/link"]);
  });

  it.each([
    [{ max_total: usd("50") }, "allows 50 USD, but its 2 admissions add up to 60"],
    [{ max_amount: usd("50"), max_uses: 1 }, "allows 1 use, but has 2 admissions"],
  ])("finds that replicas with no shared store went over %j", async (constraints, message) => {
    const replicas = [await shop({ claims: { constraints } }), await shop({ claims: { constraints } })];
    for (const { refund } of replicas) await refund("30");
    const { findings } = await auditReceipts(filesOf(replicas.flatMap(({ saved }) => saved)), { trusted });
    expect(findings).toMatchObject([{ rule: "vate/over-budget", message: expect.stringContaining(message) }]);
  });

  it("finds that such replicas ran one call twice", async () => {
    const replicas = [await shop(), await shop()];
    const call = await replicas[0]!.agent.mcp(replicas[0]!.tool, { order: "A-1", amount: "1" });
    for (const { send } of replicas) await send(call);
    expect(await rulesOf(filesOf(replicas.flatMap(({ saved }) => saved)))).toEqual(["vate/repeated-execution"]);
  });

  it("holds a verifier that hides its budgets to the evidence", async () => {
    const replicas = [await shop(), await shop()];
    for (const { refund } of replicas) await refund("30");
    const hidden = replicas.map(({ saved }, index) =>
      file(`${index}.json`, { ...saved[0]!.receipt, budgets: undefined }),
    );
    const { findings } = await verify([...hidden, file("authority.json", replicas[0]!.authority.content)]);
    expect(findings.map(({ rule }) => rule)).toContain("vate/over-budget");
  });

  it.each([
    [{ max_amount: usd("30"), allowed_resources: ["https://shop.example/orders/A-*"], tool_allowlist: ["refund"] }, 0],
    [{ max_amount: usd("29.99") }, 1],
    [{ allowed_actions: ["lookup"] }, 1],
    [{ allowed_resources: ["https://shop.example/orders/B-*"] }, 1],
  ])("holds a verifier that admits everything to the evidence's %j", async (constraints, count) => {
    const { receipt } = await (await shop()).refund("30");
    const { content } = await evidenceOf({ constraints });
    const careless = { ...receipt, evidence: [{ ...receipt.evidence[0], digest: digestOfBytes(content) }] };
    const { findings } = await verify([file("receipt.json", careless), file("authority.json", content)]);
    expect(findings.filter(({ rule }) => rule === "vate/beyond-evidence")).toHaveLength(count);
  });

  it.each<[string, Partial<EvidenceClaims>]>([
    ["revoked", { revoked: true }],
    ["suspended", { status: "suspended" }],
    ["for another actor", { subject: { actor: idOf("other"), principal: "did:web:customer.example" } }],
    ["from another principal", { subject: { actor: idOf("agent"), principal: "did:web:stranger.example" } }],
    ["for another audience", { audience: "https://other.example" }],
    ["for another transaction", { transaction_id: "another" }],
    ["for other arguments", { input_hash: `sha-256:${"0".repeat(64)}` }],
    ["for a total in another currency", { constraints: { max_total: { currency: "JPY", value: "50" } } }],
  ])("finds an admission on evidence that is %s", async (_, claims) => {
    const { receipt } = await (await shop()).refund("30");
    const { content } = await evidenceOf(claims);
    const careless = { ...receipt, evidence: [{ ...receipt.evidence[0], digest: digestOfBytes(content) }] };
    const { findings } = await verify([file("receipt.json", careless), file("authority.json", content)]);
    expect(findings.filter(({ rule }) => rule === "vate/beyond-evidence")).toHaveLength(1);
  });

  it("does not count what the guard called off", async () => {
    const saved: SignedReceipt[] = [];
    const { refund, clock } = await shop({
      receipts: (signed) => void (saved.push(signed) === 1 && (clock.now += 400_000)),
    });
    for (const amount of ["50", "50"]) await refund(amount, "A-1", { transactionId: "t" });
    expect(await auditReceipts(filesOf(saved), { trusted })).toMatchObject({
      verdict: "verified",
      counts: { executed: 1, calledOff: 1 },
    });
  });

  it.each([
    ["a post-execution receipt", [0, 2, 3], "post-execution receipts of 1 admission"],
    ["a whole chain", [2, 3], "1 earlier admission receipt"],
  ])("is not verified without %s", async (_, kept, lack) => {
    const { saved } = await honest();
    const audit = await auditReceipts(filesOf(kept.map((index) => saved[index]!)), { trusted });
    expect(audit).toMatchObject({ verdict: "consistent", findings: [{ message: expect.stringContaining(lack) }] });
  });

  it("refuses to pass with no receipts or no keys", async () => {
    await expect(auditReceipts([file("notes.txt", "")], { trusted })).rejects.toThrow("no VATE receipt");
    await expect(auditReceipts(filesOf((await honest()).saved), { trusted: trusted.slice(0, 1) })).rejects.toThrow(
      "the public key shop.public.jwk",
    );
  });
});

describe("verify", () => {
  async function folder() {
    const { saved, authority } = await honest();
    const cited = [
      file("authority.json", authority.content),
      file("authority.json.jws", authority.proof),
      file("policy.json", settingsOf().policy),
    ];
    return [...filesOf(saved), ...cited];
  }

  it("says that the sender's keys do not show who signed, and prefers the reader's", async () => {
    const files = await folder();
    const own = await verify([...files, ...keyFiles("keys")]);
    expect([own.verdict, own.bundles[0]?.caveats[0], own.files.filter(({ status }) => status === "unused")]).toEqual([
      "verified",
      SENDERS_KEY,
      [],
    ]);
    expect((await verify([...files, ...keyFiles("keys")], trusted)).verdict).toBe("verified");
    expect((await verify(files)).verdict).toBe("consistent");

    const forger = await generateKey({ issuer: idOf("shop"), kid: keys.shop.kid });
    const { refund, saved } = await shop({ signingKey: forger.privateJwk });
    await refund("1");
    const forged = [...filesOf(saved), file("trust.json", trustBundle()), file("shop.public.jwk", forger.publicJwk)];
    const verdicts = await Promise.all(
      [trusted, trusted.slice(0, 1), trusted.slice(1, 2)].map((mine) => verify(forged, mine)),
    );
    expect(verdicts.map(({ verdict }) => verdict)).toEqual(["failed", "consistent", "consistent"]);
  });

  it("fails if any one signed byte is changed", { timeout: 60_000 }, async () => {
    const files = await folder();
    const property = fc.asyncProperty(
      fc.nat(files.length - 2),
      fc.nat(),
      fc.integer({ min: 1, max: 127 }),
      async (index, place, mask) => {
        const bytes = files[index]!.bytes.slice();
        bytes[place % bytes.length]! ^= mask;
        expect(
          (await verify(files.with(index, { ...files[index]!, bytes }), trusted)).verdict,
          files[index]!.path,
        ).toBe("failed");
      },
    );
    await fc.assert(property, { seed: SEED, numRuns: 150 });
  });

  it("fails if a signature or a receipt is taken from its pair, or the policy is another", async () => {
    const files = await folder();
    const policy = file("policy.json", settingsOf({ max_amount: usd("1") }).policy);
    for (const changed of [files.toSpliced(1, 1), files.toSpliced(2, 1), files.with(-1, policy)]) {
      expect((await verify(changed, trusted)).verdict).toBe("failed");
    }
  });

  it.skipIf(!hasShared)("accounts for conformance reports, and fails those that disagree", async () => {
    const { report, implementationReport } = await runCorpus({
      corpusRoot: sharedPath("data/vate/conformance/al2-vate-v0.3"),
      implementationReport: { conformanceReportUri: "report.json" },
    });
    const sent = (one: object, other: object) => verify([file("report.json", one), file("implementation.json", other)]);
    expect(await sent(report, implementationReport!)).toMatchObject({
      ...{ verdict: "consistent", bundles: [{ lacking: ["the conformance corpus"] }] },
      files: [{ role: "implementation report" }, { role: "conformance report" }],
    });
    expect((await sent({ ...report, checked_at: "2026-07-01T00:00:00Z" }, implementationReport!)).verdict).toBe(
      "failed",
    );
    const results = implementationReport!.case_results;
    const case_results = results.with(0, { ...results[0]!, case_id: "another" });
    expect((await sent(report, { ...implementationReport, case_results })).verdict).toBe("failed");
  });
});
