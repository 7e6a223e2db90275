import { formatCount } from "@crossfoot/core";
import { CONFIDENCE_HINT, findSpellingSlip, looksLikeChanceOfYes } from "../check/prediction.js";
import { type Agent, isRepeat } from "../ledger/entries.js";
import { sumByCluster } from "./statistics.js";
import type { LedgerCall, Selection } from "./track-record.js";

const WORST = "given the worst score";
const PADDED = "with most of the listed answers under 1%, which can make a guess look like skill";
const RESPELT = 'scored as a miss for spelling one number in two ways, as in "3.0" and "3"';

/** What the scores leave out or may get wrong, as sentences. */
export function listCaveats(agent: Agent, { calls, counts, coverage }: Selection): string[] {
  // With the buyer's questions, the verifications play no part.
  const verified = coverage ? [] : calls;
  const inconclusive = verified.filter(({ credit }) => credit === undefined).length;
  const clustered = calls.length - sumByCluster(calls, () => 1).length;
  const repeats = coverage ? 0 : agent.verifications.filter(isRepeat).length;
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
    [clustered, "call", "on the target or event of another: intervals count those as one"],
    [calls.filter(isPadded).length, "call", PADDED],
    [
      repeats,
      "verification",
      "left out, as only a contract's earliest counts, or its worst forecast score if they disagree",
    ],
    [calls.filter(statesChanceOfYes).length, "call", `where ${CONFIDENCE_HINT}`],
    [verified.filter(hasSpellingSlip).length, "call", RESPELT],
  ] as const;
  return [
    ...counted.filter(([number]) => number > 0).map(([number, noun, rest]) => `${formatCount(number, noun)} ${rest}.`),
    ...(calls.length - inconclusive === 1 ? ["One call cannot vary, so its stability says nothing."] : []),
  ];
}

function isPadded({ grade }: LedgerCall): boolean {
  const points = grade?.answers ? grade.points : [];
  return points.length > 2 && 2 * points.filter(({ confidence }) => confidence < 0.01).length > points.length;
}

function statesChanceOfYes({ contract: { verification: result, confidence } }: LedgerCall): boolean {
  return typeof result?.actual_value === "boolean" && looksLikeChanceOfYes(result.predicted_value, confidence);
}

function hasSpellingSlip({ contract: { verification: result } }: LedgerCall): boolean {
  return findSpellingSlip(result?.predicted_value, result?.actual_value) !== undefined;
}
