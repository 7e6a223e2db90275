import type { Call } from "./method.js";

/** A confidence from 0 to 1, and how far it came true, from 0 to 1. */
export interface Forecast {
  readonly confidence: number;
  readonly credit: number;
}

export const NO_CONCLUSIVE_CALL = { missing: "a verification that is not inconclusive" };

export function conclusive<C extends Pick<Call, "credit">>(calls: readonly C[]): (C & { credit: number })[] {
  return calls.filter((call): call is C & { credit: number } => call.credit !== undefined);
}

export function meanOf<T>(items: readonly T[], valueOf: (item: T) => number): number {
  return items.reduce((sum, item) => sum + valueOf(item), 0) / items.length;
}

/** The mean squared gap between confidence and credit: 0 is perfect, and a constant 0.5 gives 0.25. */
export function brierScore(forecasts: readonly Forecast[]): number {
  return meanOf(forecasts, ({ confidence, credit }) => (confidence - credit) ** 2);
}

const MOST_PERIODS = 10;

/** Consecutive runs of near-equal length: the square root of the count, rounded up, and at most ten. */
export function periodsOf<T>(calls: readonly T[]): T[][] {
  const count = Math.min(MOST_PERIODS, Math.ceil(Math.sqrt(calls.length)));
  const edge = (index: number): number => Math.round((index * calls.length) / count);
  return Array.from({ length: count }, (_, index) => calls.slice(edge(index), edge(index + 1)));
}
