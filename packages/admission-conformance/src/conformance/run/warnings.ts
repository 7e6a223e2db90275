// What is amiss in a case that the reference runner lets pass. Its verdicts stand, so these only warn.
import { formatCount, isArray, type JsonObject, formatList, show } from "@crossfoot/core";
import { decodeUtf8 } from "@crossfoot/core/text";
import { sameValue } from "../../check/canonical/equal.js";
import { readOutcome } from "../../check/decision.js";
import { findWidening } from "../../check/rules/attenuation.js";
import {
  impossibleSignature,
  incompleteArtifact,
  placeholderDigest,
  placeholderProof,
  uncheckedLink,
  unsoundAdmission,
} from "../../check/rules/jobs.js";
import type { A2aMetadata, AdmissionReceipt, ProofPackage } from "../../check/schema/index.js";
import { measureElapsed } from "../../check/time.js";
import { decodeBase64url, isBase64url, isGiven, isText, type Unchecked } from "../../check/values.js";
import { admissionReceiptShape, postExecutionReceiptShape } from "../../generated/shapes.js";
import { findBrokenRelations } from "../../wire/link.js";
import type { ProofVerdict } from "../../wire/proof-package.js";
import { type Answer, type CorpusCase, RECEIPT_NAMES } from "../corpus/case.js";
import { blame, type Fault, type MaybeRemark } from "../faults.js";
import type { SourceFile, Tree } from "../source-file.js";
import { AUDIENCE_CHECKS } from "./named-checks.js";

/** RFC 7518 §3.4 and RFC 8032. An RSA signature is as long as its key, and no other is shorter than 32 bytes. */
const SIGNATURE_BYTES = new Map<unknown, number[]>(
  Object.entries({ ES256: [64], ES384: [96], ES512: [132], EdDSA: [64, 114], Ed25519: [64] }),
);
const SHORTEST = 32;

export function warnOfProof(proof: SourceFile, verdict: ProofVerdict, tree: Tree): Fault[] {
  const { signature_b64u: signature, protected: header }: Unchecked<ProofPackage> = proof.object ?? {};
  const alg = header?.alg;
  if (!isBase64url(signature)) return [];
  const [bytes, pointer] = [decodeBase64url(signature), "/signature_b64u"];
  const hasPlaceholderKey = verdict.ok && isPlaceholderKey(verdict.anchor, tree);
  const text = decodeUtf8(bytes) ?? "";
  if (/^[ -~]{8,}$/.test(text)) {
    const message = `the accepted signature is the text ${show(text)}${hasPlaceholderKey ? ", and its public key is a placeholder too" : ""}`;
    return blame(proof, placeholderProof, verdict.ok && { pointer, message });
  }
  const lengths = SIGNATURE_BYTES.get(alg);
  if (lengths ? !lengths.includes(bytes.length) : bytes.length < SHORTEST) {
    const message = `the signature has ${formatCount(bytes.length, "byte")}; one made with ${show(alg)} has ${lengths?.join(" or ") ?? `at least ${SHORTEST}`}`;
    return blame(proof, impossibleSignature, { pointer, message, actual: signature });
  }
  const message = "the signature is accepted, though its public key is a placeholder that can verify nothing";
  return blame(proof, placeholderProof, hasPlaceholderKey && { pointer, message });
}

/** The `x` of any real elliptic-curve key has at least 32 bytes. */
function isPlaceholderKey({ public_key_ref: path }: JsonObject, tree: Tree): boolean {
  const x = isText(path) ? tree.open(path).object?.x : undefined;
  return typeof x === "string" && (!isBase64url(x) || x.length * 6 < SHORTEST * 8);
}

export function warnOfRecords(corpusCase: CorpusCase, actual: Answer): Fault[] {
  return [
    ...warnOfMissingFields(corpusCase),
    ...(actual.reasonCodes.includes("ADMISSION_RECEIPT_LINKED") ? warnOfUnlistedRelations(corpusCase) : []),
    ...warnOfOtherRuntimes(corpusCase),
    ...warnOfPlaceholderDigests(corpusCase),
    ...warnOfUnsoundAdmission(corpusCase),
  ];
}

function warnOfMissingFields(corpusCase: CorpusCase): Fault[] {
  const shapes = { admission_receipt: admissionReceiptShape, post_execution_receipt: postExecutionReceiptShape };
  const ofFields = RECEIPT_NAMES.flatMap((name) => {
    const file = corpusCase.named(name);
    const missing = shapes[name].schema.required?.filter((field) => file?.object && !isGiven(file.object[field])) ?? [];
    const message = `the receipt has no ${formatList(missing, "or")}`;
    return blame(file, incompleteArtifact, missing.length > 0 && { pointer: "", message });
  });
  const { admission, namedChecks } = corpusCase;
  const isCompared = admission && namedChecks.some(({ name }) => AUDIENCE_CHECKS.includes(name));
  if (!isCompared || isGiven(admission.request?.audience) || isGiven(admission.request?.target_audience))
    return ofFields;
  const message = "the audience check holds only because audience and target_audience are both absent";
  return [
    ...ofFields,
    ...blame(corpusCase.named("admission_receipt"), incompleteArtifact, { pointer: "/request", message }),
  ];
}

function warnOfUnlistedRelations(corpusCase: CorpusCase): Fault[] {
  const { admission, post, line } = corpusCase;
  const broken = admission && post ? findBrokenRelations(admission, post, line.readTime) : [];
  const remarks = broken.map((fault) => ({ ...fault, message: `${fault.message}, yet the pair counts as linked` }));
  return blame(corpusCase.named("post_execution_receipt"), uncheckedLink, remarks);
}

function warnOfOtherRuntimes(corpusCase: CorpusCase): Fault[] {
  const runtime = corpusCase.admission?.subject?.runtime;
  return corpusCase.mapChecks("al2_context_checks", ({ artifact }) => {
    const file = corpusCase.cited(artifact);
    const { binding, expected, actual } = file.object ?? {};
    if (binding !== "runtime" || !isText(runtime) || runtime === expected || runtime === actual) return [];
    const message = `this fixture is about the runtime ${show(actual)}, but the receipt's is ${show(runtime)}`;
    return blame(file, uncheckedLink, { pointer: "/actual", message, expected: runtime, actual });
  });
}

function warnOfPlaceholderDigests(corpusCase: CorpusCase): Fault[] {
  const [metadata, request] = [corpusCase.named("a2a_metadata"), corpusCase.named("admission_request")];
  const meantToDiffer = corpusCase.mapChecks("artifact_reference_checks", (check) =>
    check.expect_match === false ? check.artifact : [],
  );
  const references: Unchecked<A2aMetadata> = metadata?.object ?? {};
  const ofMetadata = RECEIPT_NAMES.flatMap((name) => {
    const [file, actual] = [corpusCase.named(name), references[name]?.digest];
    if (!file?.object || actual === undefined || sameValue(actual, file.digest) || meantToDiffer.includes(name))
      return [];
    const message = `this is not the digest of the case's ${name}, which is ${file.digest.value}`;
    return blame(metadata, placeholderDigest, { pointer: `/${name}/digest`, message, expected: file.digest, actual });
  });
  const actual = corpusCase.admission?.attenuation?.original_request_hash;
  // Under request binding it is the hash of the operation, and has been checked.
  if (!request?.object || actual === undefined || corpusCase.requiresBinding) return ofMetadata;
  const expected = `sha-256:${request.digest.value}`;
  const message = `original_request_hash is not the digest of the case's request, which is ${expected}`;
  const remark = actual !== expected && { pointer: "/attenuation/original_request_hash", message, expected, actual };
  return [...ofMetadata, ...blame(corpusCase.named("admission_receipt"), placeholderDigest, remark)];
}

/** Reasons why a receipt that allows or attenuates should have denied. */
function warnOfUnsoundAdmission(corpusCase: CorpusCase): Fault[] {
  const { admission, request, line } = corpusCase;
  const outcome = readOutcome(admission);
  if (!admission || (outcome !== "allow" && outcome !== "attenuate")) return [];
  const despite = (isSo: boolean, pointer: string, fact: string): MaybeRemark =>
    isSo && { pointer, message: `${fact}, yet the outcome is ${outcome}` };
  const checkEvidence = (list: unknown, field: string): MaybeRemark =>
    despite(isArray(list) && list.length === 0, `/${field}`, `${field} is empty`);
  const checkAudience = (pointer: string, own: unknown, target: unknown): MaybeRemark => {
    const fact = `audience is ${show(own)} and the target's is ${show(target)}`;
    return despite(isText(own) && isText(target) && own !== target, pointer, fact);
  };
  const isAfter = (one: unknown, other: unknown): boolean =>
    (measureElapsed(line.readTime(one), line.readTime(other)) ?? 0) < 0;
  const when = `when it was admitted at ${show(admission.issued_at)}`;
  // The case has passed, so an attenuating receipt's attenuation is valid.
  const attenuation = outcome === "attenuate" ? (admission as AdmissionReceipt).attenuation : undefined;
  return [
    ...blame(corpusCase.named("admission_receipt"), unsoundAdmission, [
      checkEvidence(admission.evidence, "evidence"),
      checkAudience("/request/audience", admission.request?.audience, admission.request?.target_audience),
      attenuation && findWidening(attenuation, request?.constraints ?? admission.request?.constraints),
    ]),
    ...blame(corpusCase.named("admission_request"), unsoundAdmission, [
      checkEvidence(request?.evidence_refs, "evidence_refs"),
      checkAudience("/audience", request?.audience, request?.target?.audience),
      despite(isAfter(admission.issued_at, request?.expires_at), "/expires_at", `the request had expired ${when}`),
      despite(isAfter(request?.issued_at, admission.issued_at), "/issued_at", `the request was not yet valid ${when}`),
    ]),
  ];
}
