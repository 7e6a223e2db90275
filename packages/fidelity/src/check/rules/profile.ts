// Where a result departs from what a profile makes of its scores.
import { type Remark, type Rule, type RuleContext, show } from "@crossfoot/core";
import { agreesWith, roundFigure } from "@crossfoot/core/figures";
import { CATEGORIES, type Category, forEachResult, sumOver } from "../categories.js";
import {
  scoreCategory,
  chooseRollUp,
  classify,
  classifyOverall,
  computeWeight,
  findPassMark,
  reaches,
  tidy,
} from "../formulas.js";
import { EMBEDDED_PROFILE, readEmbeddedProfile, readExtension } from "../metadata.js";
import { parseProfile } from "../profile.js";
import type { FidelityResult, Profile } from "../schema/index.js";

const MOST_PASS_FLAGS = 20;

function citeProfile(profile: Profile): string {
  return `under the profile ${show(profile.name)}`;
}

function reportNew(remark: Remark, context: RuleContext): void {
  const isNamed = context.findings.some(({ pointer, severity }) => pointer === remark.pointer && severity === "error");
  if (!isNamed) context.report(remark);
}

function checkClasses(result: FidelityResult, profile: Profile, context: RuleContext): void {
  const limits = (): string => `hold from ${profile.thresholds.hold}, bend from ${profile.thresholds.bend}`;
  forEachResult(result.categories, ({ score, classification: actual }, { key }) => {
    const expected = classify(score, profile);
    if (actual === expected) return;
    const message = `${key} is called a ${actual}, but ${citeProfile(profile)} ${score} is a ${expected} (${limits()})`;
    reportNew({ pointer: `/categories/${key}/classification`, message, expected, actual }, context);
  });
  const { aggregate, classification: expected, loweredBy } = classifyOverall(result.categories, profile);
  if (result.classification === expected) return;
  const why = loweredBy
    ? `${loweredBy.title} keeps it from being better`
    : `the aggregate is ${tidy(aggregate)} (${limits()})`;
  const message = `the overall class is ${result.classification}, but ${citeProfile(profile)} it is ${expected}: ${why}`;
  reportNew({ pointer: "/classification", message, expected, actual: result.classification }, context);
}

function checkScores({ categories }: FidelityResult, profile: Profile, context: RuleContext): void {
  forEachResult(categories, ({ score: actual, indicators }, category) => {
    const exact = indicators.length === 0 ? actual : scoreCategory(category, indicators, profile);
    if (agreesWith(actual, exact)) return;
    const expected = roundFigure(exact);
    const message = `${category.key} scores ${actual}, but ${citeProfile(profile)} it is the ${chooseRollUp(category, profile)} of its indicators, ${expected}`;
    reportNew({ pointer: `/categories/${category.key}/score`, message, expected, actual }, context);
  });
}

function checkWeights(result: FidelityResult, profile: Profile, context: RuleContext): void {
  if (result.specVersion !== "0.2.0") return;
  const { categories } = result;
  const due = (category: Category): number => computeWeight(category, categories, profile);
  if (sumOver(categories, ({ weight }, category) => Number(!agreesWith(weight, due(category)))) === 0) return;
  const present = CATEGORIES.filter(({ key }) => categories[key]);
  const actual = present.map(({ key }) => categories[key]?.weight);
  const expected = present.map(due).map(roundFigure);
  const message = `the weights are ${show(actual)}, but ${citeProfile(profile)} they are ${show(expected)}, in the order of §3`;
  reportNew({ pointer: "/categories", message, expected, actual }, context);
}

function checkPassFlags({ categories }: FidelityResult, profile: Profile, context: RuleContext): void {
  let wrong = 0;
  forEachResult(categories, ({ indicators }, { key }) => {
    indicators.forEach(({ indicatorName, score, passed }, index) => {
      const mark = findPassMark(indicatorName, profile);
      if (passed === reaches(score, mark) || ++wrong > MOST_PASS_FLAGS) return;
      const pointer = `/categories/${key}/indicators/${index}/passed`;
      const message = `passed is ${passed}, but ${show(indicatorName)} scores ${score} and ${citeProfile(profile)} its pass mark is ${mark}`;
      reportNew({ pointer, message, expected: !passed, actual: passed }, context);
    });
  });
}

export const unreadableProfile: Rule<FidelityResult> = {
  id: "fidelity/unreadable-profile",
  severity: "warning",
  basis: "judgement",
  summary: "The profile that a result carries can be read",
  explanation:
    "It is damaged, or from a later release of Crossfoot. The standard allows any metadata, so the record stands, but its classes were not recomputed, and crossfoot fidelity gate denies it.",
  check(result, context) {
    const fault = readEmbeddedProfile(result);
    if (typeof fault !== "string") return;
    const message = `the classes were not recomputed, since this profile cannot be used: ${fault}`;
    context.report({ pointer: EMBEDDED_PROFILE, message });
  },
};

export const ownProfile: Rule<FidelityResult> = {
  id: "fidelity/own-profile",
  severity: "error",
  basis: "arithmetic",
  citation: "Relational Fidelity §4.3, §8",
  summary: "A result that carries its profile has the scores, weights, pass flags and classes that the profile gives",
  explanation:
    "Results that Crossfoot writes keep their profile under metadata.crossfoot, so every derived value can be recomputed from the indicators' scores. A difference means that the record was edited. Make it again with crossfoot fidelity score.",
  check(result, context) {
    // Checking the profile costs as much as applying it, and the rule before this one has done so.
    const profile = readExtension(result)?.profile as Profile | undefined;
    if (profile === undefined || context.findings.some(({ rule }) => rule === unreadableProfile.id)) return;
    const before = context.findings.length;
    checkScores(result, profile, context);
    // Classes follow from scores, so a wrong score is the one mistake.
    if (context.findings.length === before) checkClasses(result, profile, context);
    checkWeights(result, profile, context);
    checkPassFlags(result, profile, context);
  },
};

export const profileClass: Rule<FidelityResult> = {
  id: "fidelity/profile-class",
  severity: "error",
  basis: "arithmetic",
  citation: "Relational Fidelity §4.3, §8",
  summary: "With `--profile`, the classes are those that the profile gives the stated scores",
  explanation:
    "Each category's class is recomputed from its score, and the overall class from the profile's weights. A score exactly on a threshold reaches it. In the library, pass the profile as parameters.fidelityProfile.",
  check(result, context) {
    const given = context.parameters?.fidelityProfile;
    if (given === undefined) return;
    const profile = parseProfile(given);
    if (typeof profile === "object") checkClasses(result, profile, context);
    else context.report({ pointer: "", message: `the classes cannot be checked by the given profile: ${profile}` });
  },
};

export const profileSettings: Rule<FidelityResult> = {
  id: "fidelity/profile-settings",
  severity: "warning",
  basis: "judgement",
  summary: "With `--profile`, the weights and pass flags are the profile's",
  explanation:
    "The record was made under other settings. That alone is no fault, but its classes were recomputed with the profile's weights, not its own.",
  check(result, context) {
    const given = context.parameters?.fidelityProfile;
    const profile = given === undefined ? undefined : parseProfile(given);
    if (typeof profile !== "object") return;
    checkWeights(result, profile, context);
    checkPassFlags(result, profile, context);
  },
};
