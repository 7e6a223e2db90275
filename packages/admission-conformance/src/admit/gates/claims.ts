import { epochMs } from "@crossfoot/core/formats";
import { profileHashOf } from "../../check/canonical/digest.js";
import { copyWith } from "@crossfoot/core/json";
import { type Effect, isStatusType } from "../../check/enforceable.js";
import type { AdmissionRequest, EvidenceClaims, Policy } from "../../check/schema/index.js";
import { isBlank } from "../../check/values.js";
import { malformed, type Refusal, refuse } from "../../wire/refusal.js";
import {
  checkAge,
  DEFAULT_FRESHNESS_SECONDS,
  DEFAULT_LEAD_SECONDS,
  checkField,
  checkPeriod,
  checkStatus,
} from "./request.js";

type Rules = Pick<
  Policy["rules"],
  "runtime_freshness_seconds" | "status_freshness_seconds" | "clock_tolerance_seconds"
>;

/** The reason code for evidence of this type that is too old, if it is of a type that goes stale. */
function findStaleCode(type: unknown): "RUNTIME_PROOF_STALE" | "STATUS_STALE" | undefined {
  if (type === "runtime_attestation") return "RUNTIME_PROOF_STALE";
  return isStatusType(type) ? "STATUS_STALE" : undefined;
}

/** Holds what signed evidence states against the clock and the request. */
export function checkClaims(
  claims: EvidenceClaims,
  request: AdmissionRequest,
  rules: Rules,
  now: string,
): Refusal | undefined {
  return (
    checkClaimedStatus(claims) ??
    checkClaimsPeriod(claims, rules, now) ??
    checkAddressee(claims, request) ??
    checkBoundRequest(claims, request)
  );
}

type Addressed = "audience" | "actor" | "principal" | "runtime" | "transaction_id" | "input_hash";

/** Refuses evidence that was issued for other parties, or for another transaction or input. */
export function checkAddressee(claims: EvidenceClaims, request: Record<Addressed, unknown>): Refusal | undefined {
  const { actor, principal, runtime } = claims.subject;
  const bound = (reason: string, field: Addressed, stated: string | undefined): Refusal | undefined =>
    stated === undefined ? undefined : checkField(reason, field, stated, "the request's", request[field]);
  return (
    bound("AUDIENCE_MISMATCH", "audience", claims.audience) ??
    bound("ACTOR_MISMATCH", "actor", actor) ??
    bound("PRINCIPAL_MISMATCH", "principal", principal) ??
    bound("RUNTIME_MISMATCH", "runtime", runtime) ??
    bound("REPLAY_DETECTED", "transaction_id", claims.transaction_id) ??
    bound("DIGEST_MISMATCH", "input_hash", claims.input_hash)
  );
}

/** The hash of what a request asks for. It leaves out what changes when the same request is sent again. */
export function hashRequest(request: AdmissionRequest): string {
  const omitted = { request_id: undefined, issued_at: undefined, expires_at: undefined, evidence_refs: undefined };
  return profileHashOf(copyWith<object>(request, omitted));
}

/** The earlier of `expires_at` and `exp`. */
export function findClaimsEnd({ expires_at: end, exp }: EvidenceClaims): string {
  return exp === undefined || exp * 1000 > epochMs(end) ? end : new Date(Math.max(0, exp * 1000 - 1)).toISOString();
}

export function checkBoundRequest(
  { request_hash: hash }: EvidenceClaims,
  request: AdmissionRequest,
): Refusal | undefined {
  if (hash === undefined) return undefined;
  return checkField("DIGEST_MISMATCH", "request_hash", hash, "the request's", hashRequest(request));
}

export function checkClaimsPeriod(claims: EvidenceClaims, rules: Rules, now: string): Refusal | undefined {
  const { issued_at, not_before, nbf } = claims;
  const [end, tolerance] = [findClaimsEnd(claims), rules.clock_tolerance_seconds];
  const outside =
    checkPeriod(issued_at, end, now, tolerance) ??
    (not_before === undefined ? undefined : checkPeriod(not_before, end, now, tolerance)) ??
    (nbf === undefined || nbf <= epochMs(now) / 1000 + (tolerance ?? DEFAULT_LEAD_SECONDS)
      ? undefined
      : refuse("PERMIT_NOT_YET_VALID", `its nbf, ${nbf}, is still to come`, "/nbf"));
  const reason = findStaleCode(claims.evidence_type);
  if (reason === undefined) return outside;
  if (outside) return { ...outside, reason };
  const limit = reason === "STATUS_STALE" ? rules.status_freshness_seconds : rules.runtime_freshness_seconds;
  return checkAge(issued_at, limit ?? DEFAULT_FRESHNESS_SECONDS, now, tolerance, reason);
}

interface Status {
  /** `permit`, `passport` or `runtime` for one of `entries`, and undefined for the evidence's own status. */
  of: string | undefined;
  state: string | undefined;
  effect: Effect | undefined;
}

/** Refuses evidence that reports something withdrawn, or narrowed in a way that cannot be applied. */
export function checkClaimedStatus(claims: EvidenceClaims): Refusal | undefined {
  if (claims.revoked) return checkStatus("revoked", "/revoked");
  const statuses = listStatuses(claims);
  for (const status of statuses) {
    const refusal = checkStatus(status.state, "/status") ?? checkStatusEffect(status);
    if (refusal) return status.of ? { ...refusal, message: `its ${status.of} entry: ${refusal.message}` } : refusal;
  }
  return undefined;
}

function listStatuses({ status, effect, entries = {} }: EvidenceClaims): Status[] {
  const listed = Object.entries(entries).map(([of, entry]) => ({ of, state: entry.state, effect: entry.effect }));
  return [{ of: undefined, state: status, effect }, ...listed];
}

function checkStatusEffect({ of, state, effect }: Status): Refusal | undefined {
  const fault = (message: string): Refusal => malformed(message, "/effect");
  if (state !== "attenuated") return effect && fault('it has an effect, but its status is not "attenuated"');
  if (!effect || (isBlank(effect.constraints) && !effect.require_new_permit)) {
    return fault('its status is "attenuated", but it has no effect that says how');
  }
  if (of === undefined || of === "permit") return undefined;
  return refuse("STATUS_REVOKED", "it is attenuated, and only a permit can be narrowed", "/entries");
}
