// Takes each piece of cited evidence through its gates: found, digest, signer, signature, claims.
import { isObject, type JsonObject, show } from "@crossfoot/core";
import { decodeText } from "@crossfoot/core/text";
import { digestOf, sha256Hex } from "../../check/canonical/digest.js";
import { evidenceClaimsKind, isStatusType, findUnenforcedClaim, findUnenforceable } from "../../check/enforceable.js";
import type { AdmissionRequest, EvidenceClaims, Policy, TrustAnchor } from "../../check/schema/index.js";
import { toBytes, isProofPackage, LARGEST_INPUT, readJson } from "../../wire/content.js";
import { malformed, type Refusal, refuse } from "../../wire/refusal.js";
import { type Evidence, EVIDENCE_TYP, type Signatures } from "../../wire/signatures.js";
import { checkClaims } from "./claims.js";
import { checkField } from "./request.js";

export type EvidenceReference = AdmissionRequest["evidence_refs"][number];

/** The reference comes from the request, so do not fetch or open its `uri` unchecked. */
export type EvidenceSource = (reference: EvidenceReference) => Evidence | undefined | Promise<Evidence | undefined>;

/** A piece of evidence that has a signature, and whose claims hold. */
export interface SignedEvidence {
  uri: string;
  digest: string;
  claims: EvidenceClaims;
  /** The key that signed it. */
  anchor?: TrustAnchor;
}

/** `signed` is absent from evidence that the policy takes unsigned: it grants nothing. */
export type Examined = { ok: true; signed?: SignedEvidence } | Refusal;
export type Examinations = readonly { reference: EvidenceReference; examined: Examined }[];
export type EvidenceExaminer = (reference: EvidenceReference) => Examined | Promise<Examined>;

/** The parts of a verifier's configuration that evidence is held against. */
export interface EvidenceChecks {
  policy: Policy;
  signatures: Pick<Signatures, "evidence">;
  readClaims: ClaimsReader;
}

/** Examines every piece that a request cites. `refusal` is that of the first to fail. */
export async function examineAll(
  request: AdmissionRequest,
  demands: readonly { required_evidence_types?: readonly string[] }[],
  examine: EvidenceExaminer,
): Promise<{ evidence: Examinations; signed: SignedEvidence[]; refusal: Refusal | undefined }> {
  const isRequiredStatus = (type: string): boolean =>
    isStatusType(type) && demands.some((one) => one.required_evidence_types?.includes(type));
  const evidence = await Promise.all(
    request.evidence_refs.map(async (reference) => {
      const examined = await examine(reference);
      const lacksStatus = !examined.ok && examined.reason === UNAVAILABLE && isRequiredStatus(reference.type);
      return { reference, examined: lacksStatus ? { ...examined, reason: "STATUS_UNAVAILABLE" } : examined };
    }),
  );
  const signed: SignedEvidence[] = [];
  let refusal: Refusal | undefined;
  for (const [index, { reference, examined }] of evidence.entries()) {
    if (examined.ok) {
      if (examined.signed) signed.push(examined.signed);
      continue;
    }
    const message = `the evidence ${show(reference.uri)}: ${examined.message}`;
    refusal ??= { ...examined, pointer: `/evidence_refs/${index}`, message };
  }
  return { evidence, signed, refusal };
}

const UNAVAILABLE = "EVIDENCE_UNAVAILABLE";

/** An examiner that verifies real signatures. It never rejects. */
export function createExaminer(
  request: AdmissionRequest,
  now: string,
  source: EvidenceSource,
  checks: EvidenceChecks,
): EvidenceExaminer {
  async function examine(reference: EvidenceReference): Promise<Examined> {
    const evidence = await source(reference);
    if (!evidence) return refuse(UNAVAILABLE, "it was not found");
    if (Math.max(evidence.content.length, evidence.proof?.length ?? 0) > LARGEST_INPUT) {
      return refuse(UNAVAILABLE, "it is larger than 1 MiB");
    }
    const read = readCited(evidence, reference, checks);
    if (!("reading" in read)) return read;
    const { payload, fault } = read.reading;
    const statement = { typ: EVIDENCE_TYP, issuer: payload.issuer, evidenceType: reference.type, signedAt: now, now };
    // A bad signature outranks whatever is wrong with the claims, which then are nobody's.
    const verified = await checks.signatures.evidence(read, payload, { isCited: true, ...statement });
    if (!verified.ok) return verified;
    const claims = payload as unknown as EvidenceClaims;
    const refusal =
      fault ??
      checkField("SCHEMA_INVALID", "evidence_type", claims.evidence_type, "the reference's", reference.type) ??
      checkClaims(claims, request, checks.policy.rules, now) ??
      (claims.availability === "unavailable" ? refuse(UNAVAILABLE, "it says that its source is down") : undefined);
    const signed = { uri: reference.uri, digest: reference.digest.value, claims, anchor: verified.anchor };
    return refusal ?? { ok: true, signed };
  }

  return (reference) =>
    examine(reference).catch((cause: unknown) => ({ ...refuse(UNAVAILABLE, "it could not be read"), cause }));
}

/** What a signature is to be verified over, if the evidence has the cited digest and needs one. */
function readCited(
  { content, proof }: Evidence,
  { digest: { value: cited }, type }: EvidenceReference,
  { readClaims, policy }: EvidenceChecks,
): { content: Uint8Array; proof: string; reading: Reading } | { ok: true } | Refusal {
  const bytes = toBytes(content);
  const ofBytes = sha256Hex(bytes);
  const parsed = isProofPackage(proof) ? readJson(bytes) : undefined;
  const actual = parsed?.ok ? digestOf(parsed.value).value : ofBytes;
  if (actual !== cited) return refuseDigest(bytes, actual, cited);
  if (proof === undefined) {
    if (policy.rules.unsigned_evidence_types?.includes(type)) return { ok: true };
    return refuse("SIGNATURE_INVALID", "it has no signature");
  }
  const reading = readClaims(bytes, ofBytes);
  return reading.ok ? { content: bytes, proof, reading } : reading;
}

function refuseDigest(bytes: Uint8Array, actual: string, expected: string): Refusal {
  const text = decodeText(bytes);
  const resaved = sha256Hex(text.replaceAll("\r\n", "\n")) === expected;
  const cause = resaved ? "; it was saved again with other line endings or a byte order mark" : "";
  const message = `its SHA-256 is ${show(actual)}, but the request cites ${show(expected)}${cause}`;
  return refuse("DIGEST_MISMATCH", message);
}

const MOST_REMEMBERED = 256;
const LARGEST_REMEMBERED = 8192;

/** What a piece of evidence says, whoever may have signed it. */
interface Reading {
  ok: true;
  payload: JsonObject;
  /** Why those are no claims that can be enforced. */
  fault: Refusal | undefined;
}

/** `digest` is the SHA-256 of `content`. The result is shared, and must not be changed. */
export type ClaimsReader = (content: Uint8Array, digest: string) => Reading | Refusal;

/** An agent cites the same authority call after call, so the reader remembers what it has parsed. */
export function createClaimsReader(ignoredClaims: readonly string[] | undefined): ClaimsReader {
  const remembered = new Map<string, Reading>();
  return (content, digest) => {
    const known = remembered.get(digest);
    if (known) return known;
    const read = readJson(content);
    if (!read.ok) return read;
    const { value: payload } = read;
    if (!isObject(payload)) return malformed("it is not a JSON object");
    const remark =
      findUnenforceable(evidenceClaimsKind, payload) ??
      findUnenforcedClaim(payload as unknown as EvidenceClaims, ignoredClaims);
    const fault = remark && malformed(remark);
    const reading: Reading = { ok: true, payload, fault };
    if (remembered.size >= MOST_REMEMBERED) remembered.clear();
    if (content.length <= LARGEST_REMEMBERED) remembered.set(digest, reading);
    return reading;
  };
}
