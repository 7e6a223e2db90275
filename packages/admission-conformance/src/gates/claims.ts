import type { AdmissionRequest, EvidenceClaims, Policy } from "../schema/index.js";
import { freshnessRefusal } from "./context.js";
import type { Refusal } from "./refusal.js";
import { DEFAULT_FRESHNESS_SECONDS, fieldRefusal, periodRefusal, statusRefusal } from "./request.js";

type Rules = Pick<Policy["rules"], "runtime_freshness_seconds" | "status_freshness_seconds">;

/** The reason code for evidence of this type that is too old, if it is of a type that goes stale. */
export function staleCode(type: unknown): "RUNTIME_PROOF_STALE" | "STATUS_STALE" | undefined {
  if (type === "runtime_attestation") return "RUNTIME_PROOF_STALE";
  return type === "status_bundle" || type === "vc_status" ? "STATUS_STALE" : undefined;
}

/** Holds what signed evidence states against the clock and the request. */
export function claimsRefusal(
  claims: EvidenceClaims,
  request: AdmissionRequest,
  rules: Rules,
  now: string,
): Refusal | undefined {
  const { actor, principal, runtime } = claims.subject;
  const bound = (reason: string, field: keyof AdmissionRequest, stated: string | undefined): Refusal | undefined =>
    stated === undefined ? undefined : fieldRefusal(reason, field, stated, "the request's", request[field]);
  return (
    timeRefusal(claims, rules, now) ??
    statusRefusal(claims.status, "/status") ??
    bound("AUDIENCE_MISMATCH", "audience", claims.audience) ??
    bound("ACTOR_MISMATCH", "actor", actor) ??
    bound("PRINCIPAL_MISMATCH", "principal", principal) ??
    bound("RUNTIME_MISMATCH", "runtime", runtime) ??
    bound("REPLAY_DETECTED", "transaction_id", claims.transaction_id) ??
    bound("DIGEST_MISMATCH", "input_hash", claims.input_hash)
  );
}

function timeRefusal(claims: EvidenceClaims, rules: Rules, now: string): Refusal | undefined {
  const { issued_at, not_before, expires_at } = claims;
  const outside =
    periodRefusal(issued_at, expires_at, now) ??
    (not_before === undefined ? undefined : periodRefusal(not_before, expires_at, now));
  const reason = staleCode(claims.evidence_type);
  if (reason === undefined) return outside;
  if (outside) return { ...outside, reason };
  const limit = reason === "STATUS_STALE" ? rules.status_freshness_seconds : rules.runtime_freshness_seconds;
  const max_age_seconds = limit ?? DEFAULT_FRESHNESS_SECONDS;
  return freshnessRefusal({ checked_at: now, source_issued_at: issued_at, max_age_seconds }, reason);
}
