import { isObject, type Remark, type Rule } from "@crossfoot/core";
import { countStatedDecimals } from "@crossfoot/core/figures";
import { tidy, sumWeights, WEIGHT_TOLERANCE } from "../formulas.js";
import { CATEGORIES, listStrayCategories } from "../categories.js";
import type { FidelityResult } from "../schema/index.js";

const FEWEST_ROUNDED_DECIMALS = 3;
const MOST_SHOWN = 8;

interface Shortfall {
  weights: number[];
  total: number;
  /** Whether rounding explains it. */
  rounded: boolean;
}

/**
 * Counts the weights under extra keys too: a misspelt key has its own finding, and an extension may carry weight.
 * They are taken in the standard's order, so that the finding does not depend on the order of the record's keys.
 */
function findShortfall(result: FidelityResult): Shortfall | undefined {
  const standard: unknown[] = CATEGORIES.map(({ key }) => result.categories[key]);
  const extra = listStrayCategories(result).map(([, value]) => value);
  const weights = [...standard, ...extra].flatMap((value) =>
    isObject(value) && typeof value.weight === "number" ? [value.weight] : [],
  );
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  if (weights.length === 0 || isOne(total)) return undefined;
  const halfUnit = (weight: number): number =>
    0.5 * 10 ** -Math.max(FEWEST_ROUNDED_DECIMALS, countStatedDecimals(weight));
  const slack = weights.reduce((sum, weight) => sum + (weight === 0 ? 0 : halfUnit(weight)), 1e-9);
  return { weights, total: tidy(total), rounded: Math.abs(total - 1) <= slack };
}

function isOne(total: number): boolean {
  return Math.abs(total - 1) <= WEIGHT_TOLERANCE + 1e-12;
}

function describeShortfall({ weights, total }: Shortfall, advice: string): Remark {
  const terms = weights.length > 1 && weights.length <= MOST_SHOWN ? ` (${weights.join(" + ")})` : "";
  const message = `the weights sum to ${total}${terms}, not 1; ${advice}`;
  return { pointer: "/categories", message, expected: 1, actual: total };
}

function guessMistake({ weights, total }: Shortfall): string {
  if (weights.length === 1) return "a lone category has the weight 1";
  if (Math.abs(total - 1) <= 0.005 * weights.length) return "if they are rounded, give more decimals";
  if (total === 0 || total > 1) return "each is a category's share of the whole";
  return `if a category was left out, divide the others' weights by ${total}`;
}

export const weightSum: Rule<FidelityResult> = {
  id: "fidelity/weight-sum",
  severity: "error",
  basis: "standard",
  citation: "Relational Fidelity §4.1, §8",
  summary: "The categories' weights sum to 1, within 0.000001",
  explanation:
    "The overall class rests on Σ score × weight, which is on the scores' scale only if the weights make 1. When a category is not evaluated, share its weight among the others. Weights are a declaration, so --fix leaves them alone.",
  check(result, context) {
    if (result.specVersion !== "0.2.0" || isOne(sumWeights(result))) return;
    const shortfall = findShortfall(result);
    if (shortfall && !shortfall.rounded) context.report(describeShortfall(shortfall, guessMistake(shortfall)));
  },
};

export const weightRounding: Rule<FidelityResult> = {
  id: "fidelity/weight-rounding",
  severity: "warning",
  basis: "arithmetic",
  citation: "Relational Fidelity §4.1, §8",
  summary: "Rounded weights still sum to 1",
  explanation:
    "Rounding to three or more decimals explains the gap, as with 0.333 three times. A stricter reader would refuse the record, so give more decimals or let one weight take up the rest.",
  check(result, context) {
    if (result.specVersion !== "0.2.0" || isOne(sumWeights(result))) return;
    const shortfall = findShortfall(result);
    if (shortfall?.rounded)
      context.report(describeShortfall(shortfall, "rounding explains it, so let one weight take the rest"));
  },
};

export const earlyWeights: Rule<FidelityResult> = {
  id: "fidelity/early-weights",
  severity: "warning",
  basis: "judgement",
  citation: "Relational Fidelity §8",
  summary: "Weights in a 0.1.0 record sum to 1 as well",
  explanation:
    'Weights came with 0.2.0, so in a 0.1.0 record they are an extension that no rule binds. But the 0.2.0 text still shows specVersion as "0.1.0", and a record that follows it is meant as 0.2.0.',
  check(result, context) {
    if (result.specVersion !== "0.1.0" || !("weight" in result.categories.generativeFidelity)) return;
    const shortfall = findShortfall(result);
    if (shortfall && !shortfall.rounded) {
      context.report(describeShortfall(shortfall, "0.1.0 has no weights, but under 0.2.0 this is an error"));
    }
  },
};
