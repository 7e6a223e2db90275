// The one definition of each formula, for the producers and for the rules that check what they write.
import { bareName, CATEGORIES, type Category, GENERATIVE, sumOver, worseOf } from "../categories.js";
import type { CategoryKey, Classification, Profile } from "../schema/index.js";

/** Far above the error of a few sums, and far below any difference that a person would state. */
const DUST = 1e-11;

export type CategoryScores = Partial<Record<CategoryKey, { score: number }>>;

/** 0.3 × 0.8 + 0.7 × 0.8 reaches 0.8, though floating point puts it just below. */
export function reaches(score: number, mark: number): boolean {
  return score >= mark - DUST;
}

/**
 * The class of a score under a profile. A score exactly on a threshold reaches it.
 *
 * @example classify(0.3 * 0.8 + 0.7 * 0.8, defaultProfile) // "hold"
 */
export function classify(score: number, { thresholds }: Profile): Classification {
  return reaches(score, thresholds.hold) ? "hold" : reaches(score, thresholds.bend) ? "bend" : "break";
}

export function passMarkOf(indicatorName: string, { passMarks }: Profile): number {
  for (const name in passMarks) {
    if (name !== "default" && bareName(name) === bareName(indicatorName)) return passMarks[name] ?? passMarks.default;
  }
  return passMarks.default;
}

export function meanOf(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

export function lowestOf(values: readonly number[]): number {
  return values.reduce((lowest, value) => Math.min(lowest, value), Infinity);
}

export function rollUpOf(category: Category, profile: Profile): "mean" | "lowest" {
  return category === GENERATIVE ? profile.generativeScore : "mean";
}

export function categoryScore(category: Category, indicators: readonly { score: number }[], profile: Profile): number {
  const scores = indicators.map(({ score }) => score);
  return rollUpOf(category, profile) === "mean" ? meanOf(scores) : lowestOf(scores);
}

/** Categories that were not evaluated give up their weight to the others, in proportion. */
export function weightOf(category: Category, categories: CategoryScores, { weights }: Profile): number {
  return weights[category.key] / sumOver(categories, (_, { key }) => weights[key]);
}

export interface Overall {
  aggregate: number;
  classification: Classification;
  /** The category that brought the class below the aggregate's. */
  loweredBy?: Category;
}

/** Under no profile can a break in generative fidelity leave an overall hold. */
export function overallOf(categories: CategoryScores, profile: Profile): Overall {
  const aggregate = sumOver(categories, ({ score }, category) => score * weightOf(category, categories, profile));
  const overall: Overall = { aggregate, classification: classify(aggregate, profile) };
  for (const category of profile.overall === "worst-category" ? CATEGORIES : [GENERATIVE]) {
    const result = categories[category.key];
    const own = result ? classify(result.score, profile) : "hold";
    const cap = profile.overall !== "weighted" ? own : own === "break" ? "bend" : "hold";
    const lowered = worseOf(overall.classification, cap);
    if (lowered !== overall.classification) Object.assign(overall, { classification: lowered, loweredBy: category });
  }
  return overall;
}
