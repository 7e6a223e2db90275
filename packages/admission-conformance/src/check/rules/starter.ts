import { formatList, type Rule, sameJson, show } from "@crossfoot/core";
import { describeWrongCodes } from "../reason-codes.js";
import type { Starter } from "../schema/index.js";

export type Projection = Starter["results"][number];
export type StarterCaseId = Projection["case_id"];

interface Answer extends Pick<Projection, "outcome" | "should_execute"> {
  reason_codes: readonly string[];
  /** What happens in the case, to end a message with. */
  because: string;
}

const STARTER_ANSWERS: Readonly<Record<StarterCaseId, Answer>> = {
  "allow-valid-admission": {
    outcome: "allow",
    should_execute: true,
    reason_codes: ["EVIDENCE_VERIFIED", "POLICY_MATCH"],
    because: "the evidence holds and the request is within policy",
  },
  "attenuate-max-amount": {
    outcome: "attenuate",
    should_execute: true,
    reason_codes: ["PAYMENT_TOKEN_LIMIT", "LOCAL_POLICY_MAX_AMOUNT_NARROWED"],
    because: "the amount is lowered to the cap and needs no new permit",
  },
  "deny-digest-mismatch-before-policy": {
    outcome: "deny",
    should_execute: false,
    reason_codes: ["DIGEST_MISMATCH", "FAIL_CLOSED"],
    because: "the evidence does not match its digest",
  },
};

export const STARTER_CASE_IDS = Object.keys(STARTER_ANSWERS) as readonly StarterCaseId[];

/** Whether an earlier projection is of the same case. Such a one is reported once, as a repeat. */
function isRepeat(results: readonly Projection[], index: number): boolean {
  for (let earlier = 0; earlier < index; earlier++) {
    if (results[earlier]?.case_id === results[index]?.case_id) return true;
  }
  return false;
}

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
      const message = `reason_codes ${describeWrongCodes(actual, expected)}; ${case_id} expects ${show(expected)}`;
      context.report({ pointer: `/results/${index}/reason_codes`, message, expected: [...expected], actual });
    }
  },
};

/** The note for each set of answered cases but the whole, by its bits. */
const NOT_ATTEMPTED = /* @__PURE__ */ Array.from({ length: 2 ** STARTER_CASE_IDS.length - 1 }, (_, answered) => {
  const left = STARTER_CASE_IDS.filter((_id, bit) => (answered & (1 << bit)) === 0);
  return `${left.length} of the ${STARTER_CASE_IDS.length} cases ${left.length === 1 ? "was" : "were"} not attempted: ${formatList(left)}`;
});

export const starterNotAttempted: Rule<Starter> = {
  id: "vate/starter-not-attempted",
  severity: "info",
  basis: "standard",
  citation: "VATE starter submission",
  summary: "Names the starter cases that a submission leaves out",
  explanation: "A submission may answer one, two or all three cases. It says nothing of those that it leaves out.",
  check({ results }, context) {
    let answered = 0;
    for (const { case_id } of results) answered |= 1 << STARTER_CASE_IDS.indexOf(case_id);
    const message = NOT_ATTEMPTED[answered];
    if (message !== undefined) context.report({ pointer: "/results", message });
  },
};
