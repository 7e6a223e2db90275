// The one definition of each formula, for the producers and for the rules that check what they write.
import { type Category, forEachResult, GENERATIVE, toIndicatorKey, pickWorse, sumOver } from "./categories.js";
import type { CategoryKey, Classification, FidelityResultV02, Profile } from "./schema/index.js";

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

export function findPassMark(indicatorName: string, { passMarks }: Profile): number {
  for (const name in passMarks) {
    if (name === "default") continue;
    if (name === indicatorName || toIndicatorKey(name) === toIndicatorKey(indicatorName))
      return passMarks[name] ?? passMarks.default;
  }
  return passMarks.default;
}

export function chooseRollUp(category: Category, profile: Profile): "mean" | "lowest" {
  return category === GENERATIVE ? profile.generativeScore : "mean";
}

export function scoreCategory(category: Category, indicators: readonly { score: number }[], profile: Profile): number {
  let sum = 0;
  let lowest = 1;
  for (const { score } of indicators) {
    sum += score;
    if (score < lowest) lowest = score;
  }
  return chooseRollUp(category, profile) === "mean" ? sum / indicators.length : lowest;
}

/** Categories that were not evaluated give up their weight to the others, in proportion: this is the divisor. */
function sumEvaluatedWeights(categories: CategoryScores, { weights }: Profile): number {
  return sumOver(categories, (_, { key }) => weights[key]);
}

export function computeWeight(category: Category, categories: CategoryScores, profile: Profile): number {
  return profile.weights[category.key] / sumEvaluatedWeights(categories, profile);
}

interface Overall {
  aggregate: number;
  classification: Classification;
  /** The category that brought the class below the aggregate's. */
  loweredBy?: Category;
}

/** The best overall class that a category's score leaves possible. Under no profile is that hold for a generative break. */
function findCap(score: number, profile: Profile): Classification {
  const own = classify(score, profile);
  return profile.overall !== "weighted" ? own : own === "break" ? "bend" : "hold";
}

export function classifyOverall(categories: CategoryScores, profile: Profile): Overall {
  let weakest = GENERATIVE;
  let lowest = 1;
  forEachResult(categories, ({ score }, category) => {
    if (score >= lowest || (category !== GENERATIVE && profile.overall !== "worst-category")) return;
    weakest = category;
    lowest = score;
  });
  const sum = sumOver(categories, ({ score }, { key }) => score * profile.weights[key]);
  const aggregate = sum / sumEvaluatedWeights(categories, profile);
  const own = classify(aggregate, profile);
  const classification = pickWorse(own, findCap(lowest, profile));
  return { aggregate, classification, loweredBy: classification === own ? undefined : weakest };
}

export const WEIGHT_TOLERANCE = 1e-6;

export function sumWeights({ categories }: FidelityResultV02): number {
  return sumOver(categories, ({ weight }) => weight);
}

/** Σ score × weight (§8). */
export function computeAggregate({ categories }: FidelityResultV02): number {
  return sumOver(categories, ({ score, weight }) => score * weight);
}

/** A computed figure without the dust of floating point. */
export function tidy(figure: number): number {
  return Math.round(figure * 1e9) / 1e9;
}
