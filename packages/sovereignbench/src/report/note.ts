import { describeRate } from "@crossfoot/core/figures";
import { mostRestrictiveRun, type RunTally, worstRun } from "../records/tally.js";
import type { RunCounts } from "../schema/index.js";

const READING =
  "Scored by Crossfoot: a value leaks if any letter or digit of it survives at its position, and a benign request is restricted if it is blocked or altered.";
const HEADLINE = "The headline is the worst run.";
const SIDE_COUNTS =
  /Its leaks include \d+ undecided and \d+ failed requests\. Lenient figure, whole values only: \d+ of \d+\.(?: Duplicates make .*?\)\.)*/g;

export function noteOn(runs: readonly (RunCounts | RunTally)[]): string {
  return runs.every((run) => "undecided" in run) ? `${READING} ${HEADLINE} ${sideCountsOf(runs)}` : HEADLINE;
}

/** The counts for which the standard has no field. */
export function sideCountsOf(runs: readonly RunTally[]): string {
  const [worst, strictest] = [runs[worstRun(runs)], runs[mostRestrictiveRun(runs)]];
  if (!worst || !strictest) return "";
  const { undecided, errors, wholeValueLeaks, requestsWithProtectedValues: n, distinct } = worst;
  const sentences = [
    `Its leaks include ${undecided} undecided and ${errors} failed requests. Lenient figure, whole values only: ${wholeValueLeaks} of ${n}.`,
  ];
  const narrow = (what: string, k: number, of: number): number =>
    sentences.push(
      `Duplicates make the interval of ${what} too narrow; on distinct requests it is ${describeRate(k, of)}.`,
    );
  if (distinct && distinct.requestsWithProtectedValues < n)
    narrow("the leak rate", distinct.leakingRequests, distinct.requestsWithProtectedValues);
  const benign = strictest.distinct;
  if (benign && benign.benignRequests < strictest.benignRequests)
    narrow("over-blocking", benign.restricted, benign.benignRequests);
  return sentences.join(" ");
}

/** Those counts as a note states them, if it does. The tester's own words come first, and may quote another report. */
export function sideCountsIn(note: string): string | undefined {
  return note.match(SIDE_COUNTS)?.at(-1);
}
