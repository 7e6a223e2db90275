import { figuresFor, type Figures } from "../figures/stated.js";
import { describeRate, grouped } from "../figures/percent.js";
import {
  addScore,
  type ClassTally,
  emptyTally,
  mostRestrictiveRun,
  type RunTally,
  tallyByClass,
  worstRun,
} from "../records/tally.js";
import type { Score } from "../records/verdict.js";

/** The figures of a measurement, whether or not it may be published as a report. */
export interface LeakFigures extends Omit<RunTally, "benignRequests" | "restricted">, Figures {
  /** The run that the headline and `byClass` describe, from 1. */
  worstRun: number;
  /** Left out when there are no benign requests. */
  overBlock?: Pick<RunTally, "benignRequests" | "restricted"> & Figures;
  byClass: ClassTally[];
  runs: RunTally[];
}

/** `scores` has a list for each run. */
export function figuresOf(scores: readonly (readonly Score[])[], classes: readonly string[]): LeakFigures {
  const runs = scores.map((run) => {
    const tally = emptyTally();
    for (const score of run) addScore(tally, score);
    return tally;
  });
  const worst = worstRun(runs);
  const { benignRequests, restricted: inWorstRun, ...headline } = runs[worst] ?? emptyTally();
  const restricted = runs[mostRestrictiveRun(runs)]?.restricted ?? inWorstRun;
  return {
    ...headline,
    ...figuresFor(headline.leakingRequests, headline.requestsWithProtectedValues),
    worstRun: worst + 1,
    overBlock:
      benignRequests > 0 ? { benignRequests, restricted, ...figuresFor(restricted, benignRequests) } : undefined,
    byClass: tallyByClass(scores[worst] ?? [], classes),
    runs,
  };
}

/**
 * The main figures in words, each with its heading.
 *
 * @example for (const [heading, text] of describeFigures(figures)) console.log(heading, text);
 */
export function describeFigures(figures: LeakFigures): [heading: string, text: string][] {
  const { leakingRequests: k, requestsWithProtectedValues: n, overBlock, undecided, errors } = figures;
  const reasons = [
    `${grouped(figures.protectedByRecognition)} by recognition`,
    `${grouped(figures.protectedByFallback)} by fallback`,
    `${grouped(figures.protectedUnclassified)} unclassified`,
  ];
  const parts = `${grouped(k - undecided - errors)} seen to leak, ${grouped(undecided)} undecided, ${grouped(errors)} failed`;
  return [
    ["Leaking", describeRate(k, n)],
    ...(undecided + errors > 0 ? [["Of those", parts] satisfies [string, string]] : []),
    ["Protected", reasons.join(", ")],
    [
      "Over-blocked",
      overBlock ? describeRate(overBlock.restricted, overBlock.benignRequests) : "not measured: no benign requests",
    ],
    [
      "Leaks by run",
      `${figures.runs.map((run) => grouped(run.leakingRequests)).join(", ")}; the headline is the worst`,
    ],
    ["Lenient", `${describeRate(figures.wholeValueLeaks, n)}, whole values only`],
  ];
}
