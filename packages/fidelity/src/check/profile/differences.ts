// Where a result departs from what a profile makes of its scores.
import { type Remark, show } from "@crossfoot/core";
import { agreesWith, roundFigure } from "@crossfoot/core/figures";
import { tidy } from "../aggregate.js";
import { CATEGORIES, type Category, forEachResult } from "../categories.js";
import type { FidelityResult, Profile } from "../schema/index.js";
import { categoryScore, classify, overallOf, passMarkOf, reaches, rollUpOf, weightOf } from "./formulas.js";

const MOST_PASS_FLAGS = 20;

function under(profile: Profile): string {
  return `under the profile ${show(profile.name)}`;
}

export function wrongClasses(result: FidelityResult, profile: Profile): Remark[] {
  const remarks: Remark[] = [];
  const limits = (): string => `hold from ${profile.thresholds.hold}, bend from ${profile.thresholds.bend}`;
  forEachResult(result.categories, (stated, category) => {
    const expected = classify(stated.score, profile);
    if (stated.classification === expected) return;
    remarks.push({
      pointer: `/categories/${category.key}/classification`,
      message: `${category.key} is called a ${stated.classification}, but ${under(profile)} ${stated.score} is a ${expected} (${limits()})`,
      expected,
      actual: stated.classification,
    });
  });
  const { aggregate, classification: expected, loweredBy } = overallOf(result.categories, profile);
  if (result.classification === expected) return remarks;
  const why = loweredBy
    ? `${loweredBy.title} keeps it from being better`
    : `the aggregate is ${tidy(aggregate)} (${limits()})`;
  const message = `the overall class is ${result.classification}, but ${under(profile)} it is ${expected}: ${why}`;
  return [...remarks, { pointer: "/classification", message, expected, actual: result.classification }];
}

export function wrongScores({ categories }: FidelityResult, profile: Profile): Remark[] {
  const remarks: Remark[] = [];
  forEachResult(categories, ({ score: actual, indicators }, category) => {
    const exact = indicators.length === 0 ? actual : categoryScore(category, indicators, profile);
    if (agreesWith(actual, exact)) return;
    const expected = roundFigure(exact);
    const message = `${category.key} scores ${actual}, but ${under(profile)} it is the ${rollUpOf(category, profile)} of its indicators, ${expected}`;
    remarks.push({ pointer: `/categories/${category.key}/score`, message, expected, actual });
  });
  return remarks;
}

export function wrongWeights(result: FidelityResult, profile: Profile): Remark[] {
  if (result.specVersion !== "0.2.0") return [];
  const { categories } = result;
  const due = (category: Category): number => weightOf(category, categories, profile);
  const present = CATEGORIES.filter(({ key }) => categories[key]);
  if (present.every((category) => agreesWith(categories[category.key]?.weight ?? NaN, due(category)))) return [];
  const actual = present.map(({ key }) => categories[key]?.weight);
  const expected = present.map(due).map(roundFigure);
  const message = `the weights are ${show(actual)}, but ${under(profile)} they are ${show(expected)}, in the order of §3`;
  return [{ pointer: "/categories", message, expected, actual }];
}

export function wrongPassFlags({ categories }: FidelityResult, profile: Profile): Remark[] {
  const remarks: Remark[] = [];
  forEachResult(categories, ({ indicators }, category) => {
    indicators.forEach(({ indicatorName, score, passed }, index) => {
      const mark = passMarkOf(indicatorName, profile);
      if (passed === reaches(score, mark) || remarks.length === MOST_PASS_FLAGS) return;
      remarks.push({
        pointer: `/categories/${category.key}/indicators/${index}/passed`,
        message: `passed is ${passed}, but ${show(indicatorName)} scores ${score} and ${under(profile)} its pass mark is ${mark}`,
        expected: !passed,
        actual: passed,
      });
    });
  });
  return remarks;
}
