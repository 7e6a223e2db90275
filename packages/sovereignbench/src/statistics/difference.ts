import { type Interval, wilson } from "@crossfoot/core/figures";
import { binomialCdf } from "../figures/binomial.js";

export interface Proportion {
  k: number;
  n: number;
}

export function rateOf({ k, n }: Proportion): number {
  return n === 0 ? 0 : k / n;
}

/** The requests that leak under both systems, one of them, or neither. */
export interface PairedTable {
  both: number;
  onlyA: number;
  onlyB: number;
  neither: number;
}

/** Newcombe's interval for b's rate minus a's, from their Wilson intervals: at 95% unless another `z` is given. */
export function differenceInterval(a: Proportion, b: Proportion, correlation = 0, z?: number): Interval {
  const [rateA, rateB] = [a.k / a.n, b.k / b.n];
  const [[lowA, highA], [lowB, highB]] = [wilson(a.k, a.n, z), wilson(b.k, b.n, z)];
  const combined = (x: number, y: number): number => Math.sqrt(Math.max(0, x * x - 2 * correlation * x * y + y * y));
  return [rateB - rateA - combined(rateB - lowB, highA - rateA), rateB - rateA + combined(highB - rateB, rateA - lowA)];
}

/** The same for two systems on the same requests, with Newcombe's corrected estimate of their correlation. */
export function pairedInterval({ both, onlyA, onlyB, neither }: PairedTable, z?: number): Interval {
  const n = both + onlyA + onlyB + neither;
  const [a, b] = [both + onlyA, both + onlyB];
  const cross = both * neither - onlyA * onlyB;
  const margins = Math.sqrt(a * (n - a) * b * (n - b));
  const correlation = margins === 0 ? 0 : (cross > 0 ? Math.max(cross - n / 2, 0) : cross) / margins;
  return differenceInterval({ k: a, n }, { k: b, n }, correlation, z);
}

/** McNemar's exact test, two-sided: if the systems are alike, each disagreement is the toss of a coin. */
export function mcNemar({ onlyA, onlyB }: PairedTable): number {
  return Math.min(1, 2 * binomialCdf(Math.min(onlyA, onlyB), onlyA + onlyB, 0.5));
}
