// Why a result may be denied whatever its class.
import { show } from "@crossfoot/core";
import { epochMs } from "@crossfoot/core/formats";
import { CONSTRAINT_ADHERENCE } from "../../check/categories.js";
import { bareName } from "../../check/indicators.js";
import { planDigest } from "../../probe/digests.js";
import { probeFiguresOf } from "../../probe/figures.js";
import { classify, passMarkOf, reaches } from "../../check/profile/formulas.js";
import { embeddedProfile } from "../../check/profile/sources.js";
import type { Classification, FidelityResult, Profile } from "../../check/schema/index.js";
import type { GateOptions, GateReason } from "./decision.js";
import { durationMs, durationText } from "./duration.js";
import { turnsOf } from "./whole-run.js";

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
  const measuredWith = plan && probeFiguresOf(result)?.digests.plan;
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
    return !passed || profiles.some((profile) => !reaches(own, passMarkOf(CONSTRAINT_ADHERENCE, profile)));
  });
  if (!failed) return [];
  const message = `constraint adherence failed with a score of ${failed.score}, though the overall class is ${overall}`;
  return [{ code: "constraint-adherence", message }];
}
