import type { Rule } from "@crossfoot/core";
import { decimalsOf } from "@crossfoot/core/figures";
import { forEachResult } from "../categories.js";
import type { FidelityResult } from "../schema/index.js";

/** Either figure may be the rounded one. */
function differByRounding(a: number, b: number): boolean {
  return Math.abs(a - b) <= 0.5 * 10 ** -Math.min(decimalsOf(a), decimalsOf(b)) + 1e-9;
}

export const scoreRange: Rule<FidelityResult> = {
  id: "fidelity/score-range",
  severity: "warning",
  basis: "judgement",
  summary: "A category's score lies within the range of its indicators' scores",
  explanation:
    "The standard leaves the roll-up open, but no mean, median or minimum can leave that range. The score may be stale, or rest on something that the record does not show.",
  check({ categories }, context) {
    forEachResult(categories, (result, category) => {
      if (result.indicators.length === 0) return;
      let lowest = 1;
      let highest = 0;
      for (const { score } of result.indicators) {
        if (score < lowest) lowest = score;
        if (score > highest) highest = score;
      }
      const { score } = result;
      if (score >= lowest && score <= highest) return;
      const [nearest, side] = score > highest ? [highest, "above its best"] : [lowest, "below its worst"];
      const pointer = `/categories/${category.key}/score`;
      if (differByRounding(score, nearest) || context.findings.some((found) => found.pointer === pointer)) return;
      const message = `${category.key} scores ${score}, ${side} indicator's ${nearest}`;
      context.report({ pointer, message, actual: score });
    });
  },
};
