import { sumOf } from "@crossfoot/core/figures";
import { countOf } from "@crossfoot/core";
import { CONFIDENCE_HINT, findSpellingSlip, looksLikeChanceOfYes } from "../check/prediction.js";
import { type Agent, isRepeat } from "../ledger/entries.js";
import { sumByCluster } from "./statistics.js";
import type { LedgerCall, Selection } from "./track-record.js";

const WORST = "given the worst score";

/** What the scores leave out or may get wrong, as sentences. */
export function listCaveats(agent: Agent, { calls, counts, coverage }: Selection): string[] {
  const count = (holds: (call: LedgerCall) => unknown): number => sumOf(calls, (call) => Number(Boolean(holds(call))));
  const inconclusive = coverage ? 0 : count(({ credit }) => credit === undefined);
  const counted = [
    [counts.missing, "call", `missing from the ledger, as if deleted: ${WORST}`],
    [counts.unverified, "contract", `expired or due, but not verified: ${WORST}`],
    [coverage ? coverage.questions - coverage.answered : 0, "question", `not answered before closing: ${WORST}`],
    [inconclusive, "verification", `inconclusive: ${WORST}`],
    [counts.ungraded - inconclusive, "call", `with no prediction that can be graded, or one still sealed: ${WORST}`],
    [counts.open, "call", "still open, and not scored"],
    [counts.void, "call", "void, and not scored"],
    [counts.outside, "call", `outside the ${coverage ? "questions" : "period"}, and not scored`],
    [counts.superseded, "call", "replaced by a later one or made after closing, and not scored"],
    [
      calls.length - sumByCluster(calls, () => 1).length,
      "call",
      "on the target or event of another: intervals count those as one",
    ],
    [count(isPadded), "call", "with most of the listed answers under 1%, which can make a guess look like skill"],
    [
      coverage ? 0 : agent.verifications.filter(isRepeat).length,
      "verification",
      "left out, as only a contract's earliest counts, or its worst forecast score if they disagree",
    ],
    [count(statesChanceOfYes), "call", `where ${CONFIDENCE_HINT}`],
    [
      coverage
        ? 0
        : count(({ verification }) => findSpellingSlip(verification?.predicted_value, verification?.actual_value)),
      "call",
      'scored as a miss for spelling one number in two ways, as in "3.0" and "3"',
    ],
  ] as const;
  return [
    ...counted.filter(([number]) => number > 0).map(([number, noun, rest]) => `${countOf(number, noun)} ${rest}.`),
    ...(calls.length - inconclusive === 1 ? ["One call cannot vary, so its stability says nothing."] : []),
  ];
}

function isPadded({ grade }: LedgerCall): boolean {
  const points = grade?.answers ? grade.points : [];
  return points.length > 2 && 2 * points.filter(({ confidence }) => confidence < 0.01).length > points.length;
}

function statesChanceOfYes({ verification, confidence }: LedgerCall): boolean {
  return (
    typeof verification?.actual_value === "boolean" && looksLikeChanceOfYes(verification.predicted_value, confidence)
  );
}
