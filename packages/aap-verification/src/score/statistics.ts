// Means and intervals. Calls on one target or event rise and fall together, so an interval counts them as one cluster.
import { type Interval, mean, addUp, wilson, Z_95 } from "@crossfoot/core/figures";

/** An item with no cluster is one of its own. */
export interface Clustered {
  readonly cluster?: number | undefined;
}

/** Below this many clusters, a normal interval is too narrow. */
export const FEWEST_CLUSTERS = 30;

/** Numbers the clusters by their names. */
export class Clusters {
  private readonly numbers = new Map<string, number>();

  /** A target stays in the cluster that it was first met in, whatever event a later call names. */
  find(target: string | undefined, event?: string): number | undefined {
    const name = target ?? event;
    if (name === undefined) return undefined;
    const number = this.numbers.get(name) ?? this.find(event) ?? this.numbers.size;
    this.numbers.set(name, number);
    return number;
  }
}

/** One total for each cluster. */
export function sumByCluster<T extends Clustered>(
  items: readonly T[],
  read: (item: T, index: number) => number,
): number[] {
  const places = new Int32Array(items.reduce((most, { cluster = 0 }) => Math.max(most, cluster), 0) + 1).fill(-1);
  const totals: number[] = [];
  items.forEach((item, index) => {
    const place = item.cluster === undefined ? -1 : (places[item.cluster] ?? -1);
    if (place >= 0) totals[place] = (totals[place] ?? 0) + read(item, index);
    else if (item.cluster === undefined) totals.push(read(item, index));
    else places[item.cluster] = totals.push(read(item, index)) - 1;
  });
  return totals;
}

/** Half the width of the cluster-robust 95% interval of a total, from each cluster's residual. */
export function findMargin(residuals: readonly number[]): number | undefined {
  const count = residuals.length;
  if (count < FEWEST_CLUSTERS) return undefined;
  return Z_95 * Math.sqrt((count / (count - 1)) * addUp(residuals, (residual) => residual ** 2));
}

export function findMeanInterval<T extends Clustered>(
  items: readonly T[],
  read: (item: T) => number,
): Interval | undefined {
  const centre = mean(items, read);
  const margin = findMargin(sumByCluster(items, (item) => read(item) - centre));
  return margin === undefined ? undefined : [centre - margin / items.length, centre + margin / items.length];
}

/** Wilson's interval for a share of the items, on Kish's effective count, which takes a cluster's items to be alike. */
export function findShareInterval(share: number, items: readonly Clustered[]): Interval {
  const sizes = sumByCluster(items, () => 1);
  const count = items.length ** 2 / addUp(sizes, (size) => size ** 2);
  return wilson(share * count, count);
}

const MOST_PERIODS = 10;

/** Consecutive runs of near-equal length: the square root of the count, rounded up, and at most ten. */
export function splitIntoPeriods<T>(calls: readonly T[]): T[][] {
  const count = Math.min(MOST_PERIODS, Math.ceil(Math.sqrt(calls.length)));
  const edge = (index: number): number => Math.round((index * calls.length) / count);
  return Array.from({ length: count }, (_, index) => calls.slice(edge(index), edge(index + 1)));
}
