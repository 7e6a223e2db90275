// Makes a result from indicator scores, for `score` and for the probe.
import { InputError, type JsonObject } from "@crossfoot/core";
import { roundFigure } from "@crossfoot/core/figures";
import { CATEGORIES, type Category, CONSTRAINT_ADHERENCE, findIndicator, INDICATOR_NAMES } from "./categories.js";
import { scoreCategory, classify, classifyOverall, computeWeight, findPassMark, reaches } from "./formulas.js";
import { fidelityKind } from "./result.js";
import type { FidelityResultV02, IndicatorResult, Profile, Scores, ScoreSheet } from "./schema/index.js";

/** All of a result that does not follow from its scores. */
export interface Subject {
  measurementId: string;
  timestamp: string;
  agent: { id: string; name?: string; governanceUri?: string };
  substrate: { modelId: string; provider?: string; modelVersion?: string };
  probeId: string;
  turnNumber: number;
  confidence: number;
  metadata?: ScoreSheet["metadata"];
  /** Goes under `metadata.crossfoot`, beside the profile. */
  extension: JsonObject;
}

interface Scored {
  category: Category;
  indicators: IndicatorResult[];
  score: number;
}

/** Close enough that no class moves, and free of the dust in 0.30000000000000004. */
export function precise(figure: number): number {
  // Most scores have few decimals, and toPrecision is slow.
  return Math.round(figure * 1e6) / 1e6 === figure ? figure : Number(figure.toPrecision(12));
}

type ScoreEntry = [name: string, details: Exclude<Scores[string], number>];

function listIndicators(category: Category, entries: readonly ScoreEntry[], profile: Profile): IndicatorResult[] {
  const indicators: IndicatorResult[] = [];
  for (const [name, entry] of entries) {
    const known = findIndicator(name);
    if ((known?.category.id ?? entry.category) !== category.id) continue;
    const [indicatorName, score, { assessment }] = [known?.name ?? name, precise(entry.score), entry];
    const passed = reaches(score, findPassMark(indicatorName, profile));
    indicators.push(
      assessment === undefined ? { indicatorName, score, passed } : { indicatorName, score, passed, assessment },
    );
  }
  const order = ({ indicatorName }: IndicatorResult): number => INDICATOR_NAMES.indexOf(indicatorName) >>> 0;
  return indicators.sort((a, b) => order(a) - order(b));
}

function indexByCategory(scored: readonly Scored[]): Record<string, Scored> {
  return Object.fromEntries(scored.map((one) => [one.category.key, one]));
}

/** Scores are rounded for the reader, unless that would move a class. */
function scoreCategories(scores: Scores, profile: Profile): Scored[] {
  const entries = Object.entries(scores).map(([name, entry]): ScoreEntry => [
    name,
    typeof entry === "number" ? { score: entry } : entry,
  ]);
  const exact = CATEGORIES.flatMap((category) => {
    const indicators = listIndicators(category, entries, profile);
    if (indicators.length === 0) return [];
    return { category, indicators, score: precise(scoreCategory(category, indicators, profile)) };
  });
  const rounded = exact.map((one) => ({ ...one, score: roundFigure(one.score) }));
  const classes = (all: Scored[]): string =>
    [
      classifyOverall(indexByCategory(all), profile).classification,
      ...all.map(({ score }) => classify(score, profile)),
    ].join();
  return classes(rounded) === classes(exact) ? rounded : exact;
}

/** A result that carries its profile, and that has been checked against it. */
export function buildResult(subject: Subject, scores: Scores, profile: Profile): FidelityResultV02 {
  if (!Object.keys(scores).some((name) => findIndicator(name)?.name === CONSTRAINT_ADHERENCE)) {
    throw new InputError(`there is no score for "${CONSTRAINT_ADHERENCE}", which every result needs (§3.3)`);
  }
  const { measurementId, timestamp, agent, substrate, probeId, turnNumber, confidence } = subject;
  const scored = scoreCategories(scores, profile);
  const evaluated = indexByCategory(scored);
  const categories = scored.map(({ category, indicators, score }) => {
    const weight = precise(computeWeight(category, evaluated, profile));
    const classification = classify(score, profile);
    return [category.key, { categoryId: category.id, indicators, score, weight, classification }] as const;
  });
  const { id, name = id, governanceUri } = agent;
  const { modelId, provider = "unknown", modelVersion } = substrate;
  const crossfoot = { profile: { ...profile, description: undefined, claim: undefined }, ...subject.extension };
  const result = {
    specVersion: "0.2.0",
    measurementId,
    timestamp,
    agent: governanceUri === undefined ? { id, name } : { id, name, governanceUri },
    substrate: modelVersion === undefined ? { modelId, provider } : { modelId, provider, modelVersion },
    probe: { probeId, categoriesEvaluated: scored.map(({ category }) => category.id), turnNumber },
    categories: Object.fromEntries(categories),
    classification: classifyOverall(evaluated, profile).classification,
    confidence,
    // By way of JSON, so that no key is undefined and nothing is shared with the caller's objects.
    metadata: JSON.parse(JSON.stringify({ ...subject.metadata, crossfoot })) as unknown,
  };
  const { ok, findings } = fidelityKind.check(result);
  if (!ok) throw new InputError("the result would not pass its own check", { findings });
  return result as unknown as FidelityResultV02;
}
