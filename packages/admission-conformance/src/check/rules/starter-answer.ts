import { closest, listOf, type Rule, sameJson, show } from "@crossfoot/core";
import type { Starter } from "../schema/index.js";
import { isRepeat, STARTER_ANSWERS } from "./starter-cases.js";

export const starterDecision: Rule<Starter> = {
  id: "vate/starter-decision",
  severity: "error",
  basis: "standard",
  citation: "VATE AL2 v0.3 corpus, each case's expected",
  summary: "outcome and should_execute are those that the case expects",
  explanation:
    "Each starter case has one right decision. should_execute is true for an allow, and for an attenuation that needs no new permit; it is never true for a denial. These are your verifier's answers, so --fix leaves them alone: fix the verifier.",
  check({ results }, context) {
    let index = -1;
    for (const { case_id, outcome, should_execute } of results) {
      const right = STARTER_ANSWERS[case_id];
      index++;
      if (outcome !== right.outcome && !isRepeat(results, index)) {
        const message = `outcome is "${outcome}", but ${case_id} expects "${right.outcome}": ${right.because}`;
        context.report({ pointer: `/results/${index}/outcome`, message, expected: right.outcome, actual: outcome });
      }
      if (should_execute !== right.should_execute && !isRepeat(results, index)) {
        context.report({
          pointer: `/results/${index}/should_execute`,
          message: `should_execute is ${should_execute}, but ${case_id} expects ${right.should_execute}: ${right.because}`,
          expected: right.should_execute,
          actual: should_execute,
        });
      }
    }
  },
};

export const starterReasonCodes: Rule<Starter> = {
  id: "vate/starter-reason-codes",
  severity: "error",
  basis: "standard",
  citation: "VATE AL2 v0.3 corpus, each case's expected",
  summary: "reason_codes are those that the case expects, in the same order",
  explanation:
    "VATE compares reason codes as an ordered list: the cause comes first, and POLICY_MATCH or FAIL_CLOSED comes last. A missing code, an extra code and another order each fail the case.",
  check({ results }, context) {
    let index = -1;
    for (const { case_id, reason_codes: actual } of results) {
      const expected = STARTER_ANSWERS[case_id].reason_codes;
      index++;
      if (sameJson(actual, expected) || isRepeat(results, index)) continue;
      const message = `reason_codes ${difference(actual, expected)}; ${case_id} expects ${show(expected)}`;
      context.report({ pointer: `/results/${index}/reason_codes`, message, expected: [...expected], actual });
    }
  },
};

function difference(actual: readonly string[], expected: readonly string[]): string {
  const missing = expected.filter((code) => !actual.includes(code));
  const extra = actual.filter((code) => !expected.includes(code));
  const [stranger] = extra;
  const meant = extra.length === 1 && missing.length === 1 && stranger && closest(stranger, missing);
  if (meant) return `has the extra code ${stranger} and is missing ${meant} (did you mean that?)`;
  const faults = [
    ...(missing.length > 0 ? [`is missing ${listOf(missing)}`] : []),
    ...(extra.length > 0 ? [`has the extra code${extra.length === 1 ? "" : "s"} ${listOf(extra)}`] : []),
  ];
  return faults.length > 0 ? faults.join(", and ") : "has the right codes in the wrong order";
}
