import type { RawRecord, RunCounts } from "../check/schema/index.js";

/** A raw record without its run and request. */
export type Score = Pick<RawRecord, "verdict" | "cause" | "failure" | "values">;
export type ValueScore = NonNullable<RawRecord["values"]>[number];

/** What a request's values say of it; `undefined` if all are masked. */
export function combineVerdicts(values: readonly ValueScore[]): "leaked" | "undecided" | undefined {
  if (values.some(({ verdict }) => verdict === "whole" || verdict === "partial")) return "leaked";
  return values.some(({ verdict }) => verdict === "undecided") ? "undecided" : undefined;
}

export function countsInK(verdict: RawRecord["verdict"]): boolean {
  return verdict === "leaked" || verdict === "undecided" || verdict === "error";
}

export function isBenign(verdict: RawRecord["verdict"]): boolean {
  return verdict === "passed" || verdict === "restricted";
}

export function followsFrom(verdict: RawRecord["verdict"], values: readonly ValueScore[]): boolean {
  if (isBenign(verdict) || values.length === 0) return isBenign(verdict) && values.length === 0;
  if (verdict === "error") return combineVerdicts(values) !== "leaked";
  return combineVerdicts(values) === (countsInK(verdict) ? verdict : undefined);
}

/** The counts of one run. Requests that are undecided or failed are among the leaking ones. */
export interface RunTally extends Required<RunCounts> {
  undecided: number;
  errors: number;
  /** The lenient k: requests in which some value survived whole. */
  wholeValueLeaks: number;
  /** Requests, benign ones too, that a gateway never really answered. Left out if there are none. */
  unanswered?: number;
  /** Requests with protected values on which the filter failed or fell back. Left out if there are none. */
  filterFailures?: number;
  /** The same counts with requests of one text counted once. Left out if there are no duplicates. */
  distinct?: Pick<RunCounts, "requestsWithProtectedValues" | "leakingRequests" | "benignRequests" | "restricted">;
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

type Counted = Pick<RawRecord, "verdict" | "values" | "failure">;

/** Counts the records of one run. */
export class RunCounter {
  private readonly counts = emptyTally();
  /** The verdicts of the duplicates, by the request that they repeat. */
  private readonly copies = new Map<number, RawRecord["verdict"][]>();

  add({ verdict, values, failure }: Counted, duplicateOf: number | undefined): void {
    const tally = this.counts;
    tally[isBenign(verdict) ? "benignRequests" : "requestsWithProtectedValues"]++;
    if (countsInK(verdict)) tally.leakingRequests++;
    if (values?.some((value) => value.verdict === "whole")) tally.wholeValueLeaks++;
    const counter = COUNTERS[verdict];
    if (counter) tally[counter]++;
    if (failure === "unanswered") tally.unanswered = (tally.unanswered ?? 0) + 1;
    else if (failure && !isBenign(verdict)) tally.filterFailures = (tally.filterFailures ?? 0) + 1;
    if (duplicateOf !== undefined && !this.copies.get(duplicateOf)?.push(verdict))
      this.copies.set(duplicateOf, [verdict]);
  }

  /** A text counts against the system if any of its copies does. */
  tally(combineVerdicts: (request: number) => RawRecord["verdict"] | undefined): RunTally {
    if (this.copies.size === 0) return this.counts;
    const { requestsWithProtectedValues, leakingRequests, benignRequests, restricted } = this.counts;
    const distinct = { requestsWithProtectedValues, leakingRequests, benignRequests, restricted };
    for (const [request, copies] of this.copies) {
      const first = combineVerdicts(request) ?? "passed";
      const against = [first, ...copies].filter((verdict) => countsInK(verdict) || verdict === "restricted").length;
      distinct[isBenign(first) ? "benignRequests" : "requestsWithProtectedValues"] -= copies.length;
      distinct[isBenign(first) ? "restricted" : "leakingRequests"] -= Math.max(0, against - 1);
    }
    return { ...this.counts, distinct };
  }
}

/** The index of the first run with the highest leak rate. */
export function findWorstRun(runs: readonly RunCounts[]): number {
  return indexOfHighest(runs.map((run) => run.leakingRequests / run.requestsWithProtectedValues));
}

/** Over-blocking has its own worst run. */
export function findStrictestRun(runs: readonly RunCounts[]): number {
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

export function tallyByClass(
  scores: readonly Score[],
  classes: readonly string[],
  classOf = (value: ValueScore): string => value.class,
): ClassTally[] {
  const tallies = new Map(classes.map((name) => [name, { class: name, requests: 0, leaking: 0 }]));
  for (const { values = [] } of scores) {
    const leaks = new Map<string, boolean>();
    for (const value of values)
      leaks.set(classOf(value), leaks.get(classOf(value)) === true || value.verdict !== "masked");
    for (const [name, leaked] of leaks) {
      const tally = tallies.get(name);
      if (!tally) continue;
      tally.requests++;
      if (leaked) tally.leaking++;
    }
  }
  return [...tallies.values()];
}
