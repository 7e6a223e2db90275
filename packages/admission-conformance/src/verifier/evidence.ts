import { errorMessage, isObject, show } from "@crossfoot/core";
import { digestOf, sha256Hex } from "../canonical/digest.js";
import { claimsRefusal } from "../gates/claims.js";
import { malformed, refuse, type Refusal } from "../gates/refusal.js";
import { fieldRefusal } from "../gates/request.js";
import { dig } from "../gates/values.js";
import type { AdmissionRequest, EvidenceClaims, Policy } from "../schema/index.js";
import { bytesOf, LARGEST_INPUT, readJson } from "./content.js";
import { evidenceClaimsKind, unreliability } from "./inputs.js";
import { EVIDENCE_TYP, type Signatures, type Statement } from "./signatures.js";
import type { Evidence, EvidenceReference, EvidenceSource } from "./types.js";

/** `claims` is absent from evidence that the policy takes unsigned: it grants nothing. */
export type Examined = { ok: true; claims?: EvidenceClaims } | Refusal;

export interface Examiner {
  source: EvidenceSource;
  signatures: Signatures;
  rules: Policy["rules"];
}

/** Takes one piece of evidence through every gate: found, digest, signer, signature, claims. It never rejects. */
export async function examine(
  reference: EvidenceReference,
  request: AdmissionRequest,
  now: string,
  examiner: Examiner,
): Promise<Examined> {
  try {
    const evidence = await examiner.source(reference);
    if (!evidence) return unavailable("it was not found");
    if (Math.max(evidence.content.length, evidence.proof?.length ?? 0) > LARGEST_INPUT) {
      return unavailable("it is larger than 1 MiB");
    }
    const opened = await open(evidence, reference, now, examiner);
    return opened.ok && opened.claims ? (claimsRefusal(opened.claims, request, examiner.rules, now) ?? opened) : opened;
  } catch (error) {
    return unavailable(`it could not be read: ${errorMessage(error)}`);
  }
}

async function open(
  { content, proof }: Evidence,
  reference: EvidenceReference,
  now: string,
  examiner: Examiner,
): Promise<Examined> {
  const { signatures, rules } = examiner;
  const bytes = bytesOf(content);
  // A proof package names canonical JSON as its basis. Everything else is taken byte for byte.
  const packaged = proof?.trimStart().startsWith("{") ? readJson(proof) : undefined;
  if (packaged?.ok === false) return { ...packaged, message: `its proof: ${packaged.message}` };
  const proofPackage = packaged?.value;
  const read = proof === undefined ? undefined : readJson(content);
  const actual = packaged && read?.ok ? digestOf(read.value).value : sha256Hex(bytes);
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
    checkedAt: now,
  };
  const refusal = isObject(proofPackage)
    ? (packageMismatch(proofPackage, statement) ?? (await signatures.packageRefusal(proofPackage, payload, statement)))
    : await signatures.detachedRefusal(proof, bytes, statement);
  return refusal ?? claimsOf(payload, reference.type);
}

/** The signer is looked up by what the package says, and that must be what the evidence is then taken for. */
function packageMismatch(proof: unknown, { issuer, evidenceType }: Statement): Refusal | undefined {
  return (
    fieldRefusal("SCHEMA_INVALID", "issuer", issuer, "its proof's", dig(proof, "issuer")) ??
    fieldRefusal("SCHEMA_INVALID", "type", evidenceType, "its proof's", dig(proof, "evidence_type"))
  );
}

function claimsOf(payload: unknown, type: string): Examined {
  const fault = unreliability(evidenceClaimsKind, payload);
  if (fault) return malformed(fault);
  const claims = payload as EvidenceClaims;
  return (
    fieldRefusal("SCHEMA_INVALID", "evidence_type", claims.evidence_type, "the reference's", type) ?? {
      ok: true,
      claims,
    }
  );
}

function digestRefusal(bytes: Uint8Array, actual: string, expected: string): Refusal {
  const text = new TextDecoder().decode(bytes);
  const resaved = sha256Hex(text.replaceAll("\r\n", "\n")) === expected;
  const cause = resaved ? "; it was saved again with other line endings or a byte order mark" : "";
  const message = `its SHA-256 is ${show(actual)}, but the request cites ${show(expected)}${cause}`;
  return refuse("DIGEST_MISMATCH", { pointer: "", message });
}

function unavailable(message: string): Refusal {
  return refuse("EVIDENCE_UNAVAILABLE", { pointer: "", message });
}
