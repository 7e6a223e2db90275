import { didYouMean, type Rule, type RuleContext, show } from "@crossfoot/core";
import { type Category, CONSTRAINT_ADHERENCE, forEachResult } from "../categories.js";
import { findIndicator, INDICATOR_NAMES, indicatorKey } from "../indicators.js";
import type { FidelityResult, IndicatorResult } from "../schema/index.js";
import { constraintAdherence } from "./constraint-adherence.js";

/** Per category. The rest would say nothing new. */
const MOST_REPORTED = 20;

function areStandard(indicators: readonly IndicatorResult[], category: Category): boolean {
  let seen = 0;
  for (const { indicatorName } of indicators) {
    const indicator = findIndicator(indicatorName);
    if (indicator?.category !== category || (seen & indicator.bit) !== 0) return false;
    seen |= indicator.bit;
  }
  return seen !== 0;
}

function faultOf(name: string, category: Category, repeated: boolean): string | undefined {
  if (name.trim() === "") return "indicatorName is empty";
  if (repeated) return `${show(name)} is in ${category.key} twice`;
  const home = findIndicator(name)?.category;
  if (!home) return `${show(name)} is not one of the standard's indicators${didYouMean(name, INDICATOR_NAMES)}`;
  return home === category ? undefined : `${show(name)} belongs under ${home.key}, not ${category.key}`;
}

function reportFaults(indicators: readonly IndicatorResult[], category: Category, context: RuleContext): void {
  const list = `/categories/${category.key}/indicators`;
  const named = context.findings.find(({ rule }) => rule === constraintAdherence.id)?.pointer;
  if (indicators.length === 0 && named !== list) {
    context.report({ pointer: list, message: `${category.key} has no indicators, so its score rests on nothing` });
  }
  const seen = new Set<string>();
  let reported = 0;
  for (const [index, { indicatorName }] of indicators.entries()) {
    const pointer = `${list}/${index}/indicatorName`;
    const message = faultOf(indicatorName, category, seen.size === seen.add(indicatorKey(indicatorName)).size);
    const explained = named === pointer || (named && findIndicator(indicatorName)?.name === CONSTRAINT_ADHERENCE);
    if (message === undefined || explained) continue;
    context.report({ pointer, message });
    if (++reported === MOST_REPORTED) return;
  }
}

export const indicatorNames: Rule<FidelityResult> = {
  id: "fidelity/indicators",
  severity: "warning",
  basis: "judgement",
  citation: "Relational Fidelity §3",
  summary: "A category has indicators, each of them its own in §3 and there once",
  explanation:
    "An unknown or misplaced indicator cannot be compared with anyone else's, and one given twice counts double. The standard allows extensions, so if yours are meant, name them in your conformance claim and turn this off.",
  check({ categories }, context) {
    forEachResult(categories, ({ indicators }, category) => {
      if (!areStandard(indicators, category)) reportFaults(indicators, category, context);
    });
  },
};
