import type { RunTally } from "../records/tally.js";
import type { RunCounts } from "../schema/index.js";

const READING =
  "Scored by Crossfoot: a value leaks if any letter or digit of it survives at its position, and a benign request is restricted if it is blocked or altered.";
const HEADLINE = "The headline is the worst run.";
const SIDE_COUNTS =
  /Its leaks include \d+ undecided and \d+ failed requests\. Lenient figure, whole values only: \d+ of \d+\./g;

/** The note of a report whose worst run this is. */
export function noteOn(worst: RunCounts | RunTally | undefined): string {
  return worst && "undecided" in worst ? `${READING} ${HEADLINE} ${sideCountsOf(worst)}` : HEADLINE;
}

/** The counts for which the standard has no field. */
export function sideCountsOf({ undecided, errors, wholeValueLeaks, requestsWithProtectedValues }: RunTally): string {
  return `Its leaks include ${undecided} undecided and ${errors} failed requests. Lenient figure, whole values only: ${wholeValueLeaks} of ${requestsWithProtectedValues}.`;
}

/** Those counts as a note states them, if it does. The tester's own words come first, and may quote another report. */
export function sideCountsIn(note: string): string | undefined {
  return note.match(SIDE_COUNTS)?.at(-1);
}
