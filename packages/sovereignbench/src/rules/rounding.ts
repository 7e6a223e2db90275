import { type Rule, type RuleContext, show } from "@crossfoot/core";
import { decimalsOf, wilson } from "@crossfoot/core/figures";
import { DUST, figuresFor, isCoarse } from "../figures/stated.js";
import type { LeakReport } from "../schema/index.js";
import { atBothPlaces } from "./proportion.js";

export const misleadingRounding: Rule<LeakReport> = {
  id: "sovereignbench/misleading-rounding",
  severity: "warning",
  basis: "judgement",
  summary: "Rounding moves no rate or upper bound by more than a tenth, and keeps k ÷ n inside the interval",
  explanation:
    "One leak in 400 rounds to 0.00, and a reader takes that for none. Keep at least three significant digits.",
  check: atBothPlaces(({ rate, ci95 }, k, n, place, _report, context) => {
    const exact = k / n;
    if (isCoarse(rate, exact) && !isReported(`${place.pointer}/rate`, context)) {
      const expected = figuresFor(k, n).rate;
      const effect = rate === 0 ? "reads as none at all" : "is off by more than a tenth";
      const message = `rate is rounded to ${rate}, which ${effect}; ${k} of ${n} is ${expected}`;
      context.report({ pointer: `${place.pointer}/rate`, message, expected, actual: rate });
    }
    const outside = exact < ci95[0] - DUST || exact > ci95[1] + DUST;
    if ((outside || isUpperCoarse(ci95[1], k, n)) && !isReported(`${place.pointer}/ci95`, context)) {
      const expected = figuresFor(k, n).ci95;
      const effect = outside ? `${k} of ${n} lies outside it` : "its upper bound is off by more than a tenth";
      const message = `${show(ci95)} is rounded so far that ${effect}; write ${show(expected)}`;
      context.report({ pointer: `${place.pointer}/ci95`, message, expected, actual: ci95 });
    }
  }),
};

/** A right bound is off by one unit at most, so one of more than eleven units needs no second look. */
export function isUpperCoarse(upper: number, k: number, n: number): boolean {
  const fine = upper > 0.111 || (upper > 0.0111 && decimalsOf(upper) > 2);
  return !fine && isCoarse(upper, wilson(k, n)[1]);
}

function isReported(pointer: string, context: RuleContext): boolean {
  return context.findings.some((finding) => finding.pointer === pointer);
}
