import { compareInstants } from "@crossfoot/core/formats";
import { timeRefusal } from "../gates/claims.js";
import { refuse, type Refusal } from "../gates/refusal.js";
import type { AdmissionReceipt } from "../schema/index.js";
import { standingRefusal } from "../verifier/anchors.js";
import { type Configuration, ownRefusal } from "../verifier/configuration.js";
import { examineAll, type Signed } from "../verifier/evidence.js";
import type { TrustAnchor } from "../verifier/types.js";
import { evidenceIn, type Ticket } from "./admit-call.js";
import { verifyCaller } from "./caller-proof.js";

/** Who vouched for a call. */
export interface Vouchers {
  signed: readonly Signed[];
  callerAnchor: TrustAnchor | undefined;
}

const stop = (reason: string, message: string): Refusal => refuse(reason, { pointer: "", message });

/** Verifies every signature of an admitted call again, under settings that have changed since. */
export async function vouchersUnder(
  current: Configuration,
  admittedUnder: Configuration,
  { envelope, request, callerAnchor }: Ticket,
  now: string,
): Promise<Vouchers | Refusal> {
  if (current.failure || current.policyDigest !== admittedUnder.policyDigest) {
    return stop("DISPATCH_CONFIGURATION_CHANGED", "the policy changed after the call was admitted");
  }
  const caller = callerAnchor && (await verifyCaller(envelope, request, now, current));
  if (caller?.ok === false) return caller;
  const source = evidenceIn(envelope, request);
  const { signed, refusal } = await examineAll(request, now, { source, configuration: current, demands: [] });
  return refusal ?? { signed, callerAnchor: caller?.anchor };
}

/** What time may have ended since the admission. It does not wait, so the handler can start in the same tick. */
export function lapseRefusal(
  receipt: AdmissionReceipt,
  { signed, callerAnchor }: Vouchers,
  configuration: Configuration,
  now: string,
): Refusal | undefined {
  if (compareInstants(now, receipt.issued_at) < 0)
    return stop("DISPATCH_CLOCK_ROLLBACK", "the clock went back after the admission");
  if (compareInstants(now, receipt.expires_at) > 0)
    return stop("DISPATCH_OUTSIDE_WINDOW", "the admission expired before the call could start");
  const anchors = [...signed.map(({ anchor }) => anchor), ...(callerAnchor ? [callerAnchor] : [])];
  return (
    ownRefusal(configuration, now) ??
    anchors.map((anchor) => standingRefusal(anchor, { signedAt: now, now })).find(Boolean) ??
    signed.map(({ claims }) => timeRefusal(claims, configuration.policy.rules, now)).find(Boolean)
  );
}
