import { agreesWith, decimalsOf, type Interval, wilson } from "@crossfoot/core/figures";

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
  return moved > 0 && moved <= 10 ** -decimalsOf(stated) + DUST;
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
