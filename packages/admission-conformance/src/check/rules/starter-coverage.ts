import { listOf, type Rule } from "@crossfoot/core";
import type { Starter } from "../schema/index.js";
import { isRepeat, STARTER_CASE_IDS } from "./starter-cases.js";

export const starterNotAttempted: Rule<Starter> = {
  id: "vate/starter-not-attempted",
  severity: "info",
  basis: "standard",
  citation: "VATE starter submission",
  summary: "Names the starter cases that a submission leaves out",
  explanation: "A submission may answer one, two or all three cases. It says nothing of those that it leaves out.",
  check({ results }, context) {
    if (results.length === STARTER_CASE_IDS.length && !isRepeat(results, 1) && !isRepeat(results, 2)) return;
    const left = STARTER_CASE_IDS.filter((id) => !results.some(({ case_id }) => case_id === id));
    const message = `${left.length} of the ${STARTER_CASE_IDS.length} cases ${left.length === 1 ? "was" : "were"} not attempted: ${listOf(left)}`;
    context.report({ pointer: "/results", message });
  },
};
