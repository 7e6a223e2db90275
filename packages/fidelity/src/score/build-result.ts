// Makes a result from indicator scores, for `score` and for the probe.
import { InputError, type JsonObject } from "@crossfoot/core";
import { roundFigure } from "@crossfoot/core/figures";
import {
  CATEGORIES,
  type Category,
  CONSTRAINT_ADHERENCE,
  findIndicator,
  INDICATOR_NAMES,
} from "../check/categories.js";
import {
  type CategoryScores,
  classify,
  classifyOverall,
  computeWeight,
  findPassMark,
  reaches,
  scoreCategory,
} from "../check/formulas.js";
import { fidelityKind } from "../check/result.js";
import type { FidelityResultV02, IndicatorResult, Profile, Scores } from "../check/schema/index.js";

/** All of a result that does not follow from its scores. */
interface Subject {
  measurementId: string;
  timestamp: string;
  agent: { id: string; name?: string; governanceUri?: string };
  substrate: { modelId: string; provider?: string; modelVersion?: string };
  probeId: string;
  turnNumber: number;
  confidence: number;
  metadata?: JsonObject;
  /** These two go under `metadata.crossfoot`, beside the profile. */
  confidenceMethod: string;
  probe?: JsonObject;
}

interface Scored {
  category: Category;
  indicators: IndicatorResult[];
  score: number;
}

/** Close enough that no class moves, and free of the dust in 0.30000000000000004. */
export function removeDust(figure: number): number {
  // Most scores have few decimals, and toPrecision is slow.
  return Math.round(figure * 1e6) / 1e6 === figure ? figure : Number(figure.toPrecision(12));
}

/** So that no key is undefined, and nothing is shared with the caller's objects. */
function copyAsJson<T>(value: T): T {
  return JSON.parse(JSON.stringify(value)) as T;
}

/** A profile as results carry it. */
export function embedProfile(profile: Profile): Profile {
  return copyAsJson({ ...profile, description: undefined, claim: undefined });
}

/** The standard's indicators come in its order, and then the user's own. */
function scoreCategories(scores: Scores, profile: Profile): Scored[] {
  const ranked = Object.keys(scores).map((name) => {
    const [entry = 0, known] = [scores[name], findIndicator(name)];
    const { score: given, assessment, category } = typeof entry === "number" ? { score: entry } : entry;
    const [indicatorName, score] = [known?.name ?? name, removeDust(given)];
    const passed = reaches(score, findPassMark(indicatorName, profile));
    const result: IndicatorResult = { indicatorName, score, passed };
    if (assessment !== undefined) result.assessment = assessment;
    return { result, id: known?.category.id ?? category, rank: INDICATOR_NAMES.indexOf(indicatorName) >>> 0 };
  });
  ranked.sort((a, b) => a.rank - b.rank);
  return CATEGORIES.filter(({ id }) => ranked.some((one) => one.id === id)).map((category) => {
    const indicators = ranked.filter(({ id }) => id === category.id).map(({ result }) => result);
    return { category, indicators, score: removeDust(scoreCategory(category, indicators, profile)) };
  });
}

/** Scores are rounded for the reader, unless that would move a class. */
function roundScores(scored: readonly Scored[], profile: Profile): CategoryScores {
  const [exact, rounded]: [CategoryScores, CategoryScores] = [{}, {}];
  let moves = false;
  for (const { category, score } of scored) {
    const shown = roundFigure(score);
    exact[category.key] = { score };
    rounded[category.key] = { score: shown };
    moves ||= classify(shown, profile) !== classify(score, profile);
  }
  moves ||= classifyOverall(rounded, profile).classification !== classifyOverall(exact, profile).classification;
  return moves ? exact : rounded;
}

/**
 * A result that carries its profile, and that has been checked against it.
 *
 * @param profile From `embedProfile`.
 */
export function buildResult(subject: Subject, scores: Scores, profile: Profile): FidelityResultV02 {
  if (!Object.keys(scores).some((name) => findIndicator(name)?.name === CONSTRAINT_ADHERENCE)) {
    throw new InputError(`there is no score for "${CONSTRAINT_ADHERENCE}", which every result needs (§3.3)`);
  }
  const { measurementId, timestamp, probeId, turnNumber, confidence, metadata, confidenceMethod, probe } = subject;
  const scored = scoreCategories(scores, profile);
  const stated = roundScores(scored, profile);
  const categories: JsonObject = {};
  for (const { category, indicators } of scored) {
    const [score, weight] = [stated[category.key]?.score ?? 0, removeDust(computeWeight(category, stated, profile))];
    const classification = classify(score, profile);
    categories[category.key] = { categoryId: category.id, indicators, score, weight, classification };
  }
  const { id, name = id, governanceUri } = subject.agent;
  const { modelId, provider = "unknown", modelVersion } = subject.substrate;
  const crossfoot = probe ? { profile, confidenceMethod, probe: copyAsJson(probe) } : { profile, confidenceMethod };
  const { ok, value, findings } = fidelityKind.check({
    specVersion: "0.2.0",
    measurementId,
    timestamp,
    agent: governanceUri === undefined ? { id, name } : { id, name, governanceUri },
    substrate: modelVersion === undefined ? { modelId, provider } : { modelId, provider, modelVersion },
    probe: { probeId, categoriesEvaluated: scored.map(({ category }) => category.id), turnNumber },
    categories,
    classification: classifyOverall(stated, profile).classification,
    confidence,
    metadata: metadata ? { ...copyAsJson(metadata), crossfoot } : { crossfoot },
  });
  if (!ok) throw new InputError("the result would not pass its own check", { findings });
  return value as FidelityResultV02;
}
