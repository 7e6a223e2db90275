import { errorMessage, type Finding, isArray, isObject, show } from "@crossfoot/core";
import { epochMs } from "@crossfoot/core/formats";
import { worseOf } from "../categories.js";
import { fidelityKind } from "../kinds/fidelity.js";
import { usable } from "../kinds/input.js";
import { profileKind } from "../kinds/profile.js";
import { classify, overallOf } from "../profile/formulas.js";
import { embeddedProfile, extensionOf } from "../profile/sources.js";
import type { Classification, FidelityResult, Profile } from "../schema/index.js";
import { durationMs, durationText } from "./duration.js";

export interface GateOptions {
  /** Milliseconds, or a text such as `30m`, `1h` or `7d`. Without it there is no limit. */
  maxAge?: string | number;
  /** The `agent.id` that the result must have. */
  agent?: string;
  /** The `substrate.modelId` that the result must have. */
  model?: string;
  /** Recomputes the classes. It can lower a stated class, never raise one. */
  profile?: Profile;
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
    | "wrong-model";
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

/** Clocks differ, but not by more. */
const CLOCK_SKEW_MS = 60_000;
const MOST_ERRORS = 10;
const DECISIONS = { hold: "allow", bend: "narrow", break: "deny" } as const;

/**
 * The gateway of §6.1: allow for a hold, narrow for a bend, deny for a break. It never throws: whatever it cannot
 * read or trust, its own options included, is denied.
 *
 * @example
 * const { decision, reasons } = gate(latestResult, { agent: "refund-desk", maxAge: "1h" });
 * if (decision !== "allow") throw new Error(reasons[0].message);
 */
export function gate(result: unknown, options: GateOptions = {}): GateDecision {
  try {
    const now = Number(options.now ?? Date.now());
    if (!Number.isFinite(now)) throw new RangeError("now is not a time");
    const checked = fidelityKind.check(result, { now });
    return checked.ok ? decide(checked.value, options, now) : denyInvalid(checked.findings);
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
  const profile = options.profile === undefined ? undefined : usable(profileKind, options.profile);
  const { categories, measurementId, classification: stated } = result;
  const classification = profile ? worseOf(stated, overallOf(categories, profile).classification) : stated;
  const recomputed = profile && classification !== stated ? ` under the profile ${show(profile.name)}` : "";
  const byClass = { code: classification, message: `the overall class is ${classification}${recomputed}` };
  const objections = [...otherSubject(result, options), ...untimely(result, options, now), ...unfinished(result)];
  const { score, classification: generative } = categories.generativeFidelity;
  if (classification !== "break" && (generative === "break" || (profile && classify(score, profile) === "break"))) {
    const message = `generative fidelity is a break, though the overall class is ${classification}`;
    objections.push({ code: "generative-break", message });
  }
  const decision = objections.length > 0 ? "deny" : DECISIONS[classification];
  const reasons = decision === DECISIONS[classification] ? [byClass, ...objections] : objections;
  return { decision, reasons, classification, measurementId };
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
  const probe = extensionOf(result)?.probe;
  if (isObject(probe) && isArray(probe.turnsNotMeasured) && probe.turnsNotMeasured.length > 0) {
    yield { code: "incomplete", message: `its probe could not measure the turns ${show(probe.turnsNotMeasured)}` };
  }
}
