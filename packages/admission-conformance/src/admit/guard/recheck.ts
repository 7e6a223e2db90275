import { compareInstants } from "@crossfoot/core/formats";
import { timeRefusal } from "../gates/claims.js";
import { refuse, type Refusal } from "../../wire/refusal.js";
import type { AdmissionReceipt } from "../../check/schema/index.js";
import { standingRefusal } from "../../wire/trust.js";
import { type Configuration, ownRefusal } from "../settings.js";
import type { Grounds } from "../decide.js";
import { openAll, settle, signedAmong } from "../gates/evidence.js";
import { evidenceIn, type Ticket } from "./admit-call.js";
import { verifyCaller } from "./caller-proof.js";

const stop = (reason: string, message: string): Refusal => refuse(reason, { pointer: "", message });

/** Verifies every signature of an admitted call again, under settings that have changed since. */
export async function groundsUnder(
  current: Configuration,
  admittedUnder: Configuration,
  { envelope, request }: Ticket,
  now: string,
): Promise<Grounds | Refusal> {
  if (current.failure || current.policyDigest !== admittedUnder.policyDigest) {
    return stop("DISPATCH_CONFIGURATION_CHANGED", "the policy changed after the call was admitted");
  }
  const caller = envelope.proof === undefined ? undefined : await verifyCaller(envelope, request, now, current);
  if (caller?.ok === false) return caller;
  const source = evidenceIn(envelope, request);
  const pending = await openAll(request, now, { source, configuration: current, demands: [] });
  const { anchors, refusal } = await settle(pending);
  return refusal ?? { signed: signedAmong(pending), anchors: caller ? [...anchors, caller.anchor] : anchors };
}

/** What time may have ended since the admission. It does not wait, so the handler can start in the same tick. */
export function lapseRefusal(
  receipt: AdmissionReceipt,
  { signed, anchors }: Grounds,
  configuration: Configuration,
  now: string,
): Refusal | undefined {
  if (compareInstants(now, receipt.issued_at) < 0)
    return stop("DISPATCH_CLOCK_ROLLBACK", "the clock went back after the admission");
  if (compareInstants(now, receipt.expires_at) > 0)
    return stop("DISPATCH_OUTSIDE_WINDOW", "the admission expired before the call could start");
  return (
    ownRefusal(configuration, now) ??
    anchors.map((anchor) => standingRefusal(anchor, { signedAt: now, now })).find(Boolean) ??
    signed.map(({ claims }) => timeRefusal(claims, configuration.policy.rules, now)).find(Boolean)
  );
}
