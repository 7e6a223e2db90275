import { errorMessage, type Finding, option, type OptionChecks, requireOptions, show, usable } from "@crossfoot/core";
import { percent } from "@crossfoot/core/figures";
import { worseOf } from "../../check/classes.js";
import { fidelityKind } from "../../check/kinds/fidelity.js";
import { probePlanKind } from "../../check/kinds/probe.js";
import { profileKind } from "../../check/kinds/profile.js";
import { probeFiguresOf } from "../../probe/figures.js";
import { overallOf } from "../../check/profile/formulas.js";
import type { FidelityResult } from "../../check/schema/index.js";
import type { GateDecision, GateOptions, GateReason } from "./decision.js";
import { durationMs } from "./duration.js";
import { hiddenFailures, objectionsTo } from "./objections.js";
import { missingTurns, resultsIn } from "./whole-run.js";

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
  const classification = profile ? worseOf(stated, overallOf(categories, profile).classification) : stated;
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
  const figures = probeFiguresOf(result);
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
