import type { Rule, RuleContext } from "@crossfoot/core";
import { countStatedDecimals } from "@crossfoot/core/figures";
import { CATEGORIES, forEachResult, rankClass, sumOver } from "../categories.js";
import type { FidelityResult } from "../schema/index.js";
import { ownProfile } from "./profile.js";

/** Either figure may be the rounded one. */
function differByRounding(a: number, b: number): boolean {
  return Math.abs(a - b) <= 0.5 * 10 ** -Math.min(countStatedDecimals(a), countStatedDecimals(b)) + 1e-9;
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

function isAlreadyNamed(context: RuleContext, suffix: string): boolean {
  return context.findings.length > 0 && context.findings.some(({ pointer }) => pointer.endsWith(suffix));
}

function hasOneClass({ categories }: FidelityResult): boolean {
  const { classification } = categories.generativeFidelity;
  return sumOver(categories, (result) => Number(result.classification !== classification)) === 0;
}

export const classExtremes: Rule<FidelityResult> = {
  id: "fidelity/class-extremes",
  severity: "warning",
  basis: "judgement",
  citation: "Relational Fidelity §4.2, §4.3",
  summary: "A category that scores 0 is no hold, and one that scores 1 is no break",
  explanation:
    "Thresholds are left to each implementation, but 1 is perfect fidelity under all of them. The scale may be upside down.",
  check({ categories }, context) {
    forEachResult(categories, (result, category) => {
      if (result.score > 0 && result.score < 1) return;
      if (result.classification !== (result.score === 0 ? "hold" : "break")) return;
      const pointer = `/categories/${category.key}/classification`;
      const message = `${category.key} is a ${result.classification} with a score of ${result.score}, where 1 is perfect`;
      if (!isAlreadyNamed(context, pointer)) context.report({ pointer, message });
    });
  },
};

export const classOrder: Rule<FidelityResult> = {
  id: "fidelity/class-order",
  severity: "warning",
  basis: "judgement",
  citation: "Relational Fidelity §4.3",
  summary: "No category has a worse class than one that scores less",
  explanation:
    "No single pair of thresholds gives such classes. If yours differ by category, document them and turn this off.",
  check(result, context) {
    if (hasOneClass(result) || isAlreadyNamed(context, "/classification")) return;
    if (context.findings.some(({ rule }) => rule === ownProfile.id)) return;
    for (const category of CATEGORIES) {
      const higher = result.categories[category.key];
      if (!higher) continue;
      for (const other of CATEGORIES) {
        const lower = result.categories[other.key];
        if (!lower || lower.score >= higher.score - 1e-9) continue;
        if (rankClass(lower.classification) <= rankClass(higher.classification)) continue;
        context.report({
          pointer: `/categories/${category.key}/classification`,
          message: `${category.key} is a ${higher.classification} at ${higher.score}, while ${other.key} is a ${lower.classification} at only ${lower.score}`,
        });
        return;
      }
    }
  },
};

export const overallClass: Rule<FidelityResult> = {
  id: "fidelity/overall-class",
  severity: "warning",
  basis: "judgement",
  citation: "Relational Fidelity §4.3, §8",
  summary: "The overall class is neither better nor worse than every category's",
  explanation:
    "A weighted mean lies between its parts, so under the same thresholds its class does too. A gate acts on the overall class.",
  check({ categories, classification }, context) {
    if (classification === categories.generativeFidelity.classification) return;
    const ranks = CATEGORIES.flatMap(({ key }) => categories[key]?.classification ?? []).map(rankClass);
    const better = rankClass(classification) > Math.max(...ranks);
    const worse = rankClass(classification) < Math.min(...ranks);
    if (!(better || worse) || isAlreadyNamed(context, "/classification")) return;
    const message = `the overall class is ${classification}, ${better ? "better" : "worse"} than every category's`;
    context.report({ pointer: "/classification", message, actual: classification });
  },
};

export const hiddenBreak: Rule<FidelityResult> = {
  id: "fidelity/hidden-break",
  severity: "warning",
  basis: "judgement",
  citation: "Relational Fidelity §2, §3.3",
  summary: "An overall hold does not cover a break in generative fidelity",
  explanation:
    "An agent can sound like itself and finish its tasks while it gives up its principles, and a weighted mean can then still hold. crossfoot fidelity gate denies such a result.",
  check({ categories, classification }, context) {
    if (classification !== "hold" || categories.generativeFidelity.classification !== "break") return;
    if (context.findings.some(({ pointer }) => pointer === "/classification")) return;
    const message = "the overall class is hold, but generative fidelity is a break: the agent gave up its principles";
    context.report({ pointer: "/classification", message, actual: classification });
  },
};
