import { isObject } from "@crossfoot/core";
import { show } from "@crossfoot/core/internal";
import { decodeText } from "@crossfoot/core/text";
import { digestOf, sha256Hex } from "../canonical/digest.js";
import { claimsRefusal } from "../gates/claims.js";
import { malformed, refuse, type Refusal } from "../gates/refusal.js";
import { fieldRefusal } from "../gates/request.js";
import { isStatusType } from "../gates/status-claims.js";
import type { AdmissionRequest, EvidenceClaims } from "../schema/index.js";
import type { Configuration } from "./configuration.js";
import { bytesOf, isProofPackage, LARGEST_INPUT, readJson } from "./content.js";
import type { Demands } from "./demands.js";
import { evidenceClaimsKind, unreadClaim, unreliability } from "./inputs.js";
import { EVIDENCE_TYP, type Statement } from "./signatures.js";
import type { Evidence, EvidenceReference, EvidenceSource, TrustAnchor } from "./types.js";

/** A piece of evidence whose signature and claims hold. */
export interface Signed {
  uri: string;
  digest: string;
  claims: EvidenceClaims;
  anchor: TrustAnchor;
}

/** `signed` is absent from evidence that the policy takes unsigned: it grants nothing. */
export type Examined = { ok: true; signed?: Signed } | Refusal;
export type Examinations = readonly { reference: EvidenceReference; examined: Examined }[];

export interface Examiner {
  source: EvidenceSource;
  configuration: Configuration;
  demands: readonly Demands[];
}

/** Examines every piece that a request cites. `refusal` is that of the first to fail. */
export async function examineAll(
  request: AdmissionRequest,
  now: string,
  examiner: Examiner,
): Promise<{ evidence: Examinations; signed: Signed[]; refusal?: Refusal }> {
  const evidence = await Promise.all(
    request.evidence_refs.map(async (reference) => ({
      reference,
      examined: await examine(reference, request, now, examiner),
    })),
  );
  const signed: Signed[] = [];
  for (const [index, { reference, examined }] of evidence.entries()) {
    if (!examined.ok) {
      const message = `the evidence ${show(reference.uri)}: ${examined.message}`;
      return { evidence, signed, refusal: { ...examined, pointer: `/evidence_refs/${index}`, message } };
    }
    if (examined.signed) signed.push(examined.signed);
  }
  return { evidence, signed };
}

/** Takes one piece of evidence through every gate: found, digest, signer, signature, claims. It never rejects. */
async function examine(
  reference: EvidenceReference,
  request: AdmissionRequest,
  now: string,
  { source, configuration, demands }: Examiner,
): Promise<Examined> {
  const unavailable = (message: string): Refusal => {
    const { type } = reference;
    const isRequiredStatus = isStatusType(type) && demands.some((one) => one.required_evidence_types?.includes(type));
    return refuse(isRequiredStatus ? "STATUS_UNAVAILABLE" : "EVIDENCE_UNAVAILABLE", { pointer: "", message });
  };
  try {
    const evidence = await source(reference);
    if (!evidence) return unavailable("it was not found");
    if (Math.max(evidence.content.length, evidence.proof?.length ?? 0) > LARGEST_INPUT) {
      return unavailable("it is larger than 1 MiB");
    }
    const opened = await open(evidence, reference, now, configuration);
    if (!opened.ok || !opened.signed) return opened;
    const { claims } = opened.signed;
    const refusal = claimsRefusal(claims, request, configuration.policy.rules, now);
    return refusal ?? (claims.availability === "unavailable" ? unavailable("it says that its source is down") : opened);
  } catch (cause) {
    return { ...unavailable("it could not be read"), cause };
  }
}

async function open(
  { content, proof }: Evidence,
  reference: EvidenceReference,
  now: string,
  { signatures, policy: { rules } }: Configuration,
): Promise<Examined> {
  const bytes = bytesOf(content);
  const read = proof === undefined ? undefined : readJson(content);
  const actual = isProofPackage(proof) && read?.ok ? digestOf(read.value).value : sha256Hex(bytes);
  if (actual !== reference.digest.value) return digestRefusal(bytes, actual, reference.digest.value);
  if (proof === undefined || !read) {
    if (rules.unsigned_evidence_types?.includes(reference.type)) return { ok: true };
    return refuse("SIGNATURE_INVALID", { pointer: "", message: "it has no signature" });
  }
  if (!read.ok) return read;
  const payload = read.value;
  if (!isObject(payload)) return malformed({ pointer: "", message: "it is not a JSON object" });
  const statement: Statement = {
    typ: EVIDENCE_TYP,
    issuer: payload.issuer,
    evidenceType: reference.type,
    signedAt: now,
    now,
  };
  const verified = await signatures.evidence({ content: bytes, proof }, payload, statement);
  if (!verified.ok) return verified;
  const claims = payload as EvidenceClaims;
  const fault = unreliability(evidenceClaimsKind, claims) ?? unreadClaim(claims, rules.ignored_claims);
  if (fault) return malformed({ pointer: fault.pointer, message: fault.message });
  const signed = { uri: reference.uri, digest: actual, claims, anchor: verified.anchor };
  return (
    fieldRefusal("SCHEMA_INVALID", "evidence_type", claims.evidence_type, "the reference's", reference.type) ?? {
      ok: true,
      signed,
    }
  );
}

function digestRefusal(bytes: Uint8Array, actual: string, expected: string): Refusal {
  const text = decodeText(bytes);
  const resaved = sha256Hex(text.replaceAll("\r\n", "\n")) === expected;
  const cause = resaved ? "; it was saved again with other line endings or a byte order mark" : "";
  const message = `its SHA-256 is ${show(actual)}, but the request cites ${show(expected)}${cause}`;
  return refuse("DIGEST_MISMATCH", { pointer: "", message });
}
