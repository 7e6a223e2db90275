// Mistakes that leave a record valid and its score wrong.
import { show } from "@crossfoot/core";
import { categoryOf, chancesOf } from "./prediction.js";

export const CONFIDENCE_HINT =
  "confidence looks like the probability of yes, but it must be the probability that the prediction is correct";

/** Nobody answers "no" while thinking that answer more likely wrong than right. */
export function looksLikeChanceOfYes(predicted: unknown, confidence: number): boolean {
  return confidence < 0.5 && (predicted === false || predicted === confidence);
}

export function numberIn(text: string): number | undefined {
  return /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text) && Number.isFinite(Number(text)) ? Number(text) : undefined;
}

/** A warning if the outcome is a predicted category only when both are read as numbers, as "3.0" and "3" are. */
export function spellingWarning(predicted: unknown, actual: unknown): string | undefined {
  const happened = categoryOf(actual);
  const number = happened === undefined ? undefined : numberIn(happened);
  if (happened === undefined || number === undefined) return undefined;
  const [named, chances] = [categoryOf(predicted), chancesOf(predicted)];
  const names = typeof chances === "string" ? [named ?? ""] : chances.map(([name]) => name);
  const twin = names.includes(happened) ? undefined : names.find((name) => numberIn(name) === number);
  return (
    twin && `the outcome ${show(happened)} and the predicted ${show(twin)} are one number, but count as two categories`
  );
}
