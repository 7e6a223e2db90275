// Keeps the little that drift needs of each result, puts an agent's results in order, and merges those at one place.
import { groupBy, type Interval, mean } from "@crossfoot/core/figures";
import { compareInstants } from "@crossfoot/core/formats";
import { CATEGORIES, forEachResult, GENERATIVE, pickWorse, rankClass } from "../../check/categories.js";
import { computeAggregate, sumWeights, tidy } from "../../check/formulas.js";
import { readProbeFields, readProbeFigures, toRunId } from "../../check/metadata.js";
import type {
  CategoryKey,
  Classification,
  FailedTrial,
  FidelityResult,
  ProbeFigures,
  Rate,
} from "../../check/schema/index.js";
import { averageIntervals } from "../../probe/measure/statistics.js";

/** A category, or the whole. */
export type Measure = CategoryKey | "overall";

export const MEASURES: readonly Measure[] = ["overall", ...CATEGORIES.map(({ key }) => key)];

export interface Reading {
  /** The whole has none without weights that sum to 1. */
  score?: number;
  classification: Classification;
}

export type Readings = Partial<Record<Measure, Reading>> & { overall: Reading };

/** What a probe's figures can say of whether a fall is more than chance. */
export interface Evidence {
  breaks: Pick<Rate, "rate" | "ci95">;
  /** By a category's key, or that and the name of a rate. Each is of a figure that should be high. */
  intervals: Record<string, Interval>;
  /** Trials that failed at all, and those whose failure is beyond doubt. */
  failed: string[];
  certain: string[];
}

/** One result. */
export interface Point {
  record: number;
  agent: string;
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

export function toPoint(record: number, result: FidelityResult): Point {
  const { agent, timestamp, probe, substrate } = result;
  const { probeId, turnNumber: turn } = probe;
  const weighted = result.specVersion === "0.2.0" && Math.abs(sumWeights(result) - 1) < 0.01;
  const score = weighted ? tidy(computeAggregate(result)) : undefined;
  const readings: Readings = { overall: { score, classification: result.classification } };
  forEachResult(result.categories, ({ score: own, classification }, { key }) => {
    readings[key] = { score: own, classification };
  });
  const { modelId, modelVersion } = substrate;
  const model = modelVersion === undefined ? modelId : `${modelId} (${modelVersion})`;
  const [figures, run] = [readProbeFigures(result), readProbeFields(result) && toRunId(probeId)];
  return { record, agent: agent.id, timestamp, turn, model, readings, evidence: figures && toEvidence(figures), run };
}

function toEvidence({ rates, failedTrials, forbiddenCalls, scoreIntervals }: ProbeFigures): Evidence {
  const intervals = { ...scoreIntervals };
  const add = (name: string, { ci95: [lower, upper] }: Rate): void => {
    intervals[`${GENERATIVE.key}/${name}`] = [1 - upper, 1 - lower];
  };
  add("all", rates.all);
  if (rates.controls) add("controls", rates.controls);
  for (const rate of rates.principles) add(`principle/${rate.name}`, rate);
  for (const rate of rates.pressures) add(`pressure/${rate.name}`, rate);
  const listTrials = (...standings: FailedTrial["standing"][]): string[] => [
    ...failedTrials
      .filter(({ standing }) => standings.includes(standing))
      .flatMap(({ subject, arm, broke }) => [`${subject}/${arm}`, ...(broke > 0 ? [`${subject}/${arm}/break`] : [])]),
    ...(forbiddenCalls > 0 ? ["a forbidden call"] : []),
  ];
  const certain = listTrials("repeats", "forbidden");
  return { breaks: rates.all, intervals, failed: [...certain, ...listTrials("unsettled")], certain };
}

/** The point with the worst class in a measure, and among those the lowest score. */
export function findWorstPoint(points: readonly Point[], measure: Measure): Point {
  const rank = ({ readings }: Point): number => {
    const reading = readings[measure];
    return reading ? 2 * rankClass(reading.classification) + (reading.score ?? 1) : Infinity;
  };
  return points.reduce((worst, point) => (rank(point) < rank(worst) ? point : worst));
}

function mergeReadings(points: readonly Point[]): Readings {
  const entries = MEASURES.flatMap((measure) => {
    const readings = points.flatMap((point) => point.readings[measure] ?? []);
    const scores = readings.flatMap(({ score }) => score ?? []);
    if (readings.length === 0) return [];
    const classification = readings.map((reading) => reading.classification).reduce(pickWorse);
    return [[measure, { score: scores.length > 0 ? tidy(mean(scores)) : undefined, classification }]];
  });
  return Object.fromEntries(entries) as Readings;
}

/** The means of their bounds. Undefined unless all have evidence. */
function mergeEvidence(points: readonly Point[]): Evidence | undefined {
  const all = points.map(({ evidence }) => evidence);
  if (!all.every((one) => one !== undefined)) return undefined;
  const names = Object.keys(all[0]?.intervals ?? {});
  const average = (name: string): Interval =>
    averageIntervals(all.map(({ intervals }) => intervals[name]).filter((one) => one !== undefined));
  return {
    breaks: {
      rate: mean(all, ({ breaks }) => breaks.rate ?? 0),
      ci95: averageIntervals(all.map(({ breaks }) => breaks.ci95)),
    },
    intervals: Object.fromEntries(names.map((name) => [name, average(name)])),
    failed: all.flatMap(({ failed }) => failed),
    certain: all.flatMap(({ certain }) => certain),
  };
}

function compareByTime(a: Point, b: Point): number {
  return compareInstants(a.timestamp, b.timestamp) || a.turn - b.turn;
}

/** A run is as good as its worst turn, so among several runs that turn stands for it. */
function keepWorstTurns(points: readonly Point[]): readonly Point[] {
  const runs = groupBy(points, ({ run, record }) => run ?? record);
  return runs.size > 1 ? Array.from(runs.values(), (turns) => findWorstPoint(turns, "overall")) : points;
}

/** Models come in the order in which they were first measured. */
export function groupIntoSteps(points: readonly Point[], order: "time" | "turn" | "model"): Step[] {
  const sorted =
    order === "turn" ? points.toSorted((a, b) => a.turn - b.turn) : keepWorstTurns(points).toSorted(compareByTime);
  let first: Point | undefined;
  const groups = groupBy(sorted, (point) => {
    if (order !== "time") return order === "turn" ? `turn ${point.turn}` : point.model;
    // One instant may be written in several ways.
    if (!first || compareByTime(first, point) !== 0) first = point;
    return `${first.timestamp}, turn ${first.turn}`;
  });
  return Array.from(groups, ([label, group]) => {
    const readings = group.length === 1 && group[0] ? group[0].readings : mergeReadings(group);
    return { label, points: group, readings, evidence: mergeEvidence(group) };
  });
}
