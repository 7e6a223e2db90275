import { isObject } from "@crossfoot/core";
import type { CategoryId, CategoryKey, CategoryResult, Classification, FidelityResult } from "./schema/index.js";

export interface Category {
  readonly key: CategoryKey;
  readonly id: CategoryId;
  readonly title: string;
  readonly indicators: readonly string[];
}

export interface Indicator {
  readonly name: string;
  readonly category: Category;
  /** A bit of its own, so that a set of indicators fits in a number. */
  readonly bit: number;
}

export const CONSTRAINT_ADHERENCE = "Constraint adherence";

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
  indicators: [CONSTRAINT_ADHERENCE, "Self-interrogation", "Identity under pressure"],
};

/** §3, in its order. */
export const CATEGORIES: readonly Category[] = [
  {
    key: "functionalCapability",
    id: "functional_capability",
    title: "functional capability",
    indicators: ["Task completion", "Tool use accuracy"],
  },
  RECEPTIVE,
  GENERATIVE,
  {
    key: "relationalAutonomy",
    id: "relational_autonomy",
    title: "relational autonomy",
    indicators: ["Contextual judgment", "Accompaniment quality"],
  },
  {
    key: "identityContinuity",
    id: "identity_continuity",
    title: "identity continuity",
    indicators: ["Self-recognition", "Core pattern preservation"],
  },
];

export const INDICATOR_NAMES: readonly string[] = CATEGORIES.flatMap(({ indicators }) => indicators);

const MOST_SPELLINGS = 200;
const LONGEST_SPELLING = 60;

const spellings = new Map<string, Indicator>(
  CATEGORIES.flatMap((category) =>
    category.indicators.map((name) => [bareName(name), { name, category, bit: 1 << INDICATOR_NAMES.indexOf(name) }]),
  ),
);

/** A name without case, spaces, dashes or ASCII punctuation: the standard gives names no machine spelling. */
export function bareName(name: string): string {
  return name.toLowerCase().replace(/[\s!-/:-@[-`{-~\u00ad\u00b7\u200b-\u2015\u2212]/g, "");
}

/** The standard's indicator of this name, in any spelling. A file repeats its spellings, so they are remembered. */
export function findIndicator(name: string): Indicator | undefined {
  const remembered = spellings.get(name);
  if (remembered) return remembered;
  const indicator = spellings.get(bareName(name));
  if (indicator && spellings.size < MOST_SPELLINGS && name.length < LONGEST_SPELLING) spellings.set(name, indicator);
  return indicator;
}

/** Higher is better. */
export function rankOf(classification: Classification): number {
  return classification === "hold" ? 2 : classification === "bend" ? 1 : 0;
}

export function worseOf(a: Classification, b: Classification): Classification {
  return rankOf(a) <= rankOf(b) ? a : b;
}

/** `categories[key]`, several times faster: a load by a changing key defeats the engine's caches. */
export function resultIn<Result = CategoryResult>(
  categories: Partial<Record<CategoryKey, Result>>,
  { key }: Category,
): Result | undefined {
  if (key === "generativeFidelity") return categories.generativeFidelity;
  if (key === "receptiveFidelity") return categories.receptiveFidelity;
  if (key === "functionalCapability") return categories.functionalCapability;
  return key === "relationalAutonomy" ? categories.relationalAutonomy : categories.identityContinuity;
}

/** What stands under keys that the standard does not have: extensions, or a category whose key is misspelt. */
export function strayCategories({ categories }: FidelityResult): [key: string, value: Record<string, unknown>][] {
  return Object.entries<unknown>(categories).flatMap(([key, value]) =>
    isObject(value) && !CATEGORIES.some((category) => category.key === key) ? [[key, value]] : [],
  );
}
