import { didYouMean, isObject, pointerTo, type RuleContext, show } from "@crossfoot/core";
import { scoreSheetShape } from "../generated/shapes.js";
import { findIndicator, INDICATOR_NAMES, toIndicatorKey } from "./categories.js";
import { defineFileKind, scoresFile } from "./input-files.js";
import type { CategoryId, Scores, ScoreSheet } from "./schema/index.js";

/** Why a score cannot stand under this name and category, if it cannot. */
export function findIndicatorFault(name: string, category: CategoryId | undefined): string | undefined {
  const home = findIndicator(name)?.category.id;
  if (home !== undefined) {
    return (category ?? home) === home ? undefined : `${show(name)} belongs to ${home}, not ${String(category)}`;
  }
  const meant = didYouMean(name, INDICATOR_NAMES);
  if (category !== undefined && meant === "" && name.trim() !== "") return undefined;
  return `${show(name)} is not one of the standard's indicators${meant || "; one of your own needs its category"}`;
}

export function checkScores(scores: Scores, context: RuleContext): void {
  const seen = new Set<string>();
  for (const [name, entry] of Object.entries(scores)) {
    const repeated = seen.size === seen.add(toIndicatorKey(name)).size;
    const category = typeof entry === "number" ? undefined : entry.category;
    const message = repeated ? `${show(name)} is scored twice` : findIndicatorFault(name, category);
    if (message !== undefined) context.report({ pointer: pointerTo("/scores", name), atKey: true, message });
  }
}

export const scoreSheetKind = defineFileKind<ScoreSheet, "fidelity-scores">({
  id: "fidelity-scores",
  title: "score sheet",
  shape: scoreSheetShape,
  rules: [{ ...scoresFile, check: ({ scores }, context) => checkScores(scores, context) }],
  guess: ({ scores }) => isObject(scores) && Object.keys(scores).some((name) => findIndicator(name)),
  checked: ["shape", "the indicators' names"],
});
