// Where a result departs from what a profile makes of its scores.
import { type Remark, show } from "@crossfoot/core";
import { agreesWith, roundFigure } from "@crossfoot/core/figures";
import { tidy } from "../aggregate.js";
import { CATEGORIES, resultIn } from "../categories.js";
import type { FidelityResult, Profile } from "../schema/index.js";
import { categoryScore, classify, overallOf, passMarkOf, reaches, rollUpOf, weightOf } from "./formulas.js";

const MOST_PASS_FLAGS = 20;

function under(profile: Profile): string {
  return `under the profile ${show(profile.name)}`;
}

export function wrongClasses(result: FidelityResult, profile: Profile): Remark[] {
  const remarks: Remark[] = [];
  const limits = (): string => `hold from ${profile.thresholds.hold}, bend from ${profile.thresholds.bend}`;
  for (const category of CATEGORIES) {
    const stated = resultIn(result.categories, category);
    const expected = stated && classify(stated.score, profile);
    if (!stated || stated.classification === expected) continue;
    remarks.push({
      pointer: `/categories/${category.key}/classification`,
      message: `${category.key} is called a ${stated.classification}, but ${under(profile)} ${stated.score} is a ${String(expected)} (${limits()})`,
      expected,
      actual: stated.classification,
    });
  }
  const { aggregate, classification: expected, loweredBy } = overallOf(result.categories, profile);
  if (result.classification === expected) return remarks;
  const why = loweredBy
    ? `${loweredBy.title} keeps it from being better`
    : `the aggregate is ${tidy(aggregate)} (${limits()})`;
  const message = `the overall class is ${result.classification}, but ${under(profile)} it is ${expected}: ${why}`;
  return [...remarks, { pointer: "/classification", message, expected, actual: result.classification }];
}

export function wrongScores({ categories }: FidelityResult, profile: Profile): Remark[] {
  return CATEGORIES.flatMap((category) => {
    const stated = resultIn(categories, category);
    if (!stated || stated.indicators.length === 0) return [];
    const exact = categoryScore(category, stated.indicators, profile);
    if (agreesWith(stated.score, exact)) return [];
    const expected = roundFigure(exact);
    const message = `${category.key} scores ${stated.score}, but ${under(profile)} it is the ${rollUpOf(category, profile)} of its indicators, ${expected}`;
    return { pointer: `/categories/${category.key}/score`, message, expected, actual: stated.score };
  });
}

export function wrongWeights(result: FidelityResult, profile: Profile): Remark[] {
  if (result.specVersion !== "0.2.0") return [];
  const { categories } = result;
  const present = CATEGORIES.filter((category) => resultIn(categories, category));
  const actual = present.map((category) => resultIn(categories, category)?.weight ?? 0);
  const exact = present.map((category) => weightOf(category, categories, profile));
  if (actual.every((weight, index) => agreesWith(weight, exact[index] ?? 0))) return [];
  const expected = exact.map(roundFigure);
  const message = `the weights are ${show(actual)}, but ${under(profile)} they are ${show(expected)}, in the order of §3`;
  return [{ pointer: "/categories", message, expected, actual }];
}

export function wrongPassFlags({ categories }: FidelityResult, profile: Profile): Remark[] {
  const remarks: Remark[] = [];
  for (const category of CATEGORIES) {
    resultIn(categories, category)?.indicators.forEach(({ indicatorName, score, passed }, index) => {
      const mark = passMarkOf(indicatorName, profile);
      if (passed === reaches(score, mark) || remarks.length === MOST_PASS_FLAGS) return;
      remarks.push({
        pointer: `/categories/${category.key}/indicators/${index}/passed`,
        message: `passed is ${passed}, but ${show(indicatorName)} scores ${score} and ${under(profile)} its pass mark is ${mark}`,
        expected: !passed,
        actual: passed,
      });
    });
  }
  return remarks;
}
