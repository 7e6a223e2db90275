// A program written against the release. It must go on compiling and passing as it is.
import { readdirSync, readFileSync } from "node:fs";
import {
  type AdmissionReceipt,
  checkAdmissionReceipt,
  checkTrustBundle,
  type PostExecutionReceipt,
} from "@crossfoot/admission-conformance";
import { canonicalJson, type Digest, digestOf } from "@crossfoot/admission-conformance/canonical";
import { createAgent, createGuard, openOperator } from "@crossfoot/admission-conformance/guard";
import { fixtureMode, type Question } from "@crossfoot/admission-conformance/harness";
import {
  admitFile,
  evidenceFiles,
  type FileLink,
  folderReceipts,
  folderReplayStore,
  linkFiles,
  readEvidence,
  readTrust,
  saveKey,
  trustFiles,
  watchSettings,
} from "@crossfoot/admission-conformance/node";
import { runCorpus } from "@crossfoot/admission-conformance/node/runner";
import { type Policy, PolicySchema } from "@crossfoot/admission-conformance/schema";
import {
  type Admission,
  createVerifier,
  generateKey,
  type KeyPair,
  linkReceipts,
  type StateStore,
  type Trust,
  verifyAdmissionReceipt,
} from "@crossfoot/admission-conformance/verifier";
import { auditReceipts } from "@crossfoot/admission-conformance/verify";
import { expect, it } from "vitest";
import { readJson, storedCopy } from "./stored.js";

const now = Date.parse("2026-07-01T09:01:30Z");
const issuer = "did:web:shop.example";

it("verifies stored receipts against a stored trust bundle", async () => {
  const at = storedCopy("vate");
  const receipt = readJson(at("receipt.json")) as AdmissionReceipt;
  const done = readJson(at("done.json")) as PostExecutionReceipt;
  expect([checkAdmissionReceipt(receipt).ok, checkTrustBundle(readJson(at("trust.json"))).ok]).toEqual([true, true]);
  const digest: Digest = digestOf(receipt);
  expect(digest).toEqual(done.admission.digest);

  const trust: Trust = await readTrust(at("trust.json"));
  expect(await verifyAdmissionReceipt(receipt, trust)).toEqual([]);
  expect(linkReceipts(receipt, done).ok).toBe(true);
  const link: FileLink = await linkFiles(at("receipt.json"), at("done.json"), at("trust.json"));
  expect(link).toMatchObject({ ok: true, signatures: "verified" });
});

it("denies the request that a stored replay folder has seen, and admits it with an empty one", async () => {
  const at = storedCopy("vate");
  const pair: KeyPair = await generateKey({ issuer });
  const anchor = { bundle: at("trust.json"), issuer, evidenceTypes: ["admission_receipt"] };
  const { privatePath: key } = await saveKey(pair, at("keys/new"), anchor);
  const options = { policy: at("policy.json"), trustBundle: at("trust.json"), evidence: [at("evidence")], key, now };

  const replayed: Admission = await admitFile(at("large.json"), { ...options, replayStore: at("replay") });
  expect([replayed.outcome, replayed.reasonCodes[0]]).toEqual(["deny", "REPLAY_DETECTED"]);
  const fresh: Admission = await admitFile(at("large.json"), { ...options, replayStore: at("empty") });
  expect([fresh.outcome, fresh.shouldExecute]).toEqual(["attenuate", true]);
});

it("admits with a stored policy", async () => {
  const at = storedCopy("vate");
  const policy = readJson(at("policy.json")) as Policy;
  expect(Object.keys(policy)).toEqual(expect.arrayContaining([...PolicySchema.required]));
  const replayStore: StateStore = folderReplayStore(at("own"));
  const verifier = await createVerifier({
    ...(await readTrust(at("trust.json"))),
    policy,
    signingKey: (await generateKey({ issuer })).privateJwk,
    evidence: evidenceFiles([at("evidence")]),
    replayStore,
    now: () => now,
  });
  const request = readJson(at("small.json"));
  expect([(await verifier.admit(request)).outcome, (await verifier.admit(request)).outcome]).toEqual(["allow", "deny"]);
});

it("goes on from a guard's stored budgets, transactions and receipts", async () => {
  const at = storedCopy("vate/guard");
  async function makeKey(name: string, ...evidenceTypes: string[]) {
    const pair = await generateKey({ issuer: `did:web:${name}.example` });
    await saveKey(pair, at(`keys/new-${name}`), {
      bundle: at("trust.json"),
      issuer: `did:web:${name}.example`,
      evidenceTypes,
    });
    return pair.privateJwk;
  }
  await makeKey("shop", "admission_receipt", "post_execution_receipt");
  const signingKey = await makeKey("agent", "admission_request");
  const settings = await watchSettings({ policy: at("policy.json"), trustBundle: at("trust.json"), key: at("keys") });
  const store = folderReplayStore(at("state"));
  const guard = await createGuard({ ...settings, store, receipts: folderReceipts(at("receipts")), now: () => now });
  const agent = await createAgent({ signingKey, evidence: [readEvidence(at("authority.json"))], now: () => now });
  const tool = {
    name: "refund",
    resource: "https://shop.example/orders/{order}",
    amount: { argument: "amount", currency: "USD" },
  };
  const refund = (amount: string, transactionId?: string) =>
    guard
      .fn(
        tool,
        () => "paid",
        agent,
      )({ order: "A-1", amount }, { transactionId })
      .catch(String);

  expect(await refund("1", "first")).toContain("REPLAY_DETECTED");
  expect([await refund("21"), await refund("20")]).toEqual([expect.stringContaining("only 20.00 USD left"), "paid"]);
  expect((await openOperator(store).status()).budgets).toMatchObject([
    { spent: "50.00", uses: 2 },
    { uses: 2, maxUses: 3 },
  ]);
  const paths = [...readdirSync(at("receipts")).map((name) => `receipts/${name}`), "authority.json", "policy.json"];
  const files = paths.map((path) => ({ path, bytes: readFileSync(at(path)) }));
  const audit = await auditReceipts(files, { trusted: await trustFiles(at("trust.json")) });
  expect([audit.verdict, audit.budgets.map(({ uses }) => uses)]).toEqual(["verified", [2, 2]]);
});

it("verifies a guard's stored receipts of an allowed, a denied, a failed and a lowered call", async () => {
  const at = storedCopy("vate-receipts");
  const receipts = readdirSync(at("receipts")).map((name) => `receipts/${name}`);
  const paths = [...receipts, "authority.json", "authority.json.jws", "policy.json"];
  const files = paths.map((path) => ({ path, bytes: readFileSync(at(path)) }));
  expect(await auditReceipts(files, { trusted: await trustFiles(at("trust.json")) })).toMatchObject({
    verdict: "verified",
    counts: { executed: 3, notAdmitted: 1 },
    budgets: [{ spent: "50", uses: 3 }],
  });
});

it("calls the harness and the runner", async () => {
  expect(canonicalJson({ b: 1, a: "é" })).toBe('{"a":"\\u00e9","b":1}');
  const question: Question = { protocol: 1, id: "1", input: {} };
  const answer: (line: string) => Promise<string> = fixtureMode();
  expect(JSON.parse(await answer(JSON.stringify(question)))).toMatchObject({ id: "1" });
  const corpusRoot = storedCopy("vate")("no-corpus");
  expect(await runCorpus({ corpusRoot })).toMatchObject({ ok: false, findings: [{ rule: "vate/corpus" }] });
});
