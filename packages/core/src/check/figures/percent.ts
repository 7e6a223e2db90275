import { grouped } from "../wording.js";
import { wilson } from "./wilson.js";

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
  return `${grouped(k)} of ${grouped(n)}, ${percent(k / n)} (95% interval ${percent(lower)} to ${percent(upper)})`;
}
