// A program written against the release. It must go on compiling and passing as it is.
import {
  type AdmissionReceipt,
  checkAdmissionReceipt,
  checkTrustBundle,
  type PostExecutionReceipt,
} from "@crossfoot/admission-conformance";
import { canonicalJson, type Digest, digestOf } from "@crossfoot/admission-conformance/canonical";
import { fixtureMode, type Question } from "@crossfoot/admission-conformance/harness";
import {
  admitFile,
  evidenceFiles,
  type FileLink,
  folderReplayStore,
  linkFiles,
  readTrust,
  saveKey,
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

it("calls the harness and the runner", async () => {
  expect(canonicalJson({ b: 1, a: "é" })).toBe('{"a":"\\u00e9","b":1}');
  const question: Question = { protocol: 1, id: "1", input: {} };
  const answer: (line: string) => Promise<string> = fixtureMode();
  expect(JSON.parse(await answer(JSON.stringify(question)))).toMatchObject({ id: "1" });
  const corpusRoot = storedCopy("vate")("no-corpus");
  expect(await runCorpus({ corpusRoot })).toMatchObject({ ok: false, findings: [{ rule: "vate/corpus" }] });
});
