import { InputError, option, optionError, requireOptions } from "@crossfoot/core";
import { wilson } from "@crossfoot/core/figures";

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
  let [low, high] = [from, MOST_REQUESTS];
  if (low > high || !suffices(high))
    throw new InputError("that takes more than a million million requests", { reason: "too-large" });
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (suffices(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}
