// Checks a proof package: the parts of a detached JWS written out as JSON, each beside its digest.
import { isObject, type JsonObject, show } from "@crossfoot/core";
import { canonicalJson } from "../check/canonical/stringify.js";
import { findWrongEncoding } from "../check/kinds/proofs.js";
import { A2A_EXTENSION_URI, PROFILE } from "../check/profile.js";
import type { ProofPackage } from "../check/schema/index.js";
import {
  encodeBase64url,
  isBase64url,
  isBlank,
  isText,
  listItems,
  mustBe,
  mustBeText,
  readShape,
  type Unchecked,
} from "../check/values.js";
import { isEvidenceType } from "../check/vocabulary.js";
import { cardParamsShape, proofFormShape, proofHeaderShape } from "../generated/shapes.js";
import { checkShape, malformed, type Refusal, refuse } from "./refusal.js";
import { type Dialect, lookUpTrust, STANDARD_DIALECT } from "./trust.js";

/** In order. A verdict lists those that passed. */
export const JOSE_STAGES = ["jose.protected_header", "jose.detached_payload_digest", "jose.signing_input"] as const;

/** The reason for a fault at each stage. */
const STAGE_REASONS = ["SCHEMA_INVALID", "DIGEST_MISMATCH", "SIGNATURE_INVALID"] as const;

interface ProofInput {
  /** A proof package: `proof_type`, `protected`, `protected_b64u`, `signature_b64u` and so on. */
  proof: JsonObject;
  payload: unknown;
  trustBundle: unknown;
  /** A timestamp. Without it, the anchor's period of validity goes unchecked. */
  checkedAt?: unknown;
  /** The `typ` that the protected header must have. */
  typ?: unknown;
}

/** `source` says which input a refusal's pointer is within. `stages` are those that passed. */
export type ProofVerdict = { stages: readonly string[] } & (
  { ok: true; anchor: JsonObject } | (Refusal & { source: "proof" | "trustBundle" })
);

/**
 * Takes a detached JWS package through every stage before the signature itself, and gives the signer's entry in the trust
 * bundle. The first failure wins. This alone proves nothing: the caller verifies the signature with that entry's key.
 */
export function checkProofPackage(input: ProofInput, dialect: Dialect = STANDARD_DIALECT): ProofVerdict {
  const { proof, payload, checkedAt } = input;
  const misshapen = checkShape(proofFormShape, proof);
  if (misshapen) return { ...misshapen, source: "proof", stages: [] };
  const wrong = findWrongEncoding(proof, encodeBase64url(canonicalJson(payload)));
  if (wrong) {
    const stage = wrong.pointer.startsWith("/protected") ? 0 : wrong.pointer.startsWith("/detached") ? 1 : 2;
    return { ...refuse(STAGE_REASONS[stage], wrong), source: "proof", stages: JOSE_STAGES.slice(0, stage) };
  }
  const stages = JOSE_STAGES;
  const refusal = checkHeader(proof.protected, input.typ) ?? checkPayload(input, dialect);
  if (refusal) return { ...refusal, source: "proof", stages };
  const { protected: header, issuer, evidence_type: evidenceType } = proof as ProofPackage;
  const trust = lookUpTrust(
    input.trustBundle,
    { issuer, evidenceType, alg: header.alg, kid: header.kid, checkedAt },
    dialect,
  );
  return trust.ok ? { ok: true, anchor: trust.anchor, stages } : { ...trust, source: "trustBundle", stages };
}

/** What is wrong with a JWS protected header. Pointers are under `/protected`. */
export function checkHeader(given: unknown, typ?: unknown): Refusal | undefined {
  const misshapen = checkShape(proofHeaderShape, given, "/protected");
  if (misshapen) return misshapen;
  const header = given as JsonObject;
  if (header.alg === "none")
    return refuse("ALG_NOT_ALLOWED", mustBe("/protected/alg", "none", "a signature algorithm"));
  if (!isBlank(typ) && header.typ !== typ) return malformed(mustBe("/protected/typ", header.typ, show(typ)));
  if (isBlank(header.crit)) return undefined;
  return malformed(mustBe("/protected/crit", header.crit, "absent, since no extension is understood"));
}

function checkPayload({ proof, payload }: ProofInput, { vocabulary }: Dialect): Refusal | undefined {
  const { signature_b64u: signature, issuer, evidence_type: type } = proof;
  if (!isBase64url(signature))
    return refuse("SIGNATURE_INVALID", mustBe("/signature_b64u", signature, "unpadded base64url"));
  if (!isText(issuer)) return malformed(mustBeText("/issuer", issuer));
  if (!isEvidenceType(type, vocabulary)) return malformed(mustBe("/evidence_type", type, "a registered evidence type"));
  const claims = isObject(payload) ? payload : {};
  if (type === "signed_agent_card") {
    const fault = findAgentCardFault(claims);
    return fault === undefined ? undefined : malformed(`the agent card: ${fault}`, "/evidence_type");
  }
  const field = ["issuer", "evidence_type"].find((name) => claims[name] !== proof[name]);
  if (field === undefined) return undefined;
  return malformed(mustBe(`/${field}`, proof[field], `the payload's, which is ${show(claims[field] ?? null)}`));
}

/** Why an A2A agent card cannot serve as `signed_agent_card` evidence. */
function findAgentCardFault({ capabilities }: Unchecked<{ capabilities: { extensions: [] } }>): string | undefined {
  const extension = listItems<JsonObject>(capabilities?.extensions).find((one) => one?.uri === A2A_EXTENSION_URI);
  if (!extension) return "capabilities.extensions lacks VATE's";
  const { value: params, faults } = readShape(cardParamsShape, extension.params, "/params");
  if (params?.profiles.includes(PROFILE)) return undefined;
  return faults?.[0]?.message ?? `params.profiles lacks ${PROFILE}`;
}
