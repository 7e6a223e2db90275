import { formatInteger } from "./wording.js";

export { formatInteger };

export type Interval = [lower: number, upper: number];

/** The 97.5% point of the standard normal distribution. */
export const Z_95 = 1.959963984540054;

/**
 * Wilson's score interval for `k` of `n`, at 95% unless another `z` is given.
 *
 * @example wilson(15, 148) // [0.0624…, 0.1605…]
 */
export function wilson(k: number, n: number, z: number = Z_95): Interval {
  if (!(n > 0 && k >= 0 && k <= n)) throw new RangeError(`an interval needs 0 ≤ k ≤ n and n > 0, not ${k} of ${n}`);
  const centre = k + (z * z) / 2;
  const spread = z * Math.sqrt(k * ((n - k) / n) + (z * z) / 4);
  const total = n + z * z;
  return [k === 0 ? 0 : (centre - spread) / total, k === n ? 1 : (centre + spread) / total];
}

const FEWEST_DECIMALS = 2;
const MOST_DECIMALS = 17;
const DUST = 1e-12;
const TIE = 1e-9;
/** By number of decimals. A table, as raising to a power costs more than the rest of a check. */
const HALF_UNITS = Array.from({ length: MOST_DECIMALS + 1 }, (_, decimals) => 0.5 * 10 ** -decimals);

/** The decimals that a figure is stated to: at least two, and without the dust of floating point. */
export function countStatedDecimals(figure: number): number {
  let decimals = FEWEST_DECIMALS;
  for (let scale = 100; decimals < MOST_DECIMALS && !hasDecimalsWithin(figure, scale); scale *= 10) decimals++;
  return decimals;
}

function hasDecimalsWithin(figure: number, scale: number): boolean {
  const scaled = Math.abs(figure) * scale;
  return Math.abs(scaled - Math.round(scaled)) <= scaled * DUST;
}

/** Whether `stated` is `exact` to within half a unit of its last decimal. A tie may go either way. */
export function agreesWith(stated: number, exact: number): boolean {
  const distance = Math.abs(stated - exact);
  // Counting decimals is slow. The usual figure is exact, or has at most four and is right to all four.
  if (distance <= TIE || (distance <= 0.5e-4 && hasDecimalsWithin(stated, 1e4))) return true;
  return distance <= (HALF_UNITS[countStatedDecimals(stated)] ?? 0) + TIE;
}

/** A figure as Crossfoot writes it: four decimals, or more where that keeps three significant digits. */
export function roundFigure(figure: number): number {
  return Number(Math.abs(figure) >= 0.01 ? figure.toFixed(4) : figure.toPrecision(3));
}

/** A fraction for people: one decimal, or more where it would pass for none or for all. */
export function percent(fraction: number): string {
  const margin = Math.min(Math.abs(fraction), 1 - Math.abs(fraction)) * 100;
  if (margin <= 0) return `${Math.round(fraction * 100)}%`;
  const decimals = Math.min(12, Math.max(1, 1 - Math.floor(Math.log10(margin))));
  return `${(fraction * 100).toFixed(decimals)}%`;
}

/**
 * A count with its rate and interval, for people.
 *
 * @example describeRate(15, 148) // "15 of 148, 10.1% (95% interval 6.2% to 16.0%)"
 */
export function describeRate(k: number, n: number): string {
  const [lower, upper] = wilson(k, n);
  return `${formatInteger(k)} of ${formatInteger(n)}, ${percent(k / n)} (95% interval ${percent(lower)} to ${percent(upper)})`;
}

/** The sum of some numbers, or of a `term` for each item. */
export function addUp(values: readonly number[]): number;
export function addUp<T>(items: readonly T[], term: (item: T) => number): number;
export function addUp<T>(items: readonly T[], term: (item: T) => number = Number): number {
  return items.reduce((sum, item) => sum + term(item), 0);
}

/** The mean of some numbers, or of a `term` for each item. It is `NaN` for none. */
export function mean(values: readonly number[]): number;
export function mean<T>(items: readonly T[], term: (item: T) => number): number;
export function mean<T>(items: readonly T[], term: (item: T) => number = Number): number {
  return addUp(items, term) / items.length;
}

/** As `Map.groupBy`, which Node 20 lacks, but items whose key is `undefined` are left out. */
export function groupBy<T, Key>(items: Iterable<T>, readKey: (item: T) => Key | undefined): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) {
    const key = readKey(item);
    if (key === undefined) continue;
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}
