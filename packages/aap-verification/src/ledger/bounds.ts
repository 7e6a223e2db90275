import type { ContractEntry } from "./entries.js";

type Terms = Pick<ContractEntry, "unmetTrigger" | "startsAt" | "expiresAt" | "declaredAt">;

/** How an action broke its contract, if the records show that it did. `settle` and `audit` share this. */
export function breachOf(terms: Terms, executionMs: number | undefined): "trigger" | "early" | "late" | undefined {
  if (terms.unmetTrigger >= 0) return "trigger";
  if (executionMs === undefined) return undefined;
  // execution_time_ms is whole, while the times may be finer.
  const deliveredAt = terms.declaredAt + executionMs;
  if (deliveredAt <= terms.startsAt - 1) return "early";
  return deliveredAt >= terms.expiresAt + 1 ? "late" : undefined;
}
