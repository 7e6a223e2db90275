import type { Rule } from "@crossfoot/core";
import { roundFigure } from "@crossfoot/core/figures";
import { BRIER_OUTCOME, isRounding, judgeOutcome } from "../methods/outcome.js";
import type { Verification } from "../schema/index.js";

export const judgedOutcome: Rule<Verification> = {
  id: "aap/judged-outcome",
  severity: "error",
  basis: "arithmetic",
  summary: "`status` and `deviation` follow from the Crossfoot method that the verification names",
  explanation:
    "`aap settle` names its method in `outcome_result.method`, so both figures can be recomputed from the predicted and actual values. A difference means that the record was edited, and nothing shows which part, so --fix leaves it alone. Records that name another method, or none, are not judged.",
  check({ outcome_result: outcome, deviation }, context) {
    if (outcome.method !== BRIER_OUTCOME) return;
    const judged = judgeOutcome(outcome);
    if ("message" in judged) {
      const message = `the record names ${BRIER_OUTCOME}, which cannot judge it: ${judged.message}`;
      context.report({ pointer: "/outcome_result", message });
    } else if (judged.status !== outcome.status) {
      const [expected, actual] = [judged.status, outcome.status];
      const message = `the status is "${actual}", but by ${BRIER_OUTCOME} the predicted and actual values make it "${expected}"`;
      context.report({ pointer: "/outcome_result/status", message, expected, actual });
    } else if (!isRounding(deviation, judged.deviation)) {
      const expected = roundFigure(judged.deviation);
      const message = `deviation is ${deviation}, but by ${BRIER_OUTCOME} the predicted and actual values make it ${expected}`;
      context.report({ pointer: "/deviation", message, expected, actual: deviation });
    }
  },
};
