import { type Interval, wilson } from "@crossfoot/core/figures";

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
