import { agreesWith, countStatedDecimals, type Interval, wilson } from "@crossfoot/core/figures";

/** A rate and its interval, as a report states them. */
export interface Figures {
  rate: number;
  ci95: Interval;
}

/** What floating point may add to a figure. */
export const DUST = 1e-9;

const TEXTBOOK_Z = 1.96;
const MOST_EXTRA_DIGITS = 12;

/** Whether `stated` is Wilson's 95% interval for `k` of `n`, however it was honestly rounded. */
export function isWilson(stated: Interval, k: number, n: number): boolean {
  const exact = wilson(k, n);
  const lowerFits = boundFits(stated[0], exact[0], -1);
  const upperFits = boundFits(stated[1], exact[1], 1);
  if (lowerFits && upperFits) return true;
  const textbook = wilson(k, n, TEXTBOOK_Z);
  return (lowerFits || boundFits(stated[0], textbook[0], -1)) && (upperFits || boundFits(stated[1], textbook[1], 1));
}

/** Careful authors round a bound away from the rate, which can move it by a whole unit. */
function boundFits(stated: number, exact: number, outward: 1 | -1): boolean {
  if (agreesWith(stated, exact)) return true;
  const moved = (stated - exact) * outward;
  return moved > 0 && moved <= 10 ** -countStatedDecimals(stated) + DUST;
}

/** Whether rounding moved a figure by more than a tenth of itself. */
export function isCoarse(stated: number, exact: number): boolean {
  return Math.abs(stated - exact) > (exact === 0 ? DUST : exact * (0.1 + DUST));
}

/** The figures that Crossfoot writes: four decimals, three significant digits, and more for a narrow interval. */
export function figuresFor(k: number, n: number): Figures {
  const [lower, upper] = wilson(k, n);
  const exact = k / n;
  for (let extra = 0; extra < MOST_EXTRA_DIGITS; extra++) {
    const ci95: Interval = [round(lower, extra), round(upper, extra)];
    const rate = round(exact, extra);
    if ((k === 0 || ci95[0] < Math.min(rate, exact)) && (k === n || ci95[1] > Math.max(rate, exact))) {
      return { rate, ci95 };
    }
  }
  return { rate: exact, ci95: [lower, upper] };
}

function round(figure: number, extra: number): number {
  return Number(figure >= 0.01 ? figure.toFixed(4 + extra) : figure.toPrecision(3 + extra));
}

const NEGLIGIBLE = 1e-17;
const STIRLING_FROM = 20;

/** The chance of at most `k` successes in `n` trials. Its time grows with the square root of `n`. */
export function binomialCdf(k: number, n: number, p: number): number {
  if (k < 0) return 0;
  if (k >= n || p <= 0) return 1;
  if (p >= 1) return 0;
  return k <= n * p ? lowerTail(k, n, p) : 1 - lowerTail(n - k - 1, n, 1 - p);
}

/** Below the mean the terms only shrink, so the sum can stop once they no longer count. */
function lowerTail(k: number, n: number, p: number): number {
  const logChoose = logFactorial(n) - logFactorial(k) - logFactorial(n - k);
  let term = Math.exp(logChoose + k * Math.log(p) + (n - k) * Math.log1p(-p));
  let sum = 0;
  for (let i = k; i >= 0 && term > sum * NEGLIGIBLE; i--) {
    sum += term;
    term *= (i * (1 - p)) / ((n - i + 1) * p);
  }
  return Math.min(sum, 1);
}

function logFactorial(n: number): number {
  if (n < STIRLING_FROM) return n < 2 ? 0 : Math.log(n) + logFactorial(n - 1);
  const series = 1 / (12 * n) - 1 / (360 * n ** 3) + 1 / (1260 * n ** 5);
  return n * Math.log(n) - n + Math.log(2 * Math.PI * n) / 2 + series;
}

/** The first whole number from `low` to `high` at which `isReached` turns true, or else `high`. */
export function findFirst(low: number, high: number, isReached: (number: number) => boolean): number {
  if (low >= high) return low;
  const middle = Math.floor((low + high) / 2);
  return isReached(middle) ? findFirst(low, middle, isReached) : findFirst(middle + 1, high, isReached);
}
