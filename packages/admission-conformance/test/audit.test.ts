import { readFileSync } from "node:fs";
import { type SentFile, TRUSTED_KEY, verifyWith } from "@crossfoot/core/verify";
import { hasShared, SEED, sharedPath } from "@crossfoot/testing";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { auditReceipts, verifier } from "../src/results/index.js";
import { canonicalJson, digestOf, digestOfBytes } from "../src/check/canonical/index.js";
import type { SignedReceipt } from "../src/admit/guard/index.js";
import { type AdmissionReceipt, type PostExecutionReceipt, standard } from "../src/index.js";
import { runCorpus } from "../src/node/index.js";
import { type EvidenceClaims, generateKey, type Policy, signApproval, signEvidence } from "../src/admit/index.js";
import { formatLogLine } from "../src/wire/receipt-log.js";
import { scene, keys as sceneKeys } from "./scene.js";
import { evidenceOf, idOf, keys, settingsOf, shop, START, trustBundle, usd } from "./shop.js";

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

/** Two allowed calls and a denied one. */
async function honest() {
  const given = await shop();
  for (const amount of ["30", "20", "1"]) await given.refund(amount);
  return given;
}

/** Another receipt of the same shop, which is in no log. */
async function resigned({ receipt }: SignedReceipt, changes: Partial<PostExecutionReceipt>): Promise<SignedReceipt> {
  const changed = { ...(receipt as PostExecutionReceipt), ...changes };
  delete changed.log;
  const content = canonicalJson(changed);
  return { receipt: changed, content, proof: await signEvidence(content, keys.shop.privateJwk) };
}

const isError = ({ severity }: { severity: string }) => severity === "error";

/** What is found in one call's admission, had its receipt cited `policy`. */
async function faultsUnder(policy: Policy | undefined, [first]: SignedReceipt[], files: SentFile[]) {
  if (!policy) return rulesOf(files);
  const receipt = structuredClone(first!.receipt) as AdmissionReceipt;
  receipt.policy.policy_snapshot!.digest = digestOf(policy);
  const sent = [...files.slice(3), file("receipt.json", receipt), file("policy.json", policy)];
  return (await verify(sent)).findings.filter(isError).map(({ rule }) => rule);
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

  it("holds a verifier that states a budget in another currency to the evidence", async () => {
    const replicas = [await shop(), await shop()];
    for (const { refund } of replicas) await refund("30");
    const receipts = replicas.map(({ saved }, index) => {
      const { budgets, ...receipt } = saved[0]!.receipt as AdmissionReceipt & { budgets: object[] };
      const misstated = budgets.map((one) => ({ ...one, max_total: { currency: "EUR", value: "50" } }));
      return file(`${index}.json`, { ...receipt, budgets: misstated });
    });
    const { findings } = await auditReceipts([...receipts, file("authority.json", replicas[0]!.authority.content)]);
    expect(findings.filter(isError)).toMatchObject([{ message: expect.stringContaining("allows 50 USD") }]);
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
    ["for another request", { request_hash: `sha-256:${"0".repeat(64)}` }],
    ["expired", { issued_at: "2026-06-01T00:00:00Z", expires_at: "2026-07-01T08:49:59Z" }],
    ["past its exp", { exp: START / 1000 - 601 }],
    ["not yet valid", { not_before: "2026-07-01T09:10:01Z" }],
    ["void without other evidence", { requires_evidence: ["0".repeat(64)] }],
    ["void without a person", { approval: { mode: "human_required" } }],
    ["superseded", { status: "attenuated", effect: { require_new_permit: true, constraints: {} } }],
    ["unavailable", { availability: "unavailable" }],
    ["for a total in another currency", { constraints: { max_total: { currency: "JPY", value: "50" } } }],
  ])("finds an admission on evidence that is %s", async (_, claims) => {
    const { receipt } = await (await shop()).refund("30");
    const { content } = await evidenceOf(claims);
    const careless = { ...receipt, evidence: [{ ...receipt.evidence[0], digest: digestOfBytes(content) }] };
    const { findings } = await verify([file("receipt.json", careless), file("authority.json", content)]);
    expect(findings.filter(({ rule }) => rule === "vate/beyond-evidence")).toHaveLength(1);
  });

  it.each([
    ["60 s late, with no policy", "2026-07-01T08:59:00Z", undefined, ["core/evidence-lacking"]],
    ["60 s late, under a policy that allows 59", "2026-07-01T08:59:00Z", 59, ["vate/beyond-evidence"]],
    ["60 s late, under a policy that allows 600", "2026-07-01T08:59:00Z", 600, []],
    ["in time, but outlasting its evidence", "2026-07-01T09:01:00Z", 0, ["vate/beyond-evidence"]],
  ])("judges an admission that is %s", async (_, expires_at, clock_tolerance_seconds, expected) => {
    const claims = { issued_at: "2026-07-01T08:00:00Z", expires_at };
    const { refund, saved, authority } = await shop({ claims, rules: { clock_tolerance_seconds: 600 } });
    await refund("1");
    const policy = clock_tolerance_seconds === undefined ? undefined : settingsOf({ clock_tolerance_seconds }).policy;
    const files = [...filesOf(saved), file("authority.json", authority.content)];
    expect(await faultsUnder(policy, saved, files)).toEqual(expected);
  });

  it.each<[Partial<Policy["rules"]>, string]>([
    [{ max_amount: usd("29") }, "vate/beyond-evidence"],
    [{ allowed_actions: ["lookup"] }, "vate/beyond-evidence"],
    [{ required_evidence_types: ["status_bundle"] }, "vate/beyond-evidence"],
    [{ requires_human_approval: true }, "vate/beyond-evidence"],
    [{ cases: [{ name: "euros", when: { currencies: ["EUR"] } }] }, "vate/beyond-evidence"],
    [{ max_total: usd("29") }, "vate/over-budget"],
  ])("holds a verifier that ignores its policy to %j", async (rules, rule) => {
    const { refund, saved } = await shop();
    await refund("30");
    expect(await faultsUnder(settingsOf(rules).policy, saved, filesOf(saved))).toEqual([rule]);
  });

  it("passes an honest approval, and finds one that replicas with no shared store both took", async () => {
    const replicas = [scene(), scene()];
    const files: SentFile[] = [];
    for (const [index, given] of replicas.entries()) {
      given.rules.requires_human_approval = true;
      // A receipt does not repeat this, so only the request shows what the approval names.
      given.request.constraints.note = "gift";
      given.request.request_id = `r${index}`;
      const { receipt: held } = await given.admit();
      const approver = { issuer: "did:web:wallet.example", signingKey: sceneKeys.wallet.privateJwk };
      const approval = await signApproval(held, { ...approver, now: Date.parse(given.now) });
      given.present("approval", "mission_permit", approval);
      files.push(file("approval.json", approval.content), file(`receipt-${index}.json`, (await given.admit()).receipt));
    }
    const request = file("request.json", replicas[0]!.request);
    const messages = async (sent: SentFile[]) => JSON.stringify((await verify(sent)).findings);
    expect(await messages([...files.slice(0, 2), request])).not.toMatch(/"error"|the request/);
    expect(await messages(files.slice(0, 2))).toContain("to tell whether its evidence names it");
    expect((await verify([...files.slice(1), request])).findings.filter(isError)).toMatchObject([
      { rule: "vate/over-budget", message: expect.stringContaining("may be used once, was used before") },
    ]);
  });

  it("passes a guard's approved call with all that it cites, and says what it was not given", async () => {
    const rules = { requires_human_approval: true, max_total: usd("40"), budget_period_seconds: 60 };
    const { refund, saved, authority } = await shop({ rules });
    const { receipt } = await refund("45", "A-1", { transactionId: "t" });
    const approval = await signApproval(receipt, {
      issuer: idOf("manager"),
      signingKey: keys.manager.privateJwk,
      now: START,
    });
    await refund("45", "A-1", { transactionId: "t", evidence: [approval] });
    const cited = [
      file("a.json", authority.content),
      file("b.json", approval.content),
      file("p.json", settingsOf(rules).policy),
    ];
    const whole = await auditReceipts([...filesOf(saved), ...cited], { trusted });
    expect(whole).toMatchObject({ verdict: "verified", budgets: [{ spent: "40" }, { spent: "40" }] });
    expect(whole.caveats).toHaveLength(1);
    expect((await auditReceipts(filesOf(saved), { trusted })).caveats.slice(1)).toEqual([
      expect.stringContaining("The evidence of 1 admission was not checked"),
      expect.stringContaining("The policy of 1 admission was not checked"),
    ]);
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
    ["its last post-execution receipt", [0, 1, 2], "consistent", "post-execution receipts of 1 admission"],
    ["the start of its log", [2, 3, 4], "consistent", "the start of the log"],
    ["a receipt from the middle", [0, 2, 3, 4], "failed", "entry 2 of its log is missing"],
    ["a whole call from the middle", [0, 1, 4], "failed", "entries 3 to 4"],
  ])("is not verified without %s", async (_, kept, verdict, lack) => {
    const { saved } = await honest();
    const audit = await auditReceipts(filesOf(kept.map((index) => saved[index]!)), { trusted });
    expect(audit).toMatchObject({ verdict, findings: [{ message: expect.stringContaining(lack) }] });
  });

  it("finds lines of a log's own file that were moved or repeated, and takes a collection in any order", async () => {
    const lines = (await honest()).saved.map(formatLogLine);
    const audit = (name: string, some: string[]) => rulesOf([file(`receipts/${name}.jsonl`, some.join("\n"))]);
    expect(await audit("00000001", lines)).toEqual([]);
    expect(await audit("00000001", [...lines.slice(1), lines[0]!])).toEqual(["vate/broken-log"]);
    expect(await audit("00000001", [...lines, lines.at(-1)!])).toEqual(["vate/broken-log"]);
    expect(await audit("collected", [...lines.toReversed(), ...lines])).toEqual([]);
    const split = (first: string[], second: string[]) =>
      rulesOf([first, second].map((some, at) => file(`receipts/0000000${at + 1}.jsonl`, some.join("\n"))));
    expect(await split(lines.slice(0, 2), lines.slice(2))).toEqual([]);
    expect(await split(lines.slice(2), lines.slice(0, 2))).toEqual(["vate/broken-log"]);
  });

  it("counts a denial once, though anyone can give it a second valid signature", async () => {
    const { saved } = await honest();
    const { content } = saved.at(-1)!;
    const [, signature = ""] = /\.\.([\w-]{86})/.exec(content) ?? [];
    const hex = Buffer.from(signature, "base64url").toString("hex");
    const order = 0xffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551n;
    const mirrored = hex.slice(0, 64) + (order - BigInt(`0x${hex.slice(64)}`)).toString(16).padStart(64, "0");
    const twin = file("twin.json", content.replace(signature, Buffer.from(mirrored, "hex").toString("base64url")));
    expect(await auditReceipts([...filesOf(saved), twin], { trusted })).toMatchObject({
      verdict: "verified",
      counts: { notAdmitted: 1 },
    });
  });

  it("finds a log entry that was written anew", async () => {
    const { saved } = await honest();
    const { log } = saved[1]!.receipt;
    const content = canonicalJson({ ...saved[1]!.receipt, receipt_id: "postrec-anew", log });
    const proof = await signEvidence(content, keys.shop.privateJwk);
    const anew = { receipt: JSON.parse(content) as PostExecutionReceipt, content, proof };
    expect(await rulesOf(filesOf([saved[0]!, anew, ...saved.slice(2)]))).toEqual(["vate/broken-log"]);
  });

  it("refuses to pass with no receipts or no keys", async () => {
    await expect(auditReceipts([file("notes.txt", "")], { trusted })).rejects.toThrow("no VATE receipt");
    const files = filesOf((await honest()).saved);
    expect(await auditReceipts(files, { trusted: trusted.slice(0, 1) })).toMatchObject({
      verdict: "consistent",
      lacking: ["the public key shop.public.jwk"],
    });
    for (const sent of [files, [...files, ...keyFiles("theirs")]]) {
      expect(await auditReceipts(sent)).toMatchObject({
        verdict: "consistent",
        summary: { verdict: "unproven", headline: expect.stringMatching(/^The receipts state 3 decisions/) },
      });
    }
  });

  it("fails what verify fails among the other files, and vouches for none of them", async () => {
    const files = filesOf((await honest()).saved);
    const policy = { ...settingsOf().policy, policy_id: "another" };
    const [sound, faulty] = [file("other.json", policy), file("other.json", { ...policy, max_amount: usd("1") })];
    expect(await auditReceipts([...files, sound], { trusted })).toMatchObject({
      ...{ verdict: "verified", findings: [], unchecked: ["other.json"] },
    });
    expect((await verify([...files, faulty], trusted)).verdict).toBe("failed");
    expect((await auditReceipts([...files, faulty], { trusted })).verdict).toBe("failed");
  });
});

describe("a policy that no receipt cites", () => {
  it("leaves the verdict alone if it lies beside a log, unless it is faulty", async () => {
    const lines = (await honest()).saved.map(formatLogLine);
    const policy = { ...settingsOf().policy, policy_version: "2" };
    const judge = async (path: string, content: object) =>
      (await verify([file("receipts/00000001.jsonl", lines.join("\n")), file(path, content)], trusted)).verdict;
    expect(await judge("receipts/policy-2.json", policy)).toBe("verified");
    expect(await judge("policy-2.json", policy)).toBe("consistent");
    expect(await judge("receipts/policy-2.json", { ...policy, max_amount: usd("1") })).toBe("failed");
  });
});

describe("what no receipt vouches for", () => {
  it("is not verified as a second record of a policy's file", async () => {
    const log = file("receipts/00000001.jsonl", (await honest()).saved.map(formatLogLine).join("\n"));
    const [cited, spare] = [settingsOf().policy, { ...settingsOf().policy, policy_version: "2" }];
    const judge = async (content: object) => (await verify([log, file("receipts/p.json", content)], trusted)).verdict;
    expect([await judge(cited), await judge([cited, spare]), await judge([spare, spare])]).toEqual([
      "verified",
      "failed",
      "consistent",
    ]);
  });

  it("is not verified as a signature beside an admission receipt", async () => {
    const files = filesOf((await honest()).saved);
    const stray = file(`${files[0]!.path}.jws`, "anything");
    expect((await auditReceipts([...files, stray], { trusted })).unchecked).toEqual([stray.path]);
  });
});

describe("the summary", () => {
  async function resultOf(saved: SignedReceipt[]) {
    const options = { kinds: standard.kinds, verifiers: [verifier], trusted, charts: true };
    const [bundle] = (await verifyWith(filesOf(saved), options)).bundles;
    expect((await auditReceipts(filesOf(saved), { trusted })).summary).toEqual(bundle?.summary);
    return { summary: bundle?.summary, charts: JSON.stringify(bundle?.charts ?? null) };
  }

  it("gives the totals, and draws spending and denials", async () => {
    const { summary, charts } = await resultOf((await honest()).saved);
    expect(summary).toMatchObject({
      verdict: "holds",
      headline: "3 decisions: 2 executed, 1 denied or held. 50 USD spent or reserved in all.",
    });
    for (const words of ["50 of 50 USD, in 2 uses", "100%", "BUDGET_EXHAUSTED", "1 of 1"])
      expect(charts).toContain(words);
  });

  it("lists a call whose outcome a person must find out", async () => {
    const { refund, saved } = await shop();
    await refund("30", "broken");
    const { charts } = await resultOf(saved);
    for (const words of ["Waiting for a person", "refund, 30 USD", saved[0]!.receipt.receipt_id])
      expect(charts).toContain(words);
  });

  it("shows an overspend that true receipts record", async () => {
    const replicas = [await shop(), await shop()];
    for (const { refund } of replicas) await refund("30");
    const { summary, charts } = await resultOf(replicas.flatMap(({ saved }) => saved));
    expect(summary).toMatchObject({ verdict: "fails", reason: "A budget was exceeded." });
    expect(charts).toContain("120%");
  });

  it("draws nothing of forged receipts, or of an execution whose admission was deleted", async () => {
    const { saved } = await honest();
    const forged = saved.with(0, { ...saved[0]!, content: saved[0]!.content.replaceAll('"30"', '"3"') });
    for (const sent of [forged, saved.slice(1)]) expect(await resultOf(sent)).toEqual({ charts: "null" });
  });

  it("gains nothing from a chain that is left out", async () => {
    const { summary, charts } = await resultOf((await honest()).saved.slice(2));
    expect(summary).toMatchObject({ verdict: "unproven", headline: expect.stringContaining("At least 20 USD") });
    expect(charts).toContain("at least 40%");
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
    expect([own.verdict, own.bundles[0]?.lacking, own.files.filter(({ status }) => status === "unused")]).toEqual([
      "consistent",
      [TRUSTED_KEY],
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

  it.skipIf(!hasShared)("says of SUT results alone that nobody has compared them", async () => {
    const text = readFileSync(sharedPath("data/vate/examples/conformance/sut-results-pass.example.json"), "utf8");
    const { bundles } = await verify([file("results.json", text)]);
    expect(bundles).toMatchObject([
      { summary: { verdict: "unproven", headline: expect.stringContaining("75 of 75") } },
    ]);
  });

  it.skipIf(!hasShared)("accounts for conformance reports, and fails those that disagree", async () => {
    const { report, implementationReport } = await runCorpus({
      corpusRoot: sharedPath("data/vate/conformance/al2-vate-v0.3"),
      implementationReport: { conformanceReportUri: "report.json" },
    });
    const summary = { verdict: "unproven", headline: "The report states: 75 of 75 cases passed." };
    const sent = (one: object, other: object) => verify([file("report.json", one), file("implementation.json", other)]);
    expect(await sent(report, implementationReport!)).toMatchObject({
      ...{ verdict: "consistent", bundles: [{ lacking: ["the conformance corpus"], summary }] },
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
