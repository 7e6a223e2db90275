import type { Classification } from "./schema/index.js";

export function isClassification(value: unknown): value is Classification {
  return value === "hold" || value === "bend" || value === "break";
}

/** Higher is better. */
export function rankOf(classification: Classification): number {
  return classification === "hold" ? 2 : classification === "bend" ? 1 : 0;
}

export function worseOf(a: Classification, b: Classification): Classification {
  return rankOf(a) <= rankOf(b) ? a : b;
}
