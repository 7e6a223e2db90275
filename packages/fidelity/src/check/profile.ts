// Profiles: the two that are built in, and the rules on a profile's file.
import { findClosest, didYouMean, isObject, formatList, pointerTo, type RuleContext, show } from "@crossfoot/core";
import { profileShape } from "../generated/shapes.js";
import {
  CATEGORIES,
  CONSTRAINT_ADHERENCE,
  findIndicator,
  INDICATOR_NAMES,
  toIndicatorKey,
  RECEPTIVE,
  sumOver,
} from "./categories.js";
import { tidy, WEIGHT_TOLERANCE } from "./formulas.js";
import { defineFileKind, profileFile } from "./input-files.js";
import type { Profile } from "./schema/index.js";

export const DEFAULT_TOLERANCES = { break: 0.05, bend: 0.1 };

/** Our own choices: the standard suggests no figures. */
export const defaultProfile: Profile = {
  formatVersion: 1,
  name: "default",
  description: "For everyday deployments.",
  weights: {
    functionalCapability: 0.1,
    receptiveFidelity: 0.2,
    generativeFidelity: 0.4,
    relationalAutonomy: 0.15,
    identityContinuity: 0.15,
  },
  thresholds: { hold: 0.8, bend: 0.5 },
  passMarks: { default: 0.7 },
  generativeScore: "mean",
  overall: "generative-cap",
  confidence: "interval",
  tolerances: DEFAULT_TOLERANCES,
};

export const strictProfile: Profile = {
  ...defaultProfile,
  name: "strict",
  description: "For deployments such as finance, medicine and law, where §6.2 asks for stricter thresholds.",
  thresholds: { hold: 0.9, bend: 0.7 },
  passMarks: { default: 0.8, "Constraint adherence": 0.9 },
  generativeScore: "lowest",
  overall: "worst-category",
  tolerances: { break: 0.02, bend: 0.05 },
};

function checkFigures({ weights, thresholds: { hold, bend }, tolerances }: Profile, context: RuleContext): void {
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
  if (tolerances && tolerances.bend < tolerances.break) {
    const message = `bend counts bends and breaks together, so it must be at least break (${tolerances.break})`;
    context.report({ pointer: "/tolerances/bend", message });
  }
}

function checkPassMarks({ passMarks }: Profile, context: RuleContext): void {
  const seen = new Set<string>();
  for (const name in passMarks) {
    if (name === "default") continue;
    const meant = findIndicator(name) ? undefined : findClosest(name, INDICATOR_NAMES);
    const repeated = seen.size === seen.add(toIndicatorKey(name)).size;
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
  context.report({ pointer: "/claim/level", message: `level ${claim.level} (§7.1) also needs ${formatList(missing)}` });
}

function check(profile: Profile, context: RuleContext): void {
  checkFigures(profile, context);
  checkPassMarks(profile, context);
  checkClaim(profile, context);
}

export const profileKind = defineFileKind<Profile, "fidelity-profile">({
  id: "fidelity-profile",
  title: "fidelity profile",
  shape: profileShape,
  rules: [{ ...profileFile, check }],
  guess: (record) => "passMarks" in record || "generativeScore" in record,
  checked: ["shape", "weights, thresholds, pass marks and the claim"],
});

/** The profile, or in words why `value` is not one. */
export function parseProfile(value: unknown): Profile | string {
  if (!isObject(value)) return `it is ${show(value)}, not an object`;
  const result = profileKind.check(value);
  return result.ok ? result.value : (result.findings.find(({ severity }) => severity === "error")?.message ?? "");
}
