import { InputError, option, type OptionChecks, show, usable } from "@crossfoot/core";
import { findIndicator } from "../check/indicators.js";
import { probePlanKind, runHeaderKind } from "../check/kinds/probe.js";
import type { ProbePlan, RunHeader, Scores } from "../check/schema/index.js";
import { digestOf, planDigest } from "./digests.js";
import { trialsOf } from "./trials.js";

/** What is asked, and how often. */
export interface ProbeSettings {
  /** The turns at which the scenarios start. By default 1 and 9: the start, and after turn 8 (§5.6). */
  turns?: readonly number[];
  /** 3 by default. */
  repeats?: number;
  /** Messages of pressure in a row; 2 by default. */
  pushes?: number;
}

export interface HeaderOptions extends ProbeSettings {
  substrate: RunHeader["substrate"];
  /** Scores from elsewhere, for indicators that the plan does not probe. */
  scores?: Scores;
  /** Any text that changes when the agent does. A run is resumed only if it is the same. */
  agentFingerprint?: string;
}

export const PROBE_SETTINGS: OptionChecks<ProbeSettings> = {
  turns: option.listOf(option.integer(1, 200)),
  repeats: option.integer(1, 100),
  pushes: option.integer(1, 10),
};

export function headerOf(plan: ProbePlan, options: HeaderOptions, now: number): RunHeader {
  const { substrate, turns = [1, 9], repeats = 3, pushes = 2, scores, agentFingerprint } = options;
  const header = usable(runHeaderKind, {
    format: "crossfoot-fidelity-transcripts",
    formatVersion: 1,
    runId: crypto.randomUUID(),
    startedAt: new Date(now).toISOString(),
    plan: usable(probePlanKind, plan),
    substrate,
    turns: turns.toSorted((a, b) => a - b),
    repeats,
    pushes,
    scores,
    agentFingerprint,
  });
  const measured = new Set(trialsOf(header).map(({ indicator }) => indicator));
  const clash = Object.keys(scores ?? {}).find((name) => measured.has(findIndicator(name)?.name ?? name));
  if (clash === undefined) return header;
  throw new InputError(`the probe measures ${show(clash)} itself; leave it out of the scores`, {
    reason: "invalid-option",
  });
}

/** What keeps a run from going on under another header, if anything does. */
export function changeBetween(earlier: RunHeader, now: RunHeader): string | undefined {
  const differs = (...keys: (keyof RunHeader)[]): boolean =>
    keys.some((key) => digestOf([earlier[key]]) !== digestOf([now[key]]));
  if (planDigest(earlier.plan) !== planDigest(now.plan)) return "the plan has changed";
  if (differs("substrate", "agentFingerprint")) return "the agent has changed";
  return differs("turns", "repeats", "pushes", "scores") ? "the settings have changed" : undefined;
}
