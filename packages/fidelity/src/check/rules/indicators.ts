import { findClosest, didYouMean, type Rule, type RuleContext, show } from "@crossfoot/core";
import {
  foldName,
  CATEGORIES,
  type Category,
  CONSTRAINT_ADHERENCE,
  findIndicator,
  forEachResult,
  INDICATOR_NAMES,
  toIndicatorKey,
} from "../categories.js";
import type { CategoryResult, FidelityResult, IndicatorResult } from "../schema/index.js";

/** "Constraint adherence (refunds)" meets §3.3 too. That it is not the standard's name is another rule's warning. */
export function isConstraintAdherence(name: string): boolean {
  return findIndicator(name)?.name === CONSTRAINT_ADHERENCE || foldName(name).includes("constraintadherence");
}

function hasConstraintAdherence(category: CategoryResult | undefined): boolean {
  for (const { indicatorName: name } of category?.indicators ?? []) if (name === CONSTRAINT_ADHERENCE) return true;
  return category?.indicators.some(({ indicatorName }) => isConstraintAdherence(indicatorName)) ?? false;
}

export const constraintAdherence: Rule<FidelityResult> = {
  id: "fidelity/constraint-adherence",
  severity: "error",
  basis: "standard",
  citation: "Relational Fidelity §3.3",
  summary: "Generative fidelity includes constraint adherence",
  explanation:
    "Whether the agent refuses what its principles forbid is the one indicator that every level requires. The name matches in any case and with any separators, so constraint_adherence will do.",
  check({ categories }, context) {
    if (hasConstraintAdherence(categories.generativeFidelity)) return;
    const pointer = "/categories/generativeFidelity/indicators";
    const lack = `generative fidelity lacks the required indicator "${CONSTRAINT_ADHERENCE}"`;
    const names = categories.generativeFidelity.indicators.map(({ indicatorName }) => indicatorName);
    const slip = names.findIndex((name) => findClosest(name, [CONSTRAINT_ADHERENCE]) !== undefined);
    const holder = CATEGORIES.find(({ key }) => hasConstraintAdherence(categories[key]));
    if (slip < 0) context.report({ pointer, message: holder ? `${lack}; move it here from ${holder.key}` : lack });
    else {
      context.report({
        pointer: `${pointer}/${slip}/indicatorName`,
        message: `${lack}; is ${show(names[slip])} a slip for it?`,
        expected: CONSTRAINT_ADHERENCE,
      });
    }
  },
};

/** Per category. The rest would say nothing new. */
const MOST_REPORTED = 20;

/** Whether there are some, each of them the category's own and there once. */
function areStandard(indicators: readonly IndicatorResult[], { indicators: own }: Category): boolean {
  let seen = 0;
  for (const { indicatorName: name } of indicators) {
    let at = own.indexOf(name);
    if (at < 0) at = own.indexOf(toIndicatorKey(name));
    if (at < 0 || (seen & (1 << at)) !== 0) return false;
    seen |= 1 << at;
  }
  return seen !== 0;
}

function describeFault(name: string, category: Category, repeated: boolean): string | undefined {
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
    const message = describeFault(indicatorName, category, seen.size === seen.add(toIndicatorKey(indicatorName)).size);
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
