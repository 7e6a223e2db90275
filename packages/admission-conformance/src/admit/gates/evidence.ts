import { isObject, type JsonObject, show } from "@crossfoot/core";
import { decodeText } from "@crossfoot/core/text";
import { digestOf, sha256Hex } from "../../check/canonical/digest.js";
import { evidenceClaimsKind, isStatusType, unreadClaim, unreliability } from "../../check/enforceable.js";
import type { AdmissionRequest, EvidenceClaims } from "../../check/schema/index.js";
import { bytesOf, isProofPackage, LARGEST_INPUT, readJson } from "../../wire/content.js";
import { malformed, type Refusal, refuse } from "../../wire/refusal.js";
import { EVIDENCE_TYP, type Statement, type Verified } from "../../wire/signatures.js";
import type { Configuration } from "../settings.js";
import type { Evidence, EvidenceReference, EvidenceSource, TrustAnchor } from "../types.js";
import { claimsRefusal } from "./claims.js";
import type { Demands } from "./policy.js";
import { fieldRefusal } from "./request.js";

/** A piece of evidence that has a signature, and whose claims hold. */
export interface Signed {
  uri: string;
  digest: string;
  claims: EvidenceClaims;
}

/** `signed` is absent from evidence that the policy takes unsigned: it grants nothing. */
export type Examined = { ok: true; signed?: Signed } | Refusal;
export type Examinations = readonly { reference: EvidenceReference; examined: Examined }[];

export interface Examiner {
  source: EvidenceSource;
  configuration: Configuration;
  demands: readonly Demands[];
}

/** A piece of evidence that has been read, while another thread verifies its signature. */
export interface Pending {
  reference: EvidenceReference;
  /** What it comes to if its signature holds. Nothing may be done on the strength of this alone. */
  ifGenuine: Examined;
  verifying?: Promise<Verified>;
}

export interface Settled {
  evidence: Examinations;
  /** The keys that signed it. */
  anchors: TrustAnchor[];
  /** That of the first piece to fail. */
  refusal?: Refusal;
}

/** Reads every piece that a request cites, and starts to verify the signatures. */
export function openAll(request: AdmissionRequest, now: string, examiner: Examiner): Promise<Pending[]> {
  return Promise.all(request.evidence_refs.map((reference) => open(reference, request, now, examiner)));
}

export function signedAmong(pending: readonly Pending[]): Signed[] {
  return pending
    .map(({ ifGenuine }) => (ifGenuine.ok ? ifGenuine.signed : undefined))
    .filter((one) => one !== undefined);
}

/** Waits for the signatures. A bad one outranks whatever is wrong with the claims, which then are nobody's. */
export async function settle(pending: readonly Pending[]): Promise<Settled> {
  const evidence: Examinations[number][] = [];
  const settled: Settled = { evidence, anchors: [] };
  for (const { reference, ifGenuine, verifying } of pending) {
    const verified = await verifying;
    if (verified?.ok) settled.anchors.push(verified.anchor);
    const examined = verified?.ok === false ? verified : ifGenuine;
    if (!examined.ok) {
      const message = `the evidence ${show(reference.uri)}: ${examined.message}`;
      settled.refusal ??= { ...examined, pointer: `/evidence_refs/${evidence.length}`, message };
    }
    evidence.push({ reference, examined });
  }
  return settled;
}

/** Takes one piece of evidence through every gate: found, digest, signer, signature, claims. It never rejects. */
async function open(
  reference: EvidenceReference,
  request: AdmissionRequest,
  now: string,
  { source, configuration, demands }: Examiner,
): Promise<Pending> {
  const { rules } = configuration.policy;
  const unavailable = (message: string): Refusal => {
    const { type } = reference;
    const isRequiredStatus = isStatusType(type) && demands.some((one) => one.required_evidence_types?.includes(type));
    return refuse(isRequiredStatus ? "STATUS_UNAVAILABLE" : "EVIDENCE_UNAVAILABLE", { pointer: "", message });
  };
  try {
    const evidence = await source(reference);
    if (!evidence) return { reference, ifGenuine: unavailable("it was not found") };
    if (Math.max(evidence.content.length, evidence.proof?.length ?? 0) > LARGEST_INPUT) {
      return { reference, ifGenuine: unavailable("it is larger than 1 MiB") };
    }
    const read = readCited(evidence, reference, configuration);
    if (!("reading" in read)) return { reference, ifGenuine: read };
    const { payload, fault } = read.reading;
    const statement: Statement = {
      typ: EVIDENCE_TYP,
      issuer: payload.issuer,
      evidenceType: reference.type,
      signedAt: now,
      now,
    };
    const verifying = configuration.signatures
      .evidence(read, payload, statement)
      .catch((cause: unknown) => ({ ...unavailable("it could not be read"), cause }));
    const claims = payload as EvidenceClaims;
    const refusal =
      fault ??
      fieldRefusal("SCHEMA_INVALID", "evidence_type", claims.evidence_type, "the reference's", reference.type) ??
      claimsRefusal(claims, request, rules, now) ??
      (claims.availability === "unavailable" ? unavailable("it says that its source is down") : undefined);
    const signed = { uri: reference.uri, digest: reference.digest.value, claims };
    return { reference, ifGenuine: refusal ?? { ok: true, signed }, verifying };
  } catch (cause) {
    return { reference, ifGenuine: { ...unavailable("it could not be read"), cause } };
  }
}

/** What a signature is to be verified over, if the evidence has the cited digest and needs one. */
function readCited(
  { content, proof }: Evidence,
  { digest: { value: cited }, type }: EvidenceReference,
  { readClaims, policy }: Configuration,
): { content: Uint8Array; proof: string; reading: Reading } | { ok: true } | Refusal {
  const bytes = bytesOf(content);
  const ofBytes = sha256Hex(bytes);
  const parsed = isProofPackage(proof) ? readJson(bytes) : undefined;
  const actual = parsed?.ok ? digestOf(parsed.value).value : ofBytes;
  if (actual !== cited) return digestRefusal(bytes, actual, cited);
  if (proof === undefined) {
    if (policy.rules.unsigned_evidence_types?.includes(type)) return { ok: true };
    return refuse("SIGNATURE_INVALID", { pointer: "", message: "it has no signature" });
  }
  const reading = readClaims(bytes, ofBytes);
  return reading.ok ? { content: bytes, proof, reading } : reading;
}

function digestRefusal(bytes: Uint8Array, actual: string, expected: string): Refusal {
  const text = decodeText(bytes);
  const resaved = sha256Hex(text.replaceAll("\r\n", "\n")) === expected;
  const cause = resaved ? "; it was saved again with other line endings or a byte order mark" : "";
  const message = `its SHA-256 is ${show(actual)}, but the request cites ${show(expected)}${cause}`;
  return refuse("DIGEST_MISMATCH", { pointer: "", message });
}

const MOST_REMEMBERED = 256;
const LARGEST_REMEMBERED = 8192;

/** What a piece of evidence says, whoever may have signed it. */
export interface Reading {
  ok: true;
  payload: JsonObject;
  /** Why those are no claims that can be enforced. */
  fault: Refusal | undefined;
}

/** `digest` is the SHA-256 of `content`. The result is shared, and must not be changed. */
export type ClaimsReader = (content: Uint8Array, digest: string) => Reading | Refusal;

/** An agent cites the same authority call after call, so the reader remembers what it has parsed. */
export function claimsReader(ignoredClaims: readonly string[] | undefined): ClaimsReader {
  const remembered = new Map<string, Reading>();
  return (content, digest) => {
    const known = remembered.get(digest);
    if (known) return known;
    const read = readJson(content);
    if (!read.ok) return read;
    const { value: payload } = read;
    if (!isObject(payload)) return malformed({ pointer: "", message: "it is not a JSON object" });
    const remark = unreliability(evidenceClaimsKind, payload) ?? unreadClaim(payload as EvidenceClaims, ignoredClaims);
    const fault = remark && malformed({ pointer: remark.pointer, message: remark.message });
    const reading: Reading = { ok: true, payload, fault };
    if (remembered.size >= MOST_REMEMBERED) remembered.clear();
    if (content.length <= LARGEST_REMEMBERED) remembered.set(digest, reading);
    return reading;
  };
}
