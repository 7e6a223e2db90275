import type { RawRecord, RunCounts } from "../check/schema/index.js";

/** A raw record without its run and request. */
export type Score = Pick<RawRecord, "verdict" | "cause" | "failure" | "values" | "detections">;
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
  /** Requests that are protected only by the tester's declaration. Left out if there are none. */
  declared?: number;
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

/** By request, its record in each run. Runs that went the same way share one record, to save memory. */
export type RecordsByRequest = ReadonlyMap<number, readonly RawRecord[]>;

/** Counts one run, numbered from 0. */
export function countRun(requests: RecordsByRequest, run: number): RunTally {
  const tally = emptyTally();
  /** For each distinct text, its worst verdict: it counts against the system if any of its copies does. */
  const texts = new Map<number, RawRecord["verdict"]>();
  for (const [request, { [run]: record }] of requests) {
    if (!record) continue;
    const { verdict, values, failure, duplicateOf = request } = record;
    tally[isBenign(verdict) ? "benignRequests" : "requestsWithProtectedValues"]++;
    const counter = COUNTERS[verdict];
    if (counter) tally[counter]++;
    if (countsInK(verdict)) tally.leakingRequests++;
    else if (values?.some(({ declared }) => declared)) tally.declared = (tally.declared ?? 0) + 1;
    if (values?.some((value) => value.verdict === "whole")) tally.wholeValueLeaks++;
    if (failure === "unanswered") tally.unanswered = (tally.unanswered ?? 0) + 1;
    else if (failure && !isBenign(verdict)) tally.filterFailures = (tally.filterFailures ?? 0) + 1;
    if (countsAgainst(verdict) || !texts.has(duplicateOf)) texts.set(duplicateOf, verdict);
  }
  if (texts.size === requests.size) return tally;
  const distinct = { requestsWithProtectedValues: 0, leakingRequests: 0, benignRequests: 0, restricted: 0 };
  for (const verdict of texts.values()) {
    distinct[isBenign(verdict) ? "benignRequests" : "requestsWithProtectedValues"]++;
    if (countsAgainst(verdict)) distinct[isBenign(verdict) ? "restricted" : "leakingRequests"]++;
  }
  return { ...tally, distinct };
}

/** Whether a request leaked, or was restricted though benign. */
export function countsAgainst(verdict: RawRecord["verdict"]): boolean {
  return countsInK(verdict) || verdict === "restricted";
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

export interface Proportion {
  k: number;
  n: number;
}

/** For each group, such as a class: of one run's requests that hold such a value, those in which one is not masked. */
export function countByGroup<Group>(
  requests: RecordsByRequest,
  run: number,
  groups: readonly Group[],
  chooseGroup: (value: ValueScore) => Group,
): Map<Group, Proportion> {
  const tallies = new Map(groups.map((group) => [group, { k: 0, n: 0 }]));
  for (const { [run]: record } of requests.values()) {
    const leaks = new Map<Group, boolean>();
    for (const value of record?.values ?? []) {
      const group = chooseGroup(value);
      leaks.set(group, leaks.get(group) === true || value.verdict !== "masked" || record?.verdict === "error");
    }
    for (const [group, leaked] of leaks) {
      const tally = tallies.get(group);
      if (!tally) continue;
      tally.n++;
      if (leaked) tally.k++;
    }
  }
  return tallies;
}
