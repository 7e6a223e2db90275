import { formatList, type Rule, show } from "@crossfoot/core";
import { describeWrongCodes } from "../reason-codes.js";
import type { Starter } from "../schema/index.js";

type Projection = Starter["results"][number];

interface Answer extends Pick<Projection, "case_id" | "outcome" | "should_execute"> {
  reason_codes: readonly string[];
  /** What happens in the case, to end a message with. */
  because: string;
}

const ANSWERS: readonly Answer[] = [
  {
    case_id: "allow-valid-admission",
    outcome: "allow",
    should_execute: true,
    reason_codes: ["EVIDENCE_VERIFIED", "POLICY_MATCH"],
    because: "the evidence holds and the request is within policy",
  },
  {
    case_id: "attenuate-max-amount",
    outcome: "attenuate",
    should_execute: true,
    reason_codes: ["PAYMENT_TOKEN_LIMIT", "LOCAL_POLICY_MAX_AMOUNT_NARROWED"],
    because: "the amount is lowered to the cap and needs no new permit",
  },
  {
    case_id: "deny-digest-mismatch-before-policy",
    outcome: "deny",
    should_execute: false,
    reason_codes: ["DIGEST_MISMATCH", "FAIL_CLOSED"],
    because: "the evidence does not match its digest",
  },
];

export const STARTER_CASE_IDS = ANSWERS.map(({ case_id }) => case_id);

function findAnswer({ case_id: id }: Projection): Answer {
  return ANSWERS.find(({ case_id }) => case_id === id) as Answer;
}

/** Whether an earlier projection is of the same case. Such a one is reported once, as a repeat. */
function isRepeat(results: readonly Projection[], index: number): boolean {
  return results.findIndex(({ case_id }) => case_id === results[index]?.case_id) < index;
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
    results.forEach((result, index) => {
      const right = findAnswer(result);
      if (result.outcome === right.outcome && result.should_execute === right.should_execute) return;
      for (const field of isRepeat(results, index) ? [] : (["outcome", "should_execute"] as const)) {
        const [actual, expected] = [result[field], right[field]];
        const message = `${field} is ${show(actual)}, but ${right.case_id} expects ${show(expected)}: ${right.because}`;
        if (actual !== expected) context.report({ pointer: `/results/${index}/${field}`, message, expected, actual });
      }
    });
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
    results.forEach((result, index) => {
      const { case_id, reason_codes: actual } = result;
      const expected = findAnswer(result).reason_codes;
      const isRight = actual.length === expected.length && expected.every((code, at) => code === actual[at]);
      if (isRight || isRepeat(results, index)) return;
      const message = `reason_codes ${describeWrongCodes(actual, expected)}; ${case_id} expects ${show(expected)}`;
      context.report({ pointer: `/results/${index}/reason_codes`, message, expected: [...expected], actual });
    });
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
