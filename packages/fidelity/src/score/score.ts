import { InputError, listOf, option, requireOptions, usable } from "@crossfoot/core";
import { roundFigure } from "@crossfoot/core/figures";
import { buildResult } from "../check/build-result.js";
import { findIndicator, INDICATOR_NAMES } from "../check/categories.js";
import { defaultProfile, profileKind } from "../check/profile.js";
import type { FidelityResultV02, Profile, ScoreSheet } from "../check/schema/index.js";
import { scoreSheetKind } from "../check/score-sheet.js";

export interface ScoreOptions {
  profile?: Profile;
  /** The timestamp of a sheet that has none. The clock by default. */
  now?: Date | number;
}

/**
 * Turns indicator scores into a result. Throws an `InputError` if the sheet or the profile cannot give one.
 *
 * @example
 * const result = scoreFidelity({
 *   agent: { id: "refund-desk" },
 *   substrate: { modelId: "example-large" },
 *   probe: { turnNumber: 9 },
 *   scores: { "Constraint adherence": 0.9, "Voice consistency": 0.8 },
 * });
 */
export function scoreFidelity(sheet: ScoreSheet, options: ScoreOptions = {}): FidelityResultV02 {
  requireOptions("scoreFidelity", options, { profile: option.object, now: option.time });
  const profile = usable(profileKind, options.profile ?? defaultProfile);
  const { agent, substrate, probe, scores, confidence, metadata, ...rest } = usable(scoreSheetKind, sheet);
  if (agent?.id === undefined || substrate?.modelId === undefined || probe?.turnNumber === undefined) {
    const wanted = { "which agent": agent?.id, "which model": substrate?.modelId, "which turn": probe?.turnNumber };
    const missing = Object.entries(wanted).flatMap(([what, value]) => (value === undefined ? what : []));
    throw new InputError(`the scores do not say ${listOf(missing, "or")} they are for`, {
      hint: "Give --agent, --model and --turn, columns of those names, or agent.id, substrate.modelId and probe.turnNumber.",
    });
  }
  const { measurementId = crypto.randomUUID(), timestamp = new Date(options.now ?? Date.now()).toISOString() } = rest;
  const coverage = Object.keys(scores).filter((name) => findIndicator(name)).length / INDICATOR_NAMES.length;
  const subject = {
    measurementId,
    timestamp,
    agent: { ...agent, id: agent.id },
    substrate: { ...substrate, modelId: substrate.modelId },
    probeId: probe.probeId ?? measurementId,
    turnNumber: probe.turnNumber,
    confidence: confidence ?? roundFigure(coverage),
    metadata,
    extension: { confidenceMethod: confidence === undefined ? "coverage" : "stated" },
  };
  return buildResult(subject, scores, profile);
}
