import { type Rule, sameJson } from "@crossfoot/core";
import { BRIER_OUTCOME } from "../methods/outcome.js";
import type { Verification } from "../schema/index.js";

export const deviation: Rule<Verification> = {
  id: "aap/deviation",
  severity: "warning",
  basis: "judgement",
  citation: "AAP layer 4, deviation",
  summary: "`deviation` is 0 when the prediction equals the outcome, and above 0 when it was incorrect",
  explanation:
    "The standard gives no formula for deviation, so the figure cannot be recomputed. It does say that 0 is a perfect match, and the rest of the record should agree with that.",
  check({ deviation, outcome_result: { status, predicted_value, actual_value, method } }, context) {
    // aap/judged-outcome recomputes these.
    if (method === BRIER_OUTCOME) return;
    if (deviation === 0) {
      if (status !== "incorrect") return;
      const message = 'deviation 0 means a perfect match, but the status is "incorrect"; it may be an unfilled default';
      context.report({ pointer: "/deviation", message, actual: deviation });
    } else if (predicted_value !== undefined && sameJson(predicted_value, actual_value)) {
      const message = `deviation is ${deviation}, but the predicted and actual values are equal, which makes it 0`;
      context.report({ pointer: "/deviation", message, expected: 0, actual: deviation });
    }
  },
};
