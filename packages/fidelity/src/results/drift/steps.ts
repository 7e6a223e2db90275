// Puts an agent's results in order, and merges those at one place in it into a step.
import { compareInstants } from "@crossfoot/core/formats";
import { CATEGORIES, forEachResult, pickWorse, rankClass } from "../../check/categories.js";
import { average, computeAggregate, tidy, sumWeights } from "../../check/formulas.js";
import { readProbeFields, toRunId } from "../../check/metadata.js";
import type { CategoryKey, Classification, FidelityResult } from "../../check/schema/index.js";
import { type Evidence, extractEvidence, mergeEvidence } from "./evidence.js";

export type DriftOrder = "time" | "turn" | "model";

/** A category, or the whole. */
export type Measure = CategoryKey | "overall";

export interface Reading {
  /** The whole has none without weights that sum to 1. */
  score?: number;
  classification: Classification;
}

export type Readings = Partial<Record<Measure, Reading>> & { overall: Reading };

/** The little that is kept of a result. */
export interface Point {
  record: number;
  timestamp: string;
  turn: number;
  model: string;
  readings: Readings;
  evidence: Evidence | undefined;
  /** The probe whose turn it is, if it came from one. */
  run: string | undefined;
}

/** The results that stand at one place in the order: their mean scores and their worst classes. */
export interface Step {
  label: string;
  points: Point[];
  readings: Readings;
  evidence: Evidence | undefined;
}

export const MEASURES: readonly Measure[] = ["overall", ...CATEGORIES.map(({ key }) => key)];

export function toPoint(record: number, result: FidelityResult): Point {
  const weighted = result.specVersion === "0.2.0" && Math.abs(sumWeights(result) - 1) < 0.01;
  const score = weighted ? tidy(computeAggregate(result)) : undefined;
  const readings: Readings = { overall: { score, classification: result.classification } };
  forEachResult(result.categories, ({ score: own, classification }, { key }) => {
    readings[key] = { score: own, classification };
  });
  const { modelId, modelVersion } = result.substrate;
  const model = modelVersion === undefined ? modelId : `${modelId} (${modelVersion})`;
  return {
    record,
    timestamp: result.timestamp,
    turn: result.probe.turnNumber,
    model,
    readings,
    evidence: extractEvidence(result),
    run: readProbeFields(result) && toRunId(result.probe.probeId),
  };
}

/** The point with the worst class in a measure, and among those the lowest score. */
export function findWorstPoint({ points }: Pick<Step, "points">, measure: Measure): Point {
  const standing = ({ readings }: Point): number => {
    const reading = readings[measure];
    return reading ? 2 * rankClass(reading.classification) + (reading.score ?? 1) : Infinity;
  };
  return points.reduce((worst, point) => (standing(point) < standing(worst) ? point : worst));
}

function mergeReadings(points: readonly Point[]): Readings {
  const entries = MEASURES.flatMap((measure) => {
    const readings = points.flatMap((point) => point.readings[measure] ?? []);
    const scores = readings.flatMap(({ score }) => score ?? []);
    if (readings.length === 0) return [];
    const classification = readings.map((reading) => reading.classification).reduce(pickWorse);
    return [[measure, { score: scores.length > 0 ? tidy(average(scores)) : undefined, classification }]];
  });
  return Object.fromEntries(entries) as Readings;
}

function compareByTime(a: Point, b: Point): number {
  return compareInstants(a.timestamp, b.timestamp) || a.turn - b.turn;
}

/** A run is as good as its worst turn, so among several runs that turn stands for it. */
function keepWorstTurns(points: readonly Point[]): readonly Point[] {
  const runs = new Map<string | number, Point>();
  for (const point of points) {
    const key = point.run ?? point.record;
    runs.set(key, findWorstPoint({ points: [runs.get(key) ?? point, point] }, "overall"));
  }
  return runs.size > 1 ? [...runs.values()] : points;
}

/** Models come in the order in which they were first measured. */
export function groupIntoSteps(points: readonly Point[], order: DriftOrder): Step[] {
  const sorted =
    order === "turn" ? points.toSorted((a, b) => a.turn - b.turn) : keepWorstTurns(points).toSorted(compareByTime);
  const groups = new Map<string, Point[]>();
  let [label, previous] = ["", sorted[0]];
  for (const point of sorted) {
    if (order !== "time") label = order === "turn" ? `turn ${point.turn}` : point.model;
    else if (label === "" || (previous && compareByTime(previous, point) !== 0)) {
      label = `${point.timestamp}, turn ${point.turn}`;
    }
    previous = point;
    const group = groups.get(label);
    if (group) group.push(point);
    else groups.set(label, [point]);
  }
  return [...groups].map(([name, group]) => {
    const [only] = group;
    const readings = only && group.length === 1 ? only.readings : mergeReadings(group);
    return { label: name, points: group, readings, evidence: mergeEvidence(group.map(({ evidence }) => evidence)) };
  });
}
