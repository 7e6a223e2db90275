import type { Rule } from "@crossfoot/core";
import { agreesWith } from "@crossfoot/core/figures";
import { figuresFor } from "../figures/stated.js";
import type { LeakReport } from "../schema/index.js";
import { atBothPlaces, isSafeToFix, otherDenominators } from "./proportion.js";

export const rate: Rule<LeakReport> = {
  id: "sovereignbench/rate",
  severity: "error",
  basis: "standard",
  citation: "SovereignBench R2, R7",
  fixable: true,
  summary: "`rate` is k ÷ n, in the headline and in `overBlock`",
  explanation:
    "A rate is a fraction of the requests that could have leaked, or of the benign ones. It is right within half a unit of its last decimal, counting at least two decimals.",
  check: atBothPlaces(({ rate: actual }, k, n, place, report, context) => {
    if (agreesWith(actual, k / n)) return;
    const expected = figuresFor(k, n).rate;
    context.report({
      pointer: `${place.pointer}/rate`,
      message: `rate is ${actual}, but ${k} of ${n} is ${expected}${likelyMistake(actual, k, n, report)}`,
      expected,
      actual,
      ...(isSafeToFix(place, context) && { fix: expected }),
    });
  }),
};

function likelyMistake(stated: number, k: number, n: number, report: LeakReport): string {
  if (k > 0 && agreesWith(stated / 100, k / n) && stated > k / n)
    return "; it is written as a percentage, not a fraction";
  if (agreesWith(stated, 1 - k / n)) return `; it is the share of the other ${n - k} requests`;
  const other = stated > 0 && otherDenominators(k, n, report).find(([total]) => agreesWith(stated, k / total));
  if (other) return `; it has the wrong denominator, ${other[0]}, which is ${other[1]}`;
  return stated > 1 ? "; a rate is a fraction of at most 1, not a percentage" : "";
}
