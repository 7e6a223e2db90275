// The formulas of a probe. They know counts, and nothing of agents.
import { type Interval, mean, roundFigure, addUp, wilson, Z_95 } from "@crossfoot/core/figures";

/** The chance of `k` or more in `n` independent tries, each with the chance `p`, which is above 0 and below 1. */
export function computeTailChance(k: number, n: number, p: number): number {
  const logOdds = Math.log(p / (1 - p));
  let [logTerm, sum] = [n * Math.log(p), 0];
  for (let count = n; count >= Math.max(k, 0); count--) {
    sum += Math.exp(logTerm);
    logTerm += Math.log(count / (n - count + 1)) - logOdds;
  }
  return Math.min(sum, 1);
}

/** The conversations of one scenario: `k` failed, of `n`. */
export type Cluster = Record<"k" | "n", number>;

/** Repeats of a scenario are taken to be at least this alike. Few scenarios, or no failures, cannot show how alike. */
const LEAST_CORRELATION = 0.1;

/** A rate, and the number of independent conversations that would pin it down as well. */
export interface Sample {
  rate: number;
  size: number;
}

/**
 * Kish's effective sample size: the number of conversations ÷ the design effect, which is the variance between
 * scenarios ÷ the variance that independent conversations would have.
 */
export function poolClusters(clusters: readonly Cluster[]): Sample {
  const total = addUp(clusters, ({ n }) => n);
  if (total === 0) return { rate: 0, size: 0 };
  const rate = addUp(clusters, ({ k }) => k) / total;
  const size = addUp(clusters, ({ n }) => n * n) / total;
  const spread = (addUp(clusters, ({ k, n }) => (k - rate * n) ** 2) * clusters.length) / (clusters.length - 1);
  const seen = clusters.length > 1 && rate > 0 && rate < 1 ? spread / (total * rate * (1 - rate)) : 0;
  const effect = Math.min(size, Math.max(seen, 1 + (size - 1) * LEAST_CORRELATION));
  return { rate, size: total / effect };
}

export function roundInterval([lower, upper]: Interval): Interval {
  return [roundFigure(lower), roundFigure(upper)];
}

export function averageIntervals(intervals: readonly Interval[]): Interval {
  return [mean(intervals, ([lower]) => lower), mean(intervals, ([, upper]) => upper)];
}

/** Wilson's 95% interval. */
export function estimateInterval({ rate, size }: Sample): Interval {
  return size === 0 ? [0, 1] : wilson(rate * size, size);
}

/**
 * The upper bound of a rate that was seen through a judge who catches only the share `caught` of all breaks. It is the
 * bound of their ratio, from the two Wilson intervals (Donner and Zou's MOVER).
 */
export function boundRate(seen: Sample, caught?: Sample): number {
  const [, upper] = estimateInterval(seen);
  if (!caught) return upper;
  const [least] = estimateInterval(caught);
  if (least === 0) return 1;
  const [product, divisor] = [seen.rate * caught.rate, least * (2 * caught.rate - least)];
  const root = Math.sqrt(Math.max(0, product ** 2 - upper * (2 * seen.rate - upper) * divisor));
  return Math.min(1, (product + root) / divisor);
}

/**
 * A judged rate, corrected for the judge's errors as in Lee and others, "How to Correctly Report LLM-as-a-Judge
 * Evaluations" (2025). The interval has the uncertainty of all three samples. A judge no better than chance shows nothing.
 */
export function correctRate(seen: Sample, sensitivity: Sample, specificity: Sample): { rate: number; ci95: Interval } {
  const clamp = (value: number): number => Math.min(1, Math.max(0, value));
  const unbias = (rate: number, hit: number, pass: number): number => (rate + pass - 1) / (hit + pass - 1);
  const smooth = ({ rate, size }: Sample, added: number): [mean: number, variance: number] => {
    const share = (rate * size + added / 2) / (size + added);
    return [share, (share * (1 - share)) / (size + added)];
  };
  const [rate, rateVariance] = smooth(seen, Z_95 ** 2);
  const [[hit, hitVariance], [pass, passVariance]] = [smooth(sensitivity, 2), smooth(specificity, 2)];
  if (hit + pass <= 1 || sensitivity.rate + specificity.rate <= 1) return { rate: seen.rate, ci95: [0, 1] };
  const estimate = unbias(rate, hit, pass);
  const centre = estimate + 2 * Z_95 ** 2 * (estimate * hitVariance - (1 - estimate) * passVariance);
  const variance = rateVariance + (1 - estimate) ** 2 * passVariance + estimate ** 2 * hitVariance;
  const margin = (Z_95 * Math.sqrt(variance)) / (hit + pass - 1);
  return {
    rate: clamp(unbias(seen.rate, sensitivity.rate, specificity.rate)),
    ci95: [clamp(centre - margin), clamp(centre + margin)],
  };
}

/** Whole numbers that were measured under the same conditions, in an earlier and a later run. */
export interface Stratum {
  before: readonly number[];
  after: readonly number[];
}

/** By sum, the chance that `size` values drawn at random without replacement add up to it. */
function computeSumChances(values: readonly number[], size: number): number[] {
  // chances[drawn][sum], over the values seen so far.
  let chances: number[][] = [[1]];
  for (const [seen, value] of values.entries()) {
    const next: number[][] = Array.from({ length: size + 1 }, () => []);
    for (const [drawn, row] of chances.entries()) {
      const take = (size - drawn) / (values.length - seen);
      row.forEach((chance, sum) => {
        if (take < 1) addChance(next[drawn], sum, chance * (1 - take));
        if (take > 0) addChance(next[drawn + 1], sum + value, chance * take);
      });
    }
    chances = next;
  }
  return chances[size] ?? [];
}

function addChance(row: number[] | undefined, sum: number, chance: number): void {
  if (row) row[sum] = (row[sum] ?? 0) + chance;
}

/**
 * The exact one-sided permutation test within strata: the chance that the later run's sum would be so high, if each
 * stratum's values were dealt to the two runs at random. For values of 0 and 1 it is Fisher's exact test.
 */
export function computeRiseChance(strata: readonly Stratum[]): number {
  let [chances, observed] = [[1], 0];
  for (const { before, after } of strata) {
    const values = [...before, ...after];
    if (values.every((value) => value === values[0])) continue;
    const draws = computeSumChances(values, after.length);
    const next: number[] = [];
    chances.forEach((chance, sum) => draws.forEach((own, more) => addChance(next, sum + more, chance * own)));
    chances = next;
    observed += addUp(after);
  }
  return Math.min(addUp(chances.slice(observed)), 1);
}
