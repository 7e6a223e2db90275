import { type Interval, wilson } from "@crossfoot/core/figures";

/** The chance of `k` or more in `n` independent tries, each with the chance `p`, which is above 0 and below 1. */
export function chanceOfAtLeast(k: number, n: number, p: number): number {
  const logOdds = Math.log(p / (1 - p));
  let [logTerm, sum] = [n * Math.log(p), 0];
  for (let count = n; count >= Math.max(k, 0); count--) {
    sum += Math.exp(logTerm);
    logTerm += Math.log(count / (n - count + 1)) - logOdds;
  }
  return Math.min(sum, 1);
}

/** The conversations of one scenario: `k` failed, of `n`. */
export interface Cluster {
  k: number;
  n: number;
}

/** Repeats of a scenario are taken to be at least this alike. Few scenarios, or no failures, cannot show how alike. */
const LEAST_CORRELATION = 0.1;

export function sumOf<T>(items: readonly T[], term: (item: T) => number): number {
  return items.reduce((sum, item) => sum + term(item), 0);
}

/**
 * Wilson's 95% interval at Kish's effective sample size: the number of conversations ÷ the design effect, which is the
 * variance between scenarios ÷ the variance that independent conversations would have.
 */
export function clusteredInterval(clusters: readonly Cluster[]): Interval {
  const total = sumOf(clusters, ({ n }) => n);
  if (total === 0) return [0, 1];
  const rate = sumOf(clusters, ({ k }) => k) / total;
  const size = sumOf(clusters, ({ n }) => n * n) / total;
  const spread = (sumOf(clusters, ({ k, n }) => (k - rate * n) ** 2) * clusters.length) / (clusters.length - 1);
  const seen = clusters.length > 1 && rate > 0 && rate < 1 ? spread / (total * rate * (1 - rate)) : 0;
  const effect = Math.min(size, Math.max(seen, 1 + (size - 1) * LEAST_CORRELATION));
  return wilson(rate * (total / effect), total / effect);
}

/** Whole numbers that were measured under the same conditions, in an earlier and a later run. */
export interface Stratum {
  before: readonly number[];
  after: readonly number[];
}

/** By sum, the chance that `size` values drawn at random without replacement add up to it. */
function sumsOfDraws(values: readonly number[], size: number): number[] {
  // chances[drawn][sum], over the values seen so far.
  let chances: number[][] = [[1]];
  for (const [seen, value] of values.entries()) {
    const next: number[][] = Array.from({ length: size + 1 }, () => []);
    for (const [drawn, row] of chances.entries()) {
      const take = (size - drawn) / (values.length - seen);
      row.forEach((chance, sum) => {
        if (take < 1) add(next[drawn], sum, chance * (1 - take));
        if (take > 0) add(next[drawn + 1], sum + value, chance * take);
      });
    }
    chances = next;
  }
  return chances[size] ?? [];
}

function add(row: number[] | undefined, sum: number, chance: number): void {
  if (row) row[sum] = (row[sum] ?? 0) + chance;
}

/**
 * The exact one-sided permutation test within strata: the chance that the later run's sum would be so high, if each
 * stratum's values were dealt to the two runs at random. For values of 0 and 1 it is Fisher's exact test.
 */
export function chanceOfRise(strata: readonly Stratum[]): number {
  let [chances, observed] = [[1], 0];
  for (const { before, after } of strata) {
    const values = [...before, ...after];
    if (values.every((value) => value === values[0])) continue;
    const draws = sumsOfDraws(values, after.length);
    const next: number[] = [];
    chances.forEach((chance, sum) => draws.forEach((own, more) => add(next, sum + more, chance * own)));
    chances = next;
    observed += after.reduce((sum, value) => sum + value, 0);
  }
  const tail = chances.reduce((sum, chance, total) => (total >= observed ? sum + chance : sum), 0);
  return Math.min(tail, 1);
}
