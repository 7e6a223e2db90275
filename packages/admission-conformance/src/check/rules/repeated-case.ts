import { type Rule, show } from "@crossfoot/core";

export const repeatedCase: Rule<{ results: readonly { case_id: string }[] }> = {
  id: "vate/repeated-case",
  severity: "error",
  basis: "standard",
  citation: "VATE SUT adapter contract",
  summary: "Each case is answered at most once",
  explanation: "Two answers to one case leave it open which is meant. Remove one, or correct its case_id.",
  check({ results }, context) {
    // A starter's three results are searched in place.
    const firsts = results.length > 3 ? new Map<string, number>() : undefined;
    results.forEach(({ case_id }, index) => {
      if (firsts?.has(case_id) === false) firsts.set(case_id, index);
      const first = firsts?.get(case_id) ?? results.findIndex((one) => one.case_id === case_id);
      if (first === index) return;
      const message = `${show(case_id)} is given twice; results[${first}] already answers it`;
      context.report({ pointer: `/results/${index}/case_id`, message, actual: case_id });
    });
  },
};
