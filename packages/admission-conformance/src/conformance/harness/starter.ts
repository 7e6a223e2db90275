import { STARTER_CASE_IDS } from "../../check/rules/starter.js";
import type { SutResults } from "../../check/schema/index.js";

type Result = SutResults["results"][number];

/** The starter cases that were completed, right or wrong, as a starter submission. Undefined if there are none. */
export function starterOf({ results }: SutResults): { results: Result[] } | undefined {
  const projections = results
    .filter(({ case_id, status }) => status === "completed" && STARTER_CASE_IDS.some((id) => id === case_id))
    .map(({ case_id, status, outcome, should_execute, reason_codes }) => ({
      case_id,
      status,
      outcome,
      should_execute,
      reason_codes,
    }));
  return projections.length > 0 ? { results: projections } : undefined;
}
