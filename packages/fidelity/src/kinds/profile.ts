import { closest, didYouMean, listOf, pointerTo, type RuleContext, show } from "@crossfoot/core";
import { tidy, WEIGHT_TOLERANCE } from "../aggregate.js";
import {
  bareName,
  CATEGORIES,
  CONSTRAINT_ADHERENCE,
  findIndicator,
  INDICATOR_NAMES,
  RECEPTIVE,
  sumOver,
} from "../categories.js";
import { profileShape } from "../generated/shapes.js";
import type { Profile } from "../schema/index.js";
import { inputKind } from "./input.js";

function checkFigures({ weights, thresholds: { hold, bend } }: Profile, context: RuleContext): void {
  const total = sumOver(weights, (weight) => weight);
  if (Math.abs(total - 1) > WEIGHT_TOLERANCE) {
    context.report({ pointer: "/weights", message: `the weights sum to ${tidy(total)}, not 1` });
  } else if (weights.generativeFidelity === 0) {
    const message = "generative fidelity needs a weight above 0: a result may have no other category";
    context.report({ pointer: "/weights/generativeFidelity", message });
  }
  if (bend === 0 || bend >= hold) {
    context.report({ pointer: "/thresholds/bend", message: `bend (${bend}) must be above 0 and below hold (${hold})` });
  }
}

function checkPassMarks({ passMarks }: Profile, context: RuleContext): void {
  const names = Object.keys(passMarks);
  if (names.length === 1) return;
  const seen = new Set<string>();
  for (const name of names) {
    if (name === "default") continue;
    const known = findIndicator(name)?.name;
    const meant = known === undefined ? closest(name, INDICATOR_NAMES) : undefined;
    const repeated = seen.size === seen.add(known ?? bareName(name)).size;
    if (meant === undefined && !repeated) continue;
    const fault = meant === undefined ? "has two pass marks" : `is no indicator; did you mean ${show(meant)}?`;
    context.report({ pointer: pointerTo("/passMarks", name), atKey: true, message: `${show(name)} ${fault}` });
  }
}

function checkClaim({ claim }: Profile, context: RuleContext): void {
  if (!claim) return;
  const indicators = claim.indicators.map(findIndicator);
  const unknown = claim.indicators.find((name) => !findIndicator(name));
  if (unknown !== undefined) {
    const advice = didYouMean(unknown, INDICATOR_NAMES) || "; name your own under extensions";
    const message = `${show(unknown)} is not one of the standard's indicators${advice}`;
    return context.report({ pointer: `/claim/indicators/${claim.indicators.indexOf(unknown)}`, message });
  }
  const due = claim.level === 3 ? CATEGORIES : claim.level === 2 ? [RECEPTIVE] : [];
  const missing = [
    ...(indicators.some((one) => one?.name === CONSTRAINT_ADHERENCE) ? [] : [show(CONSTRAINT_ADHERENCE)]),
    ...due
      .filter((category) => !indicators.some((one) => one?.category === category))
      .map(({ title }) => `an indicator of ${title}`),
    ...(claim.level === 3 && claim.reproducibility === undefined ? ["reproducibility"] : []),
  ];
  if (missing.length === 0) return;
  context.report({ pointer: "/claim/level", message: `level ${claim.level} (§7.1) also needs ${listOf(missing)}` });
}

export const profileKind = inputKind("profile", "fidelity profile", profileShape, (profile, context) => {
  checkFigures(profile, context);
  checkPassMarks(profile, context);
  checkClaim(profile, context);
});
