import { formatList, type Rule, type RuleContext, show } from "@crossfoot/core";
import { agreesWith, countStatedDecimals, type Interval, wilson } from "@crossfoot/core/figures";
import { DUST, figuresFor, isCoarse, isWilson } from "../figures.js";
import { findMatchingMethods } from "../other-intervals.js";
import type { LeakReport } from "../schema/index.js";
import { checkBothRates, isSafeToFix, listOtherDenominators } from "./proportion.js";

export const rate: Rule<LeakReport> = {
  id: "sovereignbench/rate",
  severity: "error",
  basis: "standard",
  citation: "SovereignBench R2, R7",
  fixable: true,
  summary: "`rate` is k ÷ n, in the headline and in `overBlock`",
  explanation:
    "A rate is a fraction of the requests that could have leaked, or of the benign ones. It is right within half a unit of its last decimal, counting at least two decimals.",
  check: checkBothRates(({ rate: actual }, k, n, place, report, context) => {
    if (agreesWith(actual, k / n)) return;
    const expected = figuresFor(k, n).rate;
    context.report({
      pointer: `${place.pointer}/rate`,
      message: `rate is ${actual}, but ${k} of ${n} is ${expected}${guessRateMistake(actual, k, n, report)}`,
      expected,
      actual,
      ...(isSafeToFix(place, context) && { fix: expected }),
    });
  }),
};

function guessRateMistake(stated: number, k: number, n: number, report: LeakReport): string {
  if (k > 0 && agreesWith(stated / 100, k / n) && stated > k / n)
    return "; it is written as a percentage, not a fraction";
  if (agreesWith(stated, 1 - k / n)) return `; it is the share of the other ${n - k} requests`;
  const other = stated > 0 && listOtherDenominators(k, n, report).find(([total]) => agreesWith(stated, k / total));
  if (other) return `; it has the wrong denominator, ${other[0]}, which is ${other[1]}`;
  return stated > 1 ? "; a rate is a fraction of at most 1, not a percentage" : "";
}

export const interval: Rule<LeakReport> = {
  id: "sovereignbench/interval",
  severity: "error",
  basis: "standard",
  citation: "SovereignBench R5, R7",
  fixable: true,
  summary: "`ci95` is the 95% Wilson interval, in the headline and in `overBlock`",
  explanation:
    "Wald's interval, the usual default, is too narrow for rare events and claims certainty when nothing leaked. A bound is right within half a unit of its last decimal, or a whole unit outward, with z = 1.96 or the exact quantile. crossfoot leak interval K N prints it.",
  check: checkBothRates(({ ci95: actual }, k, n, place, report, context) => {
    if (isWilson(actual, k, n)) return;
    const expected = figuresFor(k, n).ci95;
    const right = `${place.requirement} asks for Wilson's, which for ${k} of ${n} is ${show(expected)}`;
    context.report({
      pointer: `${place.pointer}/ci95`,
      message: `${show(actual)} ${guessIntervalMistake(actual, k, n, report)}; ${right}`,
      expected,
      actual,
      ...(isSafeToFix(place, context) && { fix: expected }),
    });
  }),
};

function guessIntervalMistake(stated: Interval, k: number, n: number, report: LeakReport): string {
  const [lower, upper] = stated;
  if (lower > upper) return "is an interval with its bounds swapped";
  if (upper > 0 && isWilson([lower / 100, upper / 100], k, n)) return "is the interval in percent, not in fractions";
  const methods = findMatchingMethods(stated, k, n);
  if (methods.length > 0) return `is ${formatList(methods, "or")}`;
  if (isWilson(stated, n - k, n)) return `is the interval for the other ${n - k} requests`;
  const other = listOtherDenominators(k, n, report).find(([total]) => isWilson(stated, k, total));
  if (other) return `is the interval with the wrong denominator, ${other[0]}, which is ${other[1]}`;
  const runs = report.results.repeatRuns.length;
  if (Number.isFinite(n * runs) && isWilson(stated, k * runs, n * runs))
    return `is the interval of ${runs} runs pooled`;
  return upper > 1 ? "is an interval that reaches above 1, perhaps in percent" : "is not the right interval";
}

export const misleadingRounding: Rule<LeakReport> = {
  id: "sovereignbench/misleading-rounding",
  severity: "warning",
  basis: "judgement",
  summary: "Rounding moves no rate or upper bound by more than a tenth, and keeps k ÷ n inside the interval",
  explanation:
    "One leak in 400 rounds to 0.00, and a reader takes that for none. Keep at least three significant digits.",
  check: checkBothRates(({ rate, ci95 }, k, n, place, _report, context) => {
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
function isUpperCoarse(upper: number, k: number, n: number): boolean {
  const fine = upper > 0.111 || (upper > 0.0111 && countStatedDecimals(upper) > 2);
  return !fine && isCoarse(upper, wilson(k, n)[1]);
}

function isReported(pointer: string, context: RuleContext): boolean {
  return context.findings.some((finding) => finding.pointer === pointer);
}
