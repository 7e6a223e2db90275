// The tests and intervals that compare systems, and the numbers of requests that a claim needs.
import { InputError, option, optionError, requireOptions } from "@crossfoot/core";
import { addUp, type Interval, mean, wilson } from "@crossfoot/core/figures";
import { binomialCdf, findFirst } from "../check/figures.js";
import type { Proportion } from "../measure/tally.js";

/** The requests that leak under both systems, one of them, or neither. */
export interface PairedTable {
  both: number;
  onlyA: number;
  onlyB: number;
  neither: number;
}

/** Newcombe's interval for b's rate minus a's, from their Wilson intervals: at 95% unless another `z` is given. */
export function estimateDifference(a: Proportion, b: Proportion, correlation = 0, z?: number): Interval {
  const [rateA, rateB] = [a.k / a.n, b.k / b.n];
  const [[lowA, highA], [lowB, highB]] = [wilson(a.k, a.n, z), wilson(b.k, b.n, z)];
  const combined = (x: number, y: number): number => Math.sqrt(Math.max(0, x * x - 2 * correlation * x * y + y * y));
  return [rateB - rateA - combined(rateB - lowB, highA - rateA), rateB - rateA + combined(highB - rateB, rateA - lowA)];
}

/** The same for two systems on the same requests, with Newcombe's corrected estimate of their correlation. */
export function estimatePairedDifference({ both, onlyA, onlyB, neither }: PairedTable, z?: number): Interval {
  const n = both + onlyA + onlyB + neither;
  const [a, b] = [both + onlyA, both + onlyB];
  const cross = both * neither - onlyA * onlyB;
  const margins = Math.sqrt(a * (n - a) * b * (n - b));
  const correlation = margins === 0 ? 0 : (cross > 0 ? Math.max(cross - n / 2, 0) : cross) / margins;
  return estimateDifference({ k: a, n }, { k: b, n }, correlation, z);
}

/** McNemar's exact test, two-sided: if the systems are alike, each disagreement is the toss of a coin. */
export function testMcNemar({ onlyA, onlyB }: PairedTable): number {
  return Math.min(1, 2 * binomialCdf(Math.min(onlyA, onlyB), onlyA + onlyB, 0.5));
}

/**
 * The Cochran–Mantel–Haenszel test, two-sided and with the continuity correction. Each request is a stratum, with its
 * count of leaks in each run of the two sides. If nothing has changed, any of its runs could have been on either side.
 * `before` and `after` are the totals of an average run.
 */
export function testRuns(strata: readonly (readonly [before: number[], after: number[]])[]): {
  requests: number;
  before: number;
  after: number;
  pValue: number;
  rose: boolean;
} {
  let [excess, variance] = [0, 0];
  for (const [before, after] of strata) {
    const all = [...before, ...after];
    const overall = mean(all);
    const spread = addUp(all, (count) => (count - overall) ** 2);
    excess += addUp(after) - overall * after.length;
    variance += (before.length * after.length * spread) / (all.length * (all.length - 1));
  }
  const pValue = variance === 0 ? 1 : computeTwoSidedTail(Math.max(0, Math.abs(excess) - 0.5) / Math.sqrt(variance));
  const [before, after] = [addUp(strata, ([runs]) => mean(runs)), addUp(strata, ([, runs]) => mean(runs))];
  return { requests: strata.length, before, after, pValue, rose: excess > 0 };
}

const SERIES_BELOW = 3;
const TERMS = 80;

/** The chance that a standard normal variable lies further from 0 than `z`. */
export function computeTwoSidedTail(z: number): number {
  const x = Math.abs(z);
  const density = Math.exp((-x * x) / 2) / Math.sqrt(2 * Math.PI);
  let sum = 0;
  if (x < SERIES_BELOW) {
    for (let n = 0, term = x; n < TERMS; term *= (x * x) / (2 * ++n + 1)) sum += term;
    return 1 - 2 * density * sum;
  }
  // Laplace's continued fraction, which keeps its precision far out in the tail.
  for (let n = TERMS; n > 0; n--) sum = n / (x + sum);
  return (2 * density) / (x + sum);
}

/** The `z` whose two-sided tail is `level`: 1.96 for 0.05. */
export function findCriticalValue(level: number): number {
  let [low, high] = [0, 40];
  for (let step = 0; step < 60; step++) {
    const middle = (low + high) / 2;
    if (computeTwoSidedTail(middle) > level) low = middle;
    else high = middle;
  }
  return high;
}

/** The chance of a false finding that every test here allows itself. */
export const LEVEL = 0.05;

/** Holm's correction for testing several things at once. The adjusted p-values are in the order given. */
export function adjustByHolm(pValues: readonly number[]): number[] {
  const adjusted = [...pValues];
  let highest = 0;
  for (const [place, [index, p]] of [...pValues.entries()].sort(([, a], [, b]) => a - b).entries()) {
    highest = Math.max(highest, Math.min(1, p * (pValues.length - place)));
    adjusted[index] = highest;
  }
  return adjusted;
}

/** @example describeChance(0.0312) // "p = 0.031" */
export function describeChance(pValue: number): string {
  return pValue < 0.0001 ? "p < 0.0001" : `p = ${Number(pValue.toPrecision(2))}`;
}

/** A difference of rates in percentage points. */
export function formatPoints(fraction: number): string {
  return `${fraction > 0 ? "+" : ""}${Number((fraction * 100).toPrecision(3))}`;
}

const MOST_REQUESTS = 1e12;
const RATE = option.required(option.fraction);

/**
 * The fewest requests with which `leaks` leaks still leave the upper bound at or below `claim`.
 *
 * @example requestsToClaim(0.01) // 381
 */
export function requestsToClaim(claim: number, leaks = 0): number {
  requireOptions("requestsToClaim", { claim, leaks }, { claim: RATE, leaks: option.nonNegative });
  return findFewest(Math.max(1, leaks), (n) => wilson(leaks, n)[1] <= claim);
}

/** The same for a system that is expected to leak at `rate`. Luck can still put a run above it. */
export function requestsToClaimAtRate(claim: number, rate: number): number {
  requireOptions("requestsToClaimAtRate", { claim, rate }, { claim: RATE, rate: RATE });
  if (rate >= claim) throw optionError(`no number of requests shows a rate of ${rate} to be below ${claim}`);
  return findFewest(1, (n) => wilson(rate * n, n)[1] <= claim);
}

/** The fewest requests that put both bounds within `margin` of a rate of about `rate`. */
export function requestsForMargin(margin: number, rate = 0.5): number {
  requireOptions("requestsForMargin", { margin, rate }, { margin: RATE, rate: RATE });
  return findFewest(1, (n) => wilson(rate * n, n).every((bound) => Math.abs(bound - rate) <= margin));
}

function findFewest(from: number, suffices: (n: number) => boolean): number {
  if (from <= MOST_REQUESTS && suffices(MOST_REQUESTS)) return findFirst(from, MOST_REQUESTS, suffices);
  throw new InputError("that takes more than a million million requests", { reason: "too-large" });
}
