import { countOf } from "@crossfoot/core";
import { grouped, type Interval, percent } from "@crossfoot/core/figures";
import type { Accuracy } from "../methods/accuracy.js";
import type { Figure } from "./figures.js";
import type { CallCounts, ReputationReport } from "./report.js";

export function intervalText([lower, upper]: Interval): string {
  return `${percent(lower)} to ${percent(upper)}`;
}

export function valueText({ value }: Figure): string {
  return value === undefined ? "not computed" : String(value);
}

export function basisText({ missing, formula, interval }: Figure): string {
  if (missing !== undefined) return `needs ${missing}`;
  return interval ? `${formula} (95% interval ${intervalText(interval)})` : formula;
}

export function scopeText({ verifications, window }: ReputationReport): string {
  return `${countOf(verifications, "verification")}, from ${window.from} to ${window.to}`;
}

/** Five decimals, with no "-0.00000". */
export function scoreText(score: number): string {
  return (Number(score.toFixed(5)) + 0).toFixed(5);
}

export function rangeText([lower, upper]: Interval): string {
  return `${scoreText(lower)} to ${scoreText(upper)}`;
}

export function committedText({ committed, graded, ungraded }: CallCounts): string {
  const total = graded + ungraded;
  return `${grouped(committed)} of ${countOf(total, "verified call")} (${percent(committed / total)})`;
}

export type SkillVerdict = "better" | "worse" | "unclear" | "too-few" | "no-variety";

export function skillVerdict({ skill, skillInterval }: Accuracy): SkillVerdict {
  if (skill === undefined) return "no-variety";
  if (!skillInterval) return "too-few";
  // An agent that states the base rate itself is off it only by rounding.
  return skillInterval[0] > 1e-9 ? "better" : skillInterval[1] < -1e-9 ? "worse" : "unclear";
}

export const SKILL_WORDS: Readonly<Record<SkillVerdict, string>> = {
  better: "better than the base rate",
  worse: "worse than the base rate",
  unclear: "not clearly better or worse than the base rate",
  "too-few": "too few calls to tell from luck",
  "no-variety": "the base rate is never wrong here, so these calls can show no skill",
};
