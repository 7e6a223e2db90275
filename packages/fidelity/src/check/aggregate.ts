import { sumOver } from "./categories.js";
import type { FidelityResultV02 } from "./schema/index.js";

export const WEIGHT_TOLERANCE = 1e-6;

export function totalWeight({ categories }: FidelityResultV02): number {
  return sumOver(categories, ({ weight }) => weight);
}

/** Σ score × weight (§8). */
export function aggregateOf({ categories }: FidelityResultV02): number {
  return sumOver(categories, ({ score, weight }) => score * weight);
}

/** A computed figure without the dust of floating point. */
export function tidy(figure: number): number {
  return Math.round(figure * 1e9) / 1e9;
}
