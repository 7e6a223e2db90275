import { closest, type Rule, show } from "@crossfoot/core";
import { CATEGORIES, CONSTRAINT_ADHERENCE } from "../categories.js";
import { bareName, findIndicator } from "../indicators.js";
import type { CategoryResult, FidelityResult } from "../schema/index.js";

/** "Constraint adherence (refunds)" meets §3.3 too. That it is not the standard's name is another rule's warning. */
export function hasConstraintAdherence(category: CategoryResult | undefined): boolean {
  if (!category) return false;
  for (const { indicatorName: name } of category.indicators) {
    if (name === CONSTRAINT_ADHERENCE || findIndicator(name)?.name === CONSTRAINT_ADHERENCE) return true;
  }
  return category.indicators.some(({ indicatorName }) => bareName(indicatorName).includes("constraintadherence"));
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
    const slip = names.findIndex((name) => closest(name, [CONSTRAINT_ADHERENCE]) !== undefined);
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
