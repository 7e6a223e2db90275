import { closest, didYouMean, listOf, pointerTo, type RuleContext, show } from "@crossfoot/core";
import { tidy, WEIGHT_TOLERANCE } from "../aggregate.js";
import { CATEGORIES, CONSTRAINT_ADHERENCE, RECEPTIVE } from "../categories.js";
import { profileShape } from "../../generated/shapes.js";
import { findIndicator, INDICATOR_NAMES, indicatorKey } from "../indicators.js";
import { profileFile } from "../rules/input-files.js";
import type { Profile } from "../schema/index.js";
import { namedFileKind } from "./named-file.js";

function checkFigures({ weights, thresholds: { hold, bend }, tolerances }: Profile, context: RuleContext): void {
  const { functionalCapability, receptiveFidelity, generativeFidelity, relationalAutonomy, identityContinuity } =
    weights;
  const total = functionalCapability + receptiveFidelity + generativeFidelity + relationalAutonomy + identityContinuity;
  if (Math.abs(total - 1) > WEIGHT_TOLERANCE) {
    context.report({ pointer: "/weights", message: `the weights sum to ${tidy(total)}, not 1` });
  } else if (generativeFidelity === 0) {
    const message = "generative fidelity needs a weight above 0: a result may have no other category";
    context.report({ pointer: "/weights/generativeFidelity", message });
  }
  if (bend === 0 || bend >= hold) {
    context.report({ pointer: "/thresholds/bend", message: `bend (${bend}) must be above 0 and below hold (${hold})` });
  }
  if (tolerances && tolerances.bend < tolerances.break) {
    const message = `bend counts bends and breaks together, so it must be at least break (${tolerances.break})`;
    context.report({ pointer: "/tolerances/bend", message });
  }
}

function checkPassMarks({ passMarks }: Profile, context: RuleContext): void {
  let seen: Set<string> | undefined;
  let first: string | undefined;
  for (const name in passMarks) {
    if (name === "default") continue;
    const meant = findIndicator(name) ? undefined : closest(name, INDICATOR_NAMES);
    // Most profiles name one indicator or none, and every result that carries one comes this way.
    if (first !== undefined) seen ??= new Set([indicatorKey(first)]);
    first ??= name;
    const repeated = seen !== undefined && seen.size === seen.add(indicatorKey(name)).size;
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

function check(profile: Profile, context: RuleContext): void {
  checkFigures(profile, context);
  checkPassMarks(profile, context);
  checkClaim(profile, context);
}

export const profileKind = namedFileKind<Profile, "fidelity-profile">({
  id: "fidelity-profile",
  title: "fidelity profile",
  shape: profileShape,
  rules: [{ ...profileFile, check }],
  guess: (record) => "passMarks" in record || "generativeScore" in record,
  checked: ["shape", "weights, thresholds, pass marks and the claim"],
});
