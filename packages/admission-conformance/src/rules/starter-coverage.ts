import { listOf, type Rule } from "@crossfoot/core";
import type { Starter } from "../schema/index.js";
import { isRepeat, STARTER_CASE_IDS } from "./starter-cases.js";

export const starterRepeatedCase: Rule<Starter> = {
  id: "vate/starter-repeated-case",
  severity: "error",
  basis: "standard",
  citation: "VATE conformance, SUT results",
  summary: "Each starter case is answered at most once",
  explanation: "Two answers to one case leave it open which is meant. Remove one, or correct its case_id.",
  check({ results }, context) {
    for (let index = 1; index < results.length; index++) {
      if (!isRepeat(results, index)) continue;
      const id = results[index]?.case_id ?? "";
      const first = results.findIndex(({ case_id }) => case_id === id);
      const message = `${id} is given twice; results[${first}] already answers it`;
      context.report({ pointer: `/results/${index}/case_id`, message, actual: id });
    }
  },
};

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
