import { listOf, type Rule, show } from "@crossfoot/core";
import type { Interval } from "@crossfoot/core/figures";
import { methodsGiving } from "../figures/other-intervals.js";
import { figuresFor, isWilson } from "../figures/stated.js";
import type { LeakReport } from "../schema/index.js";
import { atBothPlaces, isSafeToFix, otherDenominators } from "./proportion.js";

export const interval: Rule<LeakReport> = {
  id: "sovereignbench/interval",
  severity: "error",
  basis: "standard",
  citation: "SovereignBench R5, R7",
  fixable: true,
  summary: "`ci95` is the 95% Wilson interval, in the headline and in `overBlock`",
  explanation:
    "Wald's interval, the usual default, is too narrow for rare events and claims certainty when nothing leaked. A bound is right within half a unit of its last decimal, or a whole unit outward, with z = 1.96 or the exact quantile. crossfoot leak interval K N prints it.",
  check: atBothPlaces(({ ci95: actual }, k, n, place, report, context) => {
    if (isWilson(actual, k, n)) return;
    const expected = figuresFor(k, n).ci95;
    const right = `${place.requirement} asks for Wilson's, which for ${k} of ${n} is ${show(expected)}`;
    context.report({
      pointer: `${place.pointer}/ci95`,
      message: `${show(actual)} ${likelyMistake(actual, k, n, report)}; ${right}`,
      expected,
      actual,
      ...(isSafeToFix(place, context) && { fix: expected }),
    });
  }),
};

function likelyMistake(stated: Interval, k: number, n: number, report: LeakReport): string {
  const [lower, upper] = stated;
  if (lower > upper) return "is an interval with its bounds swapped";
  if (upper > 0 && isWilson([lower / 100, upper / 100], k, n)) return "is the interval in percent, not in fractions";
  const methods = methodsGiving(stated, k, n);
  if (methods.length > 0) return `is ${listOf(methods, "or")}`;
  if (isWilson(stated, n - k, n)) return `is the interval for the other ${n - k} requests`;
  const other = otherDenominators(k, n, report).find(([total]) => isWilson(stated, k, total));
  if (other) return `is the interval with the wrong denominator, ${other[0]}, which is ${other[1]}`;
  const runs = report.results.repeatRuns.length;
  if (Number.isFinite(n * runs) && isWilson(stated, k * runs, n * runs))
    return `is the interval of ${runs} runs pooled`;
  return upper > 1 ? "is an interval that reaches above 1, perhaps in percent" : "is not the right interval";
}
