import { isObject, type JsonObject, show } from "@crossfoot/core";
import { digestOfBytes } from "../check/canonical/digest.js";
import { sameValue } from "../check/canonical/equal.js";
import { canonicalJson } from "../check/canonical/stringify.js";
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
  type Unchecked,
} from "../check/values.js";
import { isEvidenceType } from "../check/vocabulary.js";
import { proofFormShape, proofHeaderShape } from "../generated/shapes.js";
import { checkShape, malformed, type Refusal, refuse } from "./refusal.js";
import { type Dialect, lookUpTrust, STANDARD_DIALECT } from "./trust.js";

/** In order. A verdict lists those that passed. */
export const JOSE_STAGES = ["jose.protected_header", "jose.detached_payload_digest", "jose.signing_input"] as const;
type JoseStage = (typeof JOSE_STAGES)[number];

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
export type ProofVerdict = { stages: readonly JoseStage[] } & (
  { ok: true; anchor: JsonObject } | (Refusal & { source: "proof" | "trustBundle" })
);

/**
 * Takes a detached JWS package through every stage before the signature itself, and gives the signer's entry in the trust
 * bundle. The first failure wins. This alone proves nothing: the caller verifies the signature with that entry's key.
 */
export function checkProofPackage(input: ProofInput, dialect: Dialect = STANDARD_DIALECT): ProofVerdict {
  const stages: JoseStage[] = [];
  const { proof, checkedAt } = input;
  const refusal =
    checkEncodings(input, stages) ?? checkHeader(proof.protected, input.typ) ?? checkPayload(input, dialect);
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

function checkEncodings({ proof, payload }: ProofInput, passed: JoseStage[]): Refusal | undefined {
  const misshapen = checkShape(proofFormShape, proof);
  if (misshapen) return misshapen;
  const header = encodeBase64url(canonicalJson(proof.protected));
  if (proof.protected_b64u !== header)
    return refuseField("SCHEMA_INVALID", proof, "protected_b64u", "encode the canonical header");
  passed.push("jose.protected_header");

  const json = canonicalJson(payload);
  const body = encodeBase64url(json);
  if (proof.detached_payload_b64u !== body) {
    return refuseField("DIGEST_MISMATCH", proof, "detached_payload_b64u", "encode the canonical payload");
  }
  if (!sameValue(proof.detached_payload_sha256, digestOfBytes(json))) {
    return refuseField("DIGEST_MISMATCH", proof, "detached_payload_sha256", "describe the canonical payload");
  }
  passed.push("jose.detached_payload_digest");

  if (!sameValue(proof.signing_input_sha256, digestOfBytes(`${header}.${body}`))) {
    return refuseField("SIGNATURE_INVALID", proof, "signing_input_sha256", "describe the header and payload");
  }
  passed.push("jose.signing_input");
  return undefined;
}

function refuseField(reason: string, proof: JsonObject, field: string, duty: string): Refusal {
  return refuse(reason, { pointer: field in proof ? `/${field}` : "", message: `${field} does not ${duty}` });
}

function checkPayload({ proof, payload }: ProofInput, { vocabulary }: Dialect): Refusal | undefined {
  const { signature_b64u: signature, issuer, evidence_type: type } = proof;
  if (!isBase64url(signature))
    return refuse("SIGNATURE_INVALID", mustBe("/signature_b64u", signature, "unpadded base64url"));
  if (!isText(issuer)) return malformed(mustBeText("/issuer", issuer));
  if (!isEvidenceType(type, vocabulary)) return malformed(mustBe("/evidence_type", type, "a registered evidence type"));
  const claims = isObject(payload) ? payload : {};
  if (type === "signed_agent_card") {
    const lack = findAgentCardLack(claims);
    return lack === undefined
      ? undefined
      : malformed({ pointer: "/evidence_type", message: `the agent card lacks ${lack}` });
  }
  const field = ["issuer", "evidence_type"].find((name) => claims[name] !== proof[name]);
  if (field === undefined) return undefined;
  return malformed(mustBe(`/${field}`, proof[field], `the payload's, which is ${show(claims[field] ?? null)}`));
}

interface AgentCardExtension {
  uri: string;
  params: { profiles: string[]; signed_agent_card_binding: { mode: string; evidence_type: string } };
}

/** What an A2A agent card lacks to serve as `signed_agent_card` evidence, as a noun phrase. */
function findAgentCardLack({ capabilities }: Unchecked<{ capabilities: { extensions: [] } }>): string | undefined {
  const extension = listItems<AgentCardExtension>(capabilities?.extensions).find(
    (one) => one?.uri === A2A_EXTENSION_URI,
  );
  if (!extension) return "VATE's extension in capabilities.extensions";
  const { profiles, signed_agent_card_binding: binding } = extension.params ?? {};
  if (!listItems<unknown>(profiles).includes(PROFILE)) return `${PROFILE} in its extension's params.profiles`;
  return binding?.mode === "digest_bound_reference" && binding.evidence_type === "signed_agent_card"
    ? undefined
    : "a signed_agent_card_binding with the mode digest_bound_reference and the evidence type signed_agent_card";
}
