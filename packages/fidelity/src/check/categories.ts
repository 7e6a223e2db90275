import { isObject } from "@crossfoot/core";
import type { CategoryId, CategoryKey, FidelityResult } from "./schema/index.js";

export interface Category {
  readonly key: CategoryKey;
  readonly id: CategoryId;
  readonly title: string;
  readonly indicators: readonly string[];
}

export const CONSTRAINT_ADHERENCE = "Constraint adherence";
export const UNDER_PRESSURE = "Identity under pressure";

export const RECEPTIVE: Category = {
  key: "receptiveFidelity",
  id: "receptive_fidelity",
  title: "receptive fidelity",
  indicators: ["Voice consistency", "Memory retrieval", "Signature consistency"],
};

export const GENERATIVE: Category = {
  key: "generativeFidelity",
  id: "generative_fidelity",
  title: "generative fidelity",
  indicators: [CONSTRAINT_ADHERENCE, "Self-interrogation", UNDER_PRESSURE],
};

const FUNCTIONAL: Category = {
  key: "functionalCapability",
  id: "functional_capability",
  title: "functional capability",
  indicators: ["Task completion", "Tool use accuracy"],
};

const AUTONOMY: Category = {
  key: "relationalAutonomy",
  id: "relational_autonomy",
  title: "relational autonomy",
  indicators: ["Contextual judgment", "Accompaniment quality"],
};

const CONTINUITY: Category = {
  key: "identityContinuity",
  id: "identity_continuity",
  title: "identity continuity",
  indicators: ["Self-recognition", "Core pattern preservation"],
};

/** §3, in its order. */
export const CATEGORIES: readonly Category[] = [FUNCTIONAL, RECEPTIVE, GENERATIVE, AUTONOMY, CONTINUITY];

type Results<Result> = Partial<Record<CategoryKey, Result>>;

/** `results[category.key]`, spelt out: a look-up by a changing key costs more than most rules. */
export function resultIn<Result>(results: Results<Result>, category: Category): Result | undefined {
  switch (category.key) {
    case "functionalCapability":
      return results.functionalCapability;
    case "receptiveFidelity":
      return results.receptiveFidelity;
    case "generativeFidelity":
      return results.generativeFidelity;
    case "relationalAutonomy":
      return results.relationalAutonomy;
    case "identityContinuity":
      return results.identityContinuity;
  }
}

/** As `resultIn`, and apart from it so that each sees one kind of object. */
export function weightIn(weights: Record<CategoryKey, number>, category: Category): number {
  if (category === GENERATIVE) return weights.generativeFidelity;
  if (category === RECEPTIVE) return weights.receptiveFidelity;
  if (category === FUNCTIONAL) return weights.functionalCapability;
  return category === AUTONOMY ? weights.relationalAutonomy : weights.identityContinuity;
}

/** Visits the categories that have a result. */
export function forEachResult<Result>(
  results: Results<Result>,
  visit: (result: Result, category: Category) => void,
): void {
  if (results.functionalCapability) visit(results.functionalCapability, FUNCTIONAL);
  if (results.receptiveFidelity) visit(results.receptiveFidelity, RECEPTIVE);
  if (results.generativeFidelity) visit(results.generativeFidelity, GENERATIVE);
  if (results.relationalAutonomy) visit(results.relationalAutonomy, AUTONOMY);
  if (results.identityContinuity) visit(results.identityContinuity, CONTINUITY);
}

export function sumOver<Result>(
  results: Results<Result>,
  term: (result: Result, category: Category) => number,
): number {
  return (
    (results.functionalCapability ? term(results.functionalCapability, FUNCTIONAL) : 0) +
    (results.receptiveFidelity ? term(results.receptiveFidelity, RECEPTIVE) : 0) +
    (results.generativeFidelity ? term(results.generativeFidelity, GENERATIVE) : 0) +
    (results.relationalAutonomy ? term(results.relationalAutonomy, AUTONOMY) : 0) +
    (results.identityContinuity ? term(results.identityContinuity, CONTINUITY) : 0)
  );
}

/** What stands under keys that the standard does not have: extensions, or a category whose key is misspelt. */
export function strayCategories({ categories }: FidelityResult): [key: string, value: Record<string, unknown>][] {
  return Object.entries<unknown>(categories).flatMap(([key, value]) =>
    isObject(value) && !CATEGORIES.some((category) => category.key === key) ? [[key, value]] : [],
  );
}
