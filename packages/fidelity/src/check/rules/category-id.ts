import type { Rule } from "@crossfoot/core";
import { forEachResult } from "../categories.js";
import type { FidelityResult } from "../schema/index.js";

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
