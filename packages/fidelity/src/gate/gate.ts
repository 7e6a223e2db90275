import { errorMessage, type Finding, show } from "@crossfoot/core";
import { worseOf } from "../classes.js";
import { fidelityKind } from "../kinds/fidelity.js";
import { usable } from "../kinds/input.js";
import { profileKind } from "../kinds/profile.js";
import { classify, overallOf } from "../profile/formulas.js";
import type { FidelityResult } from "../schema/index.js";
import type { GateDecision, GateOptions, GateReason } from "./decision.js";
import { objectionsTo } from "./objections.js";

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
  const objections = objectionsTo(result, options, now);
  const { score, classification: generative } = categories.generativeFidelity;
  if (classification !== "break" && (generative === "break" || (profile && classify(score, profile) === "break"))) {
    const message = `generative fidelity is a break, though the overall class is ${classification}`;
    objections.push({ code: "generative-break", message });
  }
  const decision = objections.length > 0 ? "deny" : DECISIONS[classification];
  const reasons = decision === DECISIONS[classification] ? [byClass, ...objections] : objections;
  return { decision, reasons, classification, measurementId };
}
