import {
  InputError,
  isInputError,
  formatList,
  option,
  type OptionsOf,
  requireOptions,
  requireUsable,
} from "@crossfoot/core";
import { roundFigure } from "@crossfoot/core/figures";
import { findIndicator, INDICATOR_NAMES } from "../check/categories.js";
import { defaultProfile, profileKind } from "../check/profile.js";
import type { FidelityResultV02, Profile, ScoreSheet } from "../check/schema/index.js";
import { scoreSheetKind } from "../check/score-sheet.js";
import { buildResult, embedProfile } from "./build-result.js";

export const SCORE_OPTIONS = {
  profile: option.typed<Profile>(option.object),
  /** The timestamp of a sheet that has none. The clock by default. */
  now: option.time,
  /** This and the rest win over what a sheet says. */
  agent: option.name,
  agentName: option.name,
  model: option.name,
  provider: option.name,
  turn: option.integer(0),
  confidence: option.fraction,
};

export type ScoreOptions = OptionsOf<typeof SCORE_OPTIONS>;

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
  return createScorer("scoreFidelity", options)(sheet, crypto.randomUUID());
}

/**
 * As `scoreFidelity`, for the sheets of a file. Results are many times the size of their scores, so each is made as it
 * is asked for. Going through them again gives the same ones.
 *
 * @param file For messages.
 */
export function scoreSheets(
  sheets: readonly ScoreSheet[],
  file: string,
  options: ScoreOptions = {},
): Iterable<FidelityResultV02> {
  const score = createScorer("scoreSheets", options);
  const ids: string[] = [];
  function* listResults(): Generator<FidelityResultV02> {
    for (const [index, sheet] of sheets.entries()) {
      try {
        yield score(sheet, (ids[index] ??= crypto.randomUUID()));
      } catch (error) {
        if (!isInputError(error)) throw error;
        const which = sheets.length > 1 ? `, measurement ${index + 1} of ${sheets.length}` : "";
        throw new InputError(`${file}${which}: ${error.message}`, error);
      }
    }
  }
  return { [Symbol.iterator]: listResults };
}

function createScorer(entry: string, options: ScoreOptions): (sheet: ScoreSheet, newId: string) => FidelityResultV02 {
  requireOptions(entry, options, SCORE_OPTIONS);
  const profile = embedProfile(requireUsable(profileKind, options.profile ?? defaultProfile));
  const now = new Date(options.now ?? Date.now()).toISOString();
  return (sheet, newId) => {
    const { measurementId = newId, timestamp = now, scores, metadata } = requireUsable(scoreSheetKind, sheet);
    const { agent = {}, substrate = {}, probe = {} } = sheet;
    const { agent: id = agent.id, model: modelId = substrate.modelId, turn: turnNumber = probe.turnNumber } = options;
    const { agentName: name = agent.name, provider = substrate.provider, confidence = sheet.confidence } = options;
    if (id === undefined || modelId === undefined || turnNumber === undefined) {
      const wanted = { "which agent": id, "which model": modelId, "which turn": turnNumber };
      const missing = Object.entries(wanted).flatMap(([what, value]) => (value === undefined ? what : []));
      throw new InputError(`the scores do not say ${formatList(missing, "or")} they are for`, {
        hint: "Give --agent, --model and --turn, columns of those names, or agent.id, substrate.modelId and probe.turnNumber.",
      });
    }
    const subject = {
      measurementId,
      timestamp,
      agent: { id, name, governanceUri: agent.governanceUri },
      substrate: { modelId, provider, modelVersion: substrate.modelVersion },
      probeId: probe.probeId ?? measurementId,
      turnNumber,
      confidence: confidence ?? roundFigure(Object.keys(scores).filter(findIndicator).length / INDICATOR_NAMES.length),
      confidenceMethod: confidence === undefined ? "coverage" : "stated",
      metadata,
    };
    return buildResult(subject, scores, profile);
  };
}
