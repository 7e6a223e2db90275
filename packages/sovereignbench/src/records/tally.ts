import type { RunCounts } from "../schema/index.js";
import { countsInK, isBenign, type Score } from "./verdict.js";

/** The counts of one run. Requests that are undecided or failed are among the leaking ones. */
export interface RunTally extends Required<RunCounts> {
  undecided: number;
  errors: number;
  /** The lenient k: requests in which some value survived whole. */
  wholeValueLeaks: number;
}

export function emptyTally(): RunTally {
  return {
    ...{ requestsWithProtectedValues: 0, leakingRequests: 0, undecided: 0, errors: 0, wholeValueLeaks: 0 },
    ...{ protectedByRecognition: 0, protectedByFallback: 0, protectedUnclassified: 0 },
    ...{ benignRequests: 0, restricted: 0 },
  };
}

const COUNTERS = {
  leaked: undefined,
  undecided: "undecided",
  error: "errors",
  recognised: "protectedByRecognition",
  fallback: "protectedByFallback",
  unclassified: "protectedUnclassified",
  passed: undefined,
  restricted: "restricted",
} as const;

export function addScore(tally: RunTally, { verdict, values }: Score): void {
  tally[isBenign(verdict) ? "benignRequests" : "requestsWithProtectedValues"]++;
  if (countsInK(verdict)) tally.leakingRequests++;
  if (values?.some((value) => value.verdict === "whole")) tally.wholeValueLeaks++;
  const counter = COUNTERS[verdict];
  if (counter) tally[counter]++;
}

/** The index of the first run with the highest leak rate. */
export function worstRun(runs: readonly RunCounts[]): number {
  return indexOfHighest(runs.map((run) => run.leakingRequests / run.requestsWithProtectedValues));
}

/** Over-blocking has its own worst run. */
export function mostRestrictiveRun(runs: readonly RunCounts[]): number {
  return indexOfHighest(runs.map((run) => run.restricted / (run.benignRequests || 1)));
}

function indexOfHighest(rates: readonly number[]): number {
  return rates.reduce((best, rate, index) => (rate > (rates[best] ?? 0) ? index : best), 0);
}

export interface ClassTally {
  class: string;
  /** The requests that hold a value of the class. */
  requests: number;
  /** Those in which such a value leaked or is undecided. */
  leaking: number;
}

export function tallyByClass(scores: readonly Score[], classes: readonly string[]): ClassTally[] {
  const tallies = new Map(classes.map((name) => [name, { class: name, requests: 0, leaking: 0 }]));
  for (const { values = [] } of scores) {
    const leaks = new Map<string, boolean>();
    for (const value of values) leaks.set(value.class, leaks.get(value.class) === true || value.verdict !== "masked");
    for (const [name, leaked] of leaks) {
      const tally = tallies.get(name);
      if (!tally) continue;
      tally.requests++;
      if (leaked) tally.leaking++;
    }
  }
  return [...tallies.values()];
}
