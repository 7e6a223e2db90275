import type { Call } from "../methods/method.js";
import { type Agent, inOrderOfVerifying, type Status } from "./entries.js";

export const CREDIT: Readonly<Record<Status, number | undefined>> = {
  correct: 1,
  partially_correct: 0.5,
  incorrect: 0,
  inconclusive: undefined,
};

/** An agent's contracts, each with its earliest verification, in the order of verifying. The ledger must be linked. */
export function callsOf(agent: Agent): (Call & { version: string | undefined })[] {
  return agent.verifications.toSorted(inOrderOfVerifying).flatMap((verification) => {
    const { contract } = verification;
    if (typeof contract === "string" || contract.verification !== verification || contract.agent !== agent) return [];
    return {
      confidence: contract.confidence,
      credit: CREDIT[verification.status],
      riskAccurate: verification.accurate,
      withinBounds: verification.withinBounds,
      executionMs: verification.executionMs,
      allowedMs: contract.expiresAt - contract.declaredAt,
      verifiedAt: verification.verifiedAt,
      version: verification.version ?? contract.version,
    };
  });
}
