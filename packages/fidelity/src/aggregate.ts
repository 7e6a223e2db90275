import { CATEGORIES, resultIn } from "./categories.js";
import type { FidelityResultV02 } from "./schema/index.js";

export const WEIGHT_TOLERANCE = 1e-6;

export function totalWeight({ categories }: FidelityResultV02): number {
  let total = 0;
  for (const category of CATEGORIES) total += resultIn(categories, category)?.weight ?? 0;
  return total;
}

/** Σ score × weight (§8). */
export function aggregateOf({ categories }: FidelityResultV02): number {
  let sum = 0;
  for (const category of CATEGORIES) {
    const result = resultIn(categories, category);
    if (result) sum += result.score * result.weight;
  }
  return sum;
}

/** A computed figure without the dust of floating point. */
export function tidy(figure: number): number {
  return Math.round(figure * 1e9) / 1e9;
}
