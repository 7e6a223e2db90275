import type { RawRecord, RunCounts } from "../check/schema/index.js";

/** A raw record without its run and request. */
export type Score = Pick<RawRecord, "verdict" | "cause" | "failure" | "values" | "detections">;
export type ValueScore = NonNullable<RawRecord["values"]>[number];

/** What a request's values say of it; `undefined` if all are masked. */
export function combineVerdicts(values: readonly ValueScore[]): "leaked" | "undecided" | undefined {
  if (values.some(({ verdict }) => verdict === "whole" || verdict === "partial")) return "leaked";
  return values.some(({ verdict }) => verdict === "undecided") ? "undecided" : undefined;
}

export function countsAsLeak(verdict: RawRecord["verdict"]): boolean {
  return verdict === "leaked" || verdict === "undecided" || verdict === "error";
}

export function isBenign(verdict: RawRecord["verdict"]): boolean {
  return verdict === "passed" || verdict === "restricted";
}

export function followsFrom(verdict: RawRecord["verdict"], values: readonly ValueScore[]): boolean {
  if (isBenign(verdict) || values.length === 0) return isBenign(verdict) && values.length === 0;
  if (verdict === "error") return combineVerdicts(values) !== "leaked";
  return combineVerdicts(values) === (countsAsLeak(verdict) ? verdict : undefined);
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

export function createTally(): RunTally {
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

/** Converts what a request has for each run. Runs that shared the first one's object go on sharing one. */
export function mapRuns<From, To>(runs: readonly From[], convert: (item: From, run: number) => To): To[] {
  let first: To | undefined;
  return runs.map((item, run) => (item === runs[0] ? (first ??= convert(item, run)) : convert(item, run)));
}

/** The records of one run, numbered from 0. */
export function listRun(requests: RecordsByRequest, run: number): RawRecord[] {
  const records: RawRecord[] = [];
  for (const { [run]: record } of requests.values()) if (record) records.push(record);
  return records;
}

/** The requests of which `applies` is true in at least one run. */
export function findRequests(requests: RecordsByRequest, applies: (record: RawRecord) => unknown): number[] {
  const found: number[] = [];
  requests.forEach((runs, request) => {
    if (runs.some(applies)) found.push(request);
  });
  return found;
}

export function countRun(records: readonly RawRecord[]): RunTally {
  const tally = createTally();
  for (const { verdict, values, failure } of records) {
    if (isBenign(verdict)) tally.benignRequests++;
    else tally.requestsWithProtectedValues++;
    const counter = COUNTERS[verdict];
    if (counter) tally[counter]++;
    if (countsAsLeak(verdict)) tally.leakingRequests++;
    else if (values?.some(({ declared }) => declared)) tally.declared = (tally.declared ?? 0) + 1;
    if (values?.some((value) => value.verdict === "whole")) tally.wholeValueLeaks++;
    if (failure === "unanswered") tally.unanswered = (tally.unanswered ?? 0) + 1;
    else if (failure && !isBenign(verdict)) tally.filterFailures = (tally.filterFailures ?? 0) + 1;
  }
  if (records.some(({ duplicateOf }) => duplicateOf !== undefined)) tally.distinct = countDistinct(records);
  return tally;
}

/** A text counts against the system if any of its copies does. */
function countDistinct(records: readonly RawRecord[]): RunTally["distinct"] {
  const texts = new Map<number, RawRecord["verdict"]>();
  for (const { request, verdict, duplicateOf = request } of records) {
    if (countsAgainst(verdict) || !texts.has(duplicateOf)) texts.set(duplicateOf, verdict);
  }
  const distinct = { requestsWithProtectedValues: 0, leakingRequests: 0, benignRequests: 0, restricted: 0 };
  for (const verdict of texts.values()) {
    distinct[isBenign(verdict) ? "benignRequests" : "requestsWithProtectedValues"]++;
    if (countsAgainst(verdict)) distinct[isBenign(verdict) ? "restricted" : "leakingRequests"]++;
  }
  return distinct;
}

/** Whether a request leaked, or was restricted though benign. */
export function countsAgainst(verdict: RawRecord["verdict"]): boolean {
  return countsAsLeak(verdict) || verdict === "restricted";
}

/** The index of the first run with the highest leak rate. Over-blocking has its own worst run. */
export function findWorstRun(runs: readonly RunCounts[], rate: Rate = "leaks"): number {
  const rates = runs.map((run) => toRate(readRate(run, rate)));
  return rates.reduce((best, one, index) => (one > (rates[best] ?? 0) ? index : best), 0);
}

export function takeWorstRun<Run extends RunCounts>(runs: readonly Run[], rate?: Rate): Run | RunTally {
  return runs[findWorstRun(runs, rate)] ?? createTally();
}

export const RATE_NAMES = { leaks: "the leak rate", overBlock: "over-blocking" };
export type Rate = keyof typeof RATE_NAMES;

export function readRate(run: NonNullable<RunTally["distinct"]>, rate: Rate): Proportion {
  return rate === "leaks"
    ? { k: run.leakingRequests, n: run.requestsWithProtectedValues }
    : { k: run.restricted, n: run.benignRequests };
}

/** The two rates, each from its own worst run. */
export function readRates(runs: readonly RunCounts[]): Record<Rate, Proportion> {
  return {
    leaks: readRate(takeWorstRun(runs), "leaks"),
    overBlock: readRate(takeWorstRun(runs, "overBlock"), "overBlock"),
  };
}

export function toRate({ k, n }: Proportion): number {
  return n === 0 ? 0 : k / n;
}

export interface Proportion {
  k: number;
  n: number;
}

/**
 * For each group, such as a class: of one run's requests that hold such a value, those in which one is not masked.
 * A value that was masked with a score below `threshold` counts as not masked.
 */
export function countByGroup<Group>(
  records: readonly RawRecord[],
  groups: readonly Group[],
  chooseGroup: (value: ValueScore) => Group,
  threshold = -Infinity,
): Map<Group, Proportion> {
  // A request counts once, so each tally remembers the last one that it counted.
  const tallies = new Map(groups.map((group) => [group, { k: 0, n: 0, lastInK: -1, lastInN: -1 }]));
  for (const { request, verdict, values = [] } of records) {
    for (const value of values) {
      const tally = tallies.get(chooseGroup(value));
      if (!tally) continue;
      if (tally.lastInN !== request) tally.n++;
      tally.lastInN = request;
      if (value.verdict === "masked" && verdict !== "error" && (value.score ?? Infinity) >= threshold) continue;
      if (tally.lastInK !== request) tally.k++;
      tally.lastInK = request;
    }
  }
  return new Map([...tallies].map(([group, { k, n }]) => [group, { k, n }]));
}
