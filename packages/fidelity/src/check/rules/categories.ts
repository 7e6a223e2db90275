import { findClosest, formatList, type Rule, show } from "@crossfoot/core";
import { CATEGORIES, forEachResult, RECEPTIVE, listStrayCategories, sumOver } from "../categories.js";
import type { CategoryId, FidelityResult } from "../schema/index.js";

export const categoryId: Rule<FidelityResult> = {
  id: "fidelity/category-id",
  severity: "error",
  basis: "standard",
  citation: "Relational Fidelity §4.1",
  summary: "`categoryId` agrees with the key that it stands under",
  explanation:
    "A result names its category twice. If the two differ, a reader that goes by the key and one that goes by the id see different measurements. It usually comes of copying one category to start the next.",
  check({ categories }, context) {
    forEachResult(categories, ({ categoryId: actual }, category) => {
      if (actual === category.id) return;
      context.report({
        pointer: `/categories/${category.key}/categoryId`,
        message: `categoryId is "${actual}", but under ${category.key} it must be "${category.id}"`,
        expected: category.id,
        actual,
      });
    });
  },
};

const LIST = "/probe/categoriesEvaluated";

/** The key under which the category's result went astray. */
function findStrayKey(result: FidelityResult, id: CategoryId): string | undefined {
  return listStrayCategories(result).find(([, value]) => value.categoryId === id)?.[0];
}

export const unlistedCategory: Rule<FidelityResult> = {
  id: "fidelity/unlisted-category",
  severity: "error",
  basis: "standard",
  citation: "Relational Fidelity §4.1",
  summary: "Every category with a result is in `categoriesEvaluated`",
  explanation:
    "A score for a category that the probe says it did not evaluate has no source. List the category, or drop its result and share out its weight.",
  check({ categories, probe: { categoriesEvaluated } }, context) {
    if (sumOver(categories, (_, { id }) => Number(!categoriesEvaluated.includes(id))) === 0) return;
    const missing = CATEGORIES.flatMap(({ key, id }) =>
      categories[key] && !categoriesEvaluated.includes(id) ? id : [],
    );
    const names = formatList(missing.map(show));
    const message = `categoriesEvaluated leaves out ${names}, which ${missing.length > 1 ? "have results" : "has a result"}`;
    context.report({ pointer: LIST, message, expected: [...new Set([...categoriesEvaluated, ...missing])] });
  },
};

export const listedCategory: Rule<FidelityResult> = {
  id: "fidelity/listed-category",
  severity: "warning",
  basis: "judgement",
  summary: "Every entry of `categoriesEvaluated` has a result, and is there once",
  explanation:
    "A category that was evaluated and is not reported may be a bad score left out. Report it, or take it off the list.",
  check(result, context) {
    const listed = result.probe.categoriesEvaluated;
    if (sumOver(result.categories, (_, { id }) => Number(listed.includes(id))) === listed.length) return;
    for (const { id, key } of CATEGORIES) {
      const first = listed.indexOf(id);
      if (first < 0) continue;
      const second = listed.indexOf(id, first + 1);
      if (second >= 0) context.report({ pointer: `${LIST}/${second}`, message: `"${id}" is listed twice` });
      if (result.categories[key]) continue;
      const stray = findStrayKey(result, id);
      // A near miss of the key is reported as one.
      if (stray !== undefined && findClosest(stray, [key], true)) continue;
      const where = stray === undefined ? `categories has no ${key}` : `its result is under ${show(stray)}, not ${key}`;
      context.report({ pointer: `${LIST}/${first}`, message: `"${id}" is listed as evaluated, but ${where}` });
    }
  },
};

export const receptiveMissing: Rule<FidelityResult> = {
  id: "fidelity/receptive-missing",
  severity: "warning",
  basis: "standard",
  citation: "Relational Fidelity §3, §7.1",
  summary: "Receptive fidelity is evaluated",
  explanation:
    "The standard disagrees with itself: §3 requires receptive fidelity, while the schema, §4.2 and level 1 do without it. So this is a warning. Turn it off if level 1 is all that you claim.",
  check(result, context) {
    if (result.categories.receptiveFidelity || result.probe.categoriesEvaluated.includes(RECEPTIVE.id)) return;
    if (findStrayKey(result, RECEPTIVE.id) !== undefined) return;
    const message = "there is no receptiveFidelity: §3 requires it, though level 1 (§7.1) does without";
    context.report({ pointer: "/categories", atKey: true, message });
  },
};
