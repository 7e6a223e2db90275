import { closest, didYouMean, listOf, pointerTo, type RuleContext, show } from "@crossfoot/core";
import { tidy, WEIGHT_TOLERANCE } from "../aggregate.js";
import { CATEGORIES, CONSTRAINT_ADHERENCE, RECEPTIVE } from "../categories.js";
import { profileShape } from "../generated/shapes.js";
import { findIndicator, INDICATOR_NAMES, indicatorKey } from "../indicators.js";
import { profileFile } from "../rules/input-files.js";
import type { Profile } from "../schema/index.js";
import { inputKind } from "./input.js";

type Reporter = Pick<RuleContext, "report">;

function checkFigures({ weights, thresholds: { hold, bend } }: Profile, context: Reporter): void {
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
}

function checkPassMarks({ passMarks }: Profile, context: Reporter): void {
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

function checkClaim({ claim }: Profile, context: Reporter): void {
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

function check(profile: Profile, context: Reporter): void {
  checkFigures(profile, context);
  checkPassMarks(profile, context);
  checkClaim(profile, context);
}

export const profileKind = inputKind("profile", "fidelity profile", profileShape, { ...profileFile, check });

class FaultCounter {
  faults = 0;

  report(): void {
    this.faults++;
  }
}

/** As `profileKind.check(value).ok`, without the cost of a whole check. */
export function isProfile(value: unknown): value is Profile {
  if (!profileShape.fits(value)) return false;
  const counter = new FaultCounter();
  check(value, counter);
  return counter.faults === 0;
}
