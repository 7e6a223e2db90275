import type { Limits } from "../gates/limits.js";
import { refuse, type Refusal } from "../../wire/refusal.js";
import type { AdmissionRequest } from "../../check/schema/index.js";
import { AUTHORITY_TYPES, type Demands, grantsOf, isBound } from "../gates/policy.js";
import type { Signed } from "../gates/evidence.js";
import type { GuardOptions } from "./types.js";

/** Refuses a call that nobody else authorised, or that could be repeated without end. */
export function defaultsRefusal(
  request: AdmissionRequest,
  signed: readonly Signed[],
  demands: readonly Demands[],
  { authority = true, total = true }: NonNullable<GuardOptions["require"]>,
): Refusal | undefined {
  const denial = (message: string): Refusal => refuse("POLICY_DENIED", { pointer: "/evidence_refs", message });
  const grantors = signed.filter(
    ({ claims }) => AUTHORITY_TYPES.includes(claims.evidence_type) && claims.issuer !== request.actor,
  );
  if (authority && grantors.length === 0) {
    return denial(
      "the call needs evidence of authority, such as a payment_authority or mission_permit, from someone other than the actor",
    );
  }
  // Bound evidence names one transaction, and a transaction runs once.
  if (!total || grantors.some(({ claims }) => isBound(claims))) return undefined;
  const limits: Limits[] = [...demands];
  for (const grantor of grantors) for (const grant of grantsOf(grantor)) limits.push(grant.limits);
  const isCounted =
    limits.some(({ max_uses }) => max_uses !== undefined) ||
    grantors.some(
      ({ claims }) =>
        claims.nonce !== undefined ||
        demands.some((one) => one.single_use_evidence_types?.includes(claims.evidence_type)),
    );
  if (request.constraints?.max_amount === undefined) {
    return isCounted
      ? undefined
      : denial(
          "nothing limits how often this may be called; state max_uses in the evidence of authority or in the policy",
        );
  }
  if (limits.some(({ max_total, max_amount }) => max_total ?? (isCounted && max_amount))) return undefined;
  return denial("nothing limits the total; state max_total in the evidence of authority or in the policy");
}
