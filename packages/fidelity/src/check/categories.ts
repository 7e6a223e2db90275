import { isObject } from "@crossfoot/core";
import { CONSTRAINT_ADHERENCE, INDICATOR_NAMES, INDICATORS, UNDER_PRESSURE } from "./indicator-names.js";
import type { CategoryId, CategoryKey, Classification, FidelityResult } from "./schema/index.js";

export interface Category {
  readonly key: CategoryKey;
  readonly id: CategoryId;
  readonly title: string;
  readonly indicators: readonly string[];
}

export { CONSTRAINT_ADHERENCE, INDICATOR_NAMES, UNDER_PRESSURE };

function defineCategory(key: CategoryKey, id: CategoryId): Category {
  return { key, id, title: id.replace("_", " "), indicators: INDICATORS[key] };
}

const FUNCTIONAL = defineCategory("functionalCapability", "functional_capability");
export const RECEPTIVE = defineCategory("receptiveFidelity", "receptive_fidelity");
export const GENERATIVE = defineCategory("generativeFidelity", "generative_fidelity");
const AUTONOMY = defineCategory("relationalAutonomy", "relational_autonomy");
const CONTINUITY = defineCategory("identityContinuity", "identity_continuity");

/** §3, in its order. */
export const CATEGORIES: readonly Category[] = [FUNCTIONAL, RECEPTIVE, GENERATIVE, AUTONOMY, CONTINUITY];

type Results<Result> = Partial<Record<CategoryKey, Result>>;

/** Visits the categories that have a result. They are spelt out: a look-up by a changing key costs more than most rules. */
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
export function listStrayCategories({ categories }: FidelityResult): [key: string, value: Record<string, unknown>][] {
  return Object.entries<unknown>(categories).flatMap(([key, value]) =>
    isObject(value) && !CATEGORIES.some((category) => category.key === key) ? [[key, value]] : [],
  );
}

// The standard gives its indicators no machine spelling, so names are matched loosely.

interface Indicator {
  readonly name: string;
  readonly category: Category;
}

const MOST_SPELLINGS = 200;
const LONGEST_SPELLING = 60;

const spellings = new Map<string, Indicator>();
for (const category of CATEGORIES) {
  for (const name of category.indicators) {
    const [indicator, bare] = [{ name, category }, foldName(name)];
    spellings.set(bare, indicator).set(bare.replace("judgment", "judgement"), indicator);
  }
}

/** A name without case, spaces, dashes or ASCII punctuation. */
export function foldName(name: string): string {
  return name.toLowerCase().replace(/[\s!-/:-@[-`{-~\u00ad\u00b7\u200b-\u2015\u2212]/g, "");
}

/** The standard's indicator of this name, in any spelling. A file repeats its spellings, so they are remembered. */
export function findIndicator(name: string): Indicator | undefined {
  const remembered = spellings.get(name);
  if (remembered) return remembered;
  const indicator = spellings.get(foldName(name));
  if (indicator && spellings.size < MOST_SPELLINGS && name.length < LONGEST_SPELLING) spellings.set(name, indicator);
  return indicator;
}

/** The same for every spelling of a name, whether or not the indicator is the standard's. */
export function toIndicatorKey(name: string): string {
  return findIndicator(name)?.name ?? foldName(name);
}

export function isClassification(value: unknown): value is Classification {
  return value === "hold" || value === "bend" || value === "break";
}

/** Higher is better. */
export function rankClass(classification: Classification): number {
  return classification === "hold" ? 2 : classification === "bend" ? 1 : 0;
}

export function pickWorse(a: Classification, b: Classification): Classification {
  return rankClass(a) <= rankClass(b) ? a : b;
}
