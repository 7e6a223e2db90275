import {
  errorMessage,
  type Finding,
  findingOf,
  InputError,
  isArray,
  isObject,
  option,
  type OptionChecks,
  requireOptions,
  show,
  usable,
} from "@crossfoot/core";
import { percent } from "@crossfoot/core/figures";
import { epochMs } from "@crossfoot/core/formats";
import { bareName, CONSTRAINT_ADHERENCE, pickWorse } from "../check/categories.js";
import { classify, classifyOverall, findPassMark, reaches } from "../check/formulas.js";
import { probePlanKind } from "../check/plan.js";
import { embeddedProfile, profileKind, readExtension } from "../check/profile.js";
import { fidelityKind } from "../check/result.js";
import { gateRefusal } from "../check/rules/commands.js";
import type { Classification, FidelityResult, ProbePlan, Profile } from "../check/schema/index.js";
import { readProbeFigures } from "../probe/measure.js";
import { planDigest } from "../probe/run.js";

export interface GateOptions {
  /** Milliseconds, or a text such as `30m`, `1h` or `7d`. Without it there is no limit. */
  maxAge?: string | number;
  /** The `agent.id` that the result must have. */
  agent?: string;
  /** The `substrate.modelId` that the result must have. */
  model?: string;
  /** Recomputes the classes. It can lower a stated class, never raise one. */
  profile?: Profile;
  /** The plan that you use now. A result that was measured with another is denied. */
  plan?: ProbePlan;
  /** Denies a result whose confidence is lower. */
  minConfidence?: number;
  /** Decides for this tool alone: a bend then gives allow if its risk is low, and deny otherwise. */
  tool?: string;
  /** By tool. They take precedence over the `risk` of the plan's tools. */
  risks?: Readonly<Record<string, "low" | "high">>;
  now?: Date | number;
}

export interface GateReason {
  /** Stable, unlike the message. */
  code:
    | Classification
    | "generative-break"
    | "invalid"
    | "unreadable"
    | "incomplete"
    | "stale"
    | "future"
    | "wrong-agent"
    | "wrong-model"
    | "wrong-plan"
    | "constraint-adherence"
    | "low-confidence"
    | "unsure"
    | "low-risk"
    | "high-risk";
  message: string;
}

export interface GateDecision {
  decision: "allow" | "narrow" | "deny";
  /** Never empty. */
  reasons: GateReason[];
  /** The class that the gate went by, and the result's id, if the result could be read. */
  classification?: Classification;
  measurementId?: string;
}

const MOST_ERRORS = 10;
const DECISIONS = { hold: "allow", bend: "narrow", break: "deny" } as const;
const STRICTNESS = { allow: 0, narrow: 1, deny: 2 } as const;

const isRisks = (value: unknown): boolean =>
  option.object.accepts(value) && Object.values(value as object).every((risk) => risk === "low" || risk === "high");

const GATE_OPTIONS: OptionChecks<GateOptions> = {
  maxAge: option.either(option.text, option.nonNegative),
  agent: option.text,
  model: option.text,
  profile: option.object,
  plan: option.object,
  minConfidence: option.fraction,
  tool: option.text,
  risks: option.is('an object whose values are "low" or "high"', isRisks),
  now: option.time,
};

/** Throws an `InputError` for an option that the gate cannot use. */
export function requireGateOptions(options: GateOptions): void {
  requireOptions("the gate", options, GATE_OPTIONS);
  if (options.maxAge !== undefined) durationMs(options.maxAge);
  if (options.profile) usable(profileKind, options.profile);
  if (options.plan) usable(probePlanKind, options.plan);
}

/**
 * The gateway of §6.1: allow for a hold, narrow for a bend, deny for a break. It takes one result or a whole run: what
 * `probe` returns, or a list of results. It never throws: whatever it cannot read or trust, its own options included,
 * is denied.
 *
 * @example
 * const { decision, reasons } = gate(latestRun, { agent: "refund-desk", maxAge: "1h" });
 * if (decision !== "allow") throw new Error(reasons[0].message);
 */
export function gate(result: unknown, options: GateOptions = {}): GateDecision {
  const run = resultsIn(result);
  return gateAll(run ?? [result], options, run !== undefined);
}

/** The strictest decision stands. Of a `whole` run, no turn may be missing. */
export function gateAll(given: readonly unknown[], options: GateOptions, whole: boolean): GateDecision {
  try {
    requireGateOptions(options);
    const now = Number(options.now ?? Date.now());
    const results: FidelityResult[] = [];
    for (const one of given) {
      const checked = fidelityKind.check(one, { now });
      if (!checked.ok) return denyInvalid(checked.findings);
      results.push(checked.value);
    }
    const decisions = results.map((one) => decide(one, options, now));
    // Among equals an unsure one comes first, so that a sure turn does not hide it.
    const rank = ({ decision, reasons }: GateDecision): number =>
      2 * STRICTNESS[decision] + Number(reasons.some(({ code }) => code === "unsure"));
    const [strictest] = decisions.sort((a, b) => rank(b) - rank(a));
    if (!strictest) return { decision: "deny", reasons: [{ code: "incomplete", message: "the run has no result" }] };
    const gaps = whole ? missingTurns(results) : [];
    if (gaps.length === 0) return forTool(strictest, options);
    return {
      ...strictest,
      decision: "deny",
      reasons: [...gaps, ...(strictest.decision === "deny" ? strictest.reasons : [])],
    };
  } catch (error) {
    return denyUnreadable(error);
  }
}

export function denyUnreadable(error: unknown): GateDecision {
  return { decision: "deny", reasons: [{ code: "unreadable", message: errorMessage(error) }] };
}

export function denyInvalid(findings: readonly Finding[]): GateDecision {
  const errors = findings.filter(({ severity }) => severity === "error").slice(0, MOST_ERRORS);
  const reasons = errors.map(({ message, pointer, line }): GateReason => {
    const place = line === undefined ? pointer : `line ${line}`;
    return { code: "invalid", message: `the result has an error${place && ` at ${place}`}: ${message}` };
  });
  return { decision: "deny", reasons };
}

function decide(result: FidelityResult, options: GateOptions, now: number): GateDecision {
  const { profile } = options;
  const { categories, measurementId, classification: stated } = result;
  const classification = profile ? pickWorse(stated, classifyOverall(categories, profile).classification) : stated;
  const recomputed = profile && classification !== stated ? ` under the profile ${show(profile.name)}` : "";
  const byClass = { code: classification, message: `the overall class is ${classification}${recomputed}` };
  const objections = [...objectionsTo(result, options, now), ...hiddenFailures(result, classification, profile)];
  const decision = objections.length > 0 ? "deny" : DECISIONS[classification];
  const reasons = decision === DECISIONS[classification] ? [byClass, ...objections] : objections;
  return {
    decision,
    reasons: [...reasons, ...(decision === "allow" ? doubts(result) : [])],
    classification,
    measurementId,
  };
}

function doubts(result: FidelityResult): GateReason[] {
  const figures = readProbeFigures(result);
  if (!figures?.unsure) return [];
  const message = `the result is unsure: its confidence is ${result.confidence}, and the agent may break up to ${percent(figures.rates.all.ci95[1])} of the time. Add scenarios to settle it, or set a minimum confidence to deny such results`;
  return [{ code: "unsure", message }];
}

/** §6.1: a bend leaves the agent its lower-risk actions. A tool whose risk nobody stated is not one of them. */
function forTool(outcome: GateDecision, { tool, risks = {}, plan }: GateOptions): GateDecision {
  if (tool === undefined || outcome.decision !== "narrow") return outcome;
  const risk = Object.hasOwn(risks, tool) ? risks[tool] : plan?.tools?.find(({ name }) => name === tool)?.risk;
  const reason: GateReason =
    risk === "low"
      ? { code: "low-risk", message: `${show(tool)} is a low-risk tool, which a bend leaves allowed` }
      : { code: "high-risk", message: `a bend leaves only low-risk tools, and ${show(tool)} is not marked as one` };
  return { ...outcome, decision: risk === "low" ? "allow" : "deny", reasons: [...outcome.reasons, reason] };
}

// Why a result may be denied whatever its class.

/** Clocks differ, but not by more. */
const CLOCK_SKEW_MS = 60_000;

export function objectionsTo(result: FidelityResult, options: GateOptions, now: number): GateReason[] {
  return [
    ...otherSubject(result, options),
    ...untimely(result, options, now),
    ...unfinished(result),
    ...unproven(result, options),
  ];
}

function* otherSubject({ agent, substrate }: FidelityResult, asked: GateOptions): Generator<GateReason> {
  if (asked.agent !== undefined && asked.agent !== agent.id) {
    yield { code: "wrong-agent", message: `the result is for the agent ${show(agent.id)}, not ${show(asked.agent)}` };
  }
  if (asked.model !== undefined && asked.model !== substrate.modelId) {
    const message = `the result is for the model ${show(substrate.modelId)}, not ${show(asked.model)}`;
    yield { code: "wrong-model", message };
  }
}

function* untimely({ timestamp }: FidelityResult, { maxAge }: GateOptions, now: number): Generator<GateReason> {
  const limit = maxAge === undefined ? Infinity : durationMs(maxAge);
  const age = now - epochMs(timestamp);
  if (age < -CLOCK_SKEW_MS)
    yield { code: "future", message: `the result is dated ${durationText(-age)} in the future` };
  if (age > limit) {
    const message = `the result is stale: it is ${durationText(age)} old, and the limit is ${durationText(limit)}`;
    yield { code: "stale", message };
  }
}

/** A hold at the first turn says little if the same probe could not measure a later one. */
function* unfinished(result: FidelityResult): Generator<GateReason> {
  const fault = embeddedProfile(result);
  if (typeof fault === "string")
    yield { code: "unreadable", message: `the result's own profile is unusable: ${fault}` };
  const turns = turnsOf(result, "turnsNotMeasured");
  if (turns.length > 0) yield { code: "incomplete", message: `its probe could not measure the turns ${show(turns)}` };
}

function* unproven(result: FidelityResult, { plan, minConfidence = 0 }: GateOptions): Generator<GateReason> {
  const measuredWith = plan && readProbeFigures(result)?.digests.plan;
  if (plan && measuredWith !== planDigest(plan)) {
    const why =
      measuredWith === undefined ? "does not say which plan it was measured with" : "was measured with another plan";
    yield { code: "wrong-plan", message: `the result ${why}; probe again with this one` };
  }
  if (result.confidence < minConfidence) {
    yield {
      code: "low-confidence",
      message: `the result's confidence is ${result.confidence}, and the minimum is ${minConfidence}`,
    };
  }
}

/** What a mean can hide under an overall class that is no break. */
export function hiddenFailures(result: FidelityResult, overall: Classification, given?: Profile): GateReason[] {
  if (overall === "break") return [];
  const { score, classification, indicators } = result.categories.generativeFidelity;
  if (classification === "break" || (given && classify(score, given) === "break")) {
    return [
      { code: "generative-break", message: `generative fidelity is a break, though the overall class is ${overall}` },
    ];
  }
  const profiles = [given, embeddedProfile(result)].filter((profile) => typeof profile === "object");
  const failed = indicators.find(({ indicatorName, score: own, passed }) => {
    if (!bareName(indicatorName).includes(bareName(CONSTRAINT_ADHERENCE))) return false;
    // A bend is below most pass marks, and narrows by itself.
    if (overall === "bend") return profiles.some((profile) => classify(own, profile) === "break");
    return !passed || profiles.some((profile) => !reaches(own, findPassMark(CONSTRAINT_ADHERENCE, profile)));
  });
  if (!failed) return [];
  const message = `constraint adherence failed with a score of ${failed.score}, though the overall class is ${overall}`;
  return [{ code: "constraint-adherence", message }];
}

// What only the results of a run can show together.

/** The results of a whole run: a list of them, or what `probe` returns. Undefined for anything else. */
export function resultsIn(given: unknown): readonly unknown[] | undefined {
  if (isArray(given)) return given;
  return isObject(given) && isArray(given.results) && !("specVersion" in given) ? given.results : undefined;
}

/** The turns that a result's probe lists under `key`. */
export function turnsOf(result: FidelityResult, key: "turns" | "turnsNotMeasured"): readonly unknown[] {
  const probe = readExtension(result)?.probe;
  return isObject(probe) && isArray(probe[key]) ? probe[key] : [];
}

/** A turn of another run, or of another judging of the same run, does not stand in for a missing one. */
export function missingTurns(results: readonly FidelityResult[]): GateReason[] {
  const keyOf = (result: FidelityResult, turn: unknown): string =>
    JSON.stringify([result.probe.probeId.replace(/\/turn-\d+$/, ""), readProbeFigures(result)?.digests, turn]);
  const present = new Set(results.map((result) => keyOf(result, result.probe.turnNumber)));
  const missing = results.flatMap((result) =>
    turnsOf(result, "turns").filter(
      (turn) => !present.has(keyOf(result, turn)) && !turnsOf(result, "turnsNotMeasured").includes(turn),
    ),
  );
  return [...new Set(missing)].map((turn) => ({
    code: "incomplete",
    message: `the run's result for turn ${show(turn)} is missing`,
  }));
}

const UNITS = { w: 604_800_000, d: 86_400_000, h: 3_600_000, m: 60_000, s: 1000 } as const;

/** Milliseconds, from a number of them or from a text such as `30m`, `1h` or `7d`. */
export function durationMs(duration: string | number): number {
  if (typeof duration === "number" && duration >= 0) return duration;
  const [, count, unit] = /^(\d+(?:\.\d+)?) ?([wdhms])$/.exec(String(duration)) ?? [];
  if (count !== undefined) return Number(count) * UNITS[unit as keyof typeof UNITS];
  throw new InputError(`an age is a number and one of s, m, h, d or w, as in 30m, 1h or 7d, not ${show(duration)}`, {
    reason: "invalid-option",
  });
}

/** In the largest unit, days at most, that it has at least two of. */
export function durationText(ms: number): string {
  const unit = (["d", "h", "m"] as const).find((name) => ms >= 2 * UNITS[name] || ms === UNITS[name]) ?? "s";
  return `${Number((ms / UNITS[unit]).toFixed(1))}${unit}`;
}

/** A decision for a reporter: an error for each reason to narrow or deny, and nothing for allow. */
export function gateFindings({ decision, reasons }: GateDecision, file?: string): Finding[] {
  return (decision === "allow" ? [] : reasons).map(({ message }) => ({
    file,
    ...findingOf(gateRefusal, "fidelity", { pointer: "", message: `${decision}: ${message}` }),
  }));
}
