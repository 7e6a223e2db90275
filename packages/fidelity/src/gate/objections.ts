// Why a result may be denied whatever its class.
import { isArray, isObject, show } from "@crossfoot/core";
import { epochMs } from "@crossfoot/core/formats";
import { embeddedProfile, extensionOf } from "../profile/sources.js";
import type { FidelityResult } from "../schema/index.js";
import type { GateOptions, GateReason } from "./decision.js";
import { durationMs, durationText } from "./duration.js";

/** Clocks differ, but not by more. */
const CLOCK_SKEW_MS = 60_000;

export function objectionsTo(result: FidelityResult, options: GateOptions, now: number): GateReason[] {
  return [...otherSubject(result, options), ...untimely(result, options, now), ...unfinished(result)];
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
