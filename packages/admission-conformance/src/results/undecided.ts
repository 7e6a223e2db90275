// Two checks of evidence that a receipt alone cannot always decide.
import { show } from "@crossfoot/core";
import { endOfClaims, requestHashRefusal, timeRefusal } from "../admit/gates/claims.js";
import { MOST_TOLERANCE_SECONDS } from "../check/profile.js";
import { periodRefusal } from "../admit/gates/request.js";
import { dig } from "../check/values.js";
import type { AdmissionReceipt, AdmissionRequest, EvidenceClaims } from "../check/schema/index.js";
import { isGuarded } from "./chains.js";
import type { Grounded } from "./grounds.js";

/** What seems wrong. It is wrong, unless `settledBy` names a missing file that could show it to be right. */
export interface Doubt {
  message: string;
  settledBy?: string;
}

type Timing = Parameters<typeof timeRefusal>[1];

/** The most that any policy can allow. */
const LOOSEST: Timing = {
  clock_tolerance_seconds: MOST_TOLERANCE_SECONDS,
  runtime_freshness_seconds: Number.MAX_SAFE_INTEGER,
  status_freshness_seconds: Number.MAX_SAFE_INTEGER,
};

/** Evidence must be valid at the admission, and the admission must not outlast it. The policy says how exactly. */
export function timeDoubt(
  { admission: { value: receipt }, policy }: Grounded,
  claims: EvidenceClaims,
): Doubt | undefined {
  const faultUnder = (timing: Timing): string | undefined => {
    const end = endOfClaims(claims);
    const outlasts = periodRefusal(claims.issued_at, end, receipt.expires_at, timing.clock_tolerance_seconds);
    const tooLong = outlasts && `it expires at ${show(end)}, but the admission lasts until ${show(receipt.expires_at)}`;
    return timeRefusal(claims, timing, receipt.issued_at)?.message ?? tooLong;
  };
  const message = faultUnder(policy?.rules ?? {});
  if (message === undefined) return undefined;
  if (policy || faultUnder(LOOSEST) !== undefined) return { message };
  return { message, settledBy: `the policy ${show(receipt.policy.policy_id)}, to tell whether evidence was too old` };
}

/** A guard's receipt repeats all that `request_hash` covers. Another receipt may leave some of it out. */
export function bindingDoubt(
  { admission: { value: receipt }, request }: Grounded,
  claims: EvidenceClaims,
): Doubt | undefined {
  const refusal = requestHashRefusal(claims, request ?? requestIn(receipt));
  if (!refusal || request || isGuarded(receipt)) return refusal;
  const settledBy = `the request ${show(receipt.request.request_id)}, to tell whether its evidence names it`;
  return { message: refusal.message, settledBy };
}

function requestIn({ version, profile, request, subject }: AdmissionReceipt): AdmissionRequest {
  const { transaction_id, action, input_hash, constraints } = request;
  const { actor, principal, runtime } = subject;
  const target = { resource: dig(request, "target_resource"), audience: dig(request, "target_audience") };
  const asked = { transaction_id, action, target, audience: dig(request, "audience"), input_hash, constraints };
  return { version, profile, actor, principal, runtime, ...asked } as AdmissionRequest;
}
