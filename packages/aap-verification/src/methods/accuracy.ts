import { type Interval, Z_95 } from "@crossfoot/core/figures";
import { meanOf } from "./forecasts.js";
import type { Grade } from "./grade.js";

/** How good the graded forecasts are. */
export interface Accuracy {
  count: number;
  /** 0 is perfect, and a coin scores 0.25. */
  brier: number;
  /** The mean of −ln(the probability given to what happened). 0 is perfect, and a coin scores 0.693. */
  logScore: number;
  /** Forecasts that gave no probability to what happened. Each adds 36 to the sum behind `logScore`. */
  ruledOut: number;
  /** The Brier score of always forecasting how often each outcome happens. */
  baseRateBrier: number;
  /** 1 − `brier` ÷ `baseRateBrier`. Absent if the base rate is never wrong, which leaves no skill to show. */
  skill?: number;
  /** About 95%. Absent below 30 forecasts. */
  skillInterval?: Interval;
  /** Of the numeric calls, if there are any. */
  meanAbsoluteError?: number;
}

/** Below this many, a normal interval for a mean is too narrow. */
export const FEWEST_FOR_AN_INTERVAL = 30;

export function sumOf(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0);
}

/** The normal 95% interval for the mean of independent values. */
export function meanInterval(values: readonly number[]): Interval | undefined {
  if (values.length < FEWEST_FOR_AN_INTERVAL) return undefined;
  const mean = sumOf(values) / values.length;
  const margin = Z_95 * Math.sqrt(meanOf(values, (value) => (value - mean) ** 2) / (values.length - 1));
  return [mean - margin, mean + margin];
}

export function logScoreOf(grades: readonly Grade[]): number {
  return meanOf(grades, ({ given }) => -Math.log(Math.max(given, Number.EPSILON))) + 0;
}

export function accuracyOf(grades: readonly Grade[]): Accuracy | undefined {
  if (grades.length === 0) return undefined;
  const references = referenceLosses(grades);
  const [brier, baseRateBrier] = [meanOf(grades, (grade) => grade.brier), sumOf(references) / grades.length];
  const gain = meanInterval(grades.map((grade, index) => (references[index] ?? 0) - grade.brier));
  const errors = grades.flatMap(({ absoluteError }) => absoluteError ?? []);
  return {
    count: grades.length,
    brier,
    logScore: logScoreOf(grades),
    ruledOut: grades.filter(({ given }) => given === 0).length,
    baseRateBrier,
    ...(baseRateBrier > 0 && { skill: 1 - brier / baseRateBrier }),
    ...(baseRateBrier > 0 && gain && { skillInterval: [gain[0] / baseRateBrier, gain[1] / baseRateBrier] }),
    ...(errors.length > 0 && { meanAbsoluteError: sumOf(errors) / errors.length }),
  };
}

/**
 * The Brier score that a forecaster with no insight gets for each call. For each type of question it knows the base
 * rates, or spreads its bets evenly if that is better: else a record could look skilled by giving each game's
 * outcomes names of their own. No predicted probability enters here, and one more call never lowers the sum.
 */
export function referenceLosses(grades: readonly Grade[]): number[] {
  const losses = new Map<Grade, number>();
  for (const group of byTypeOfQuestion(grades)) {
    const byBaseRate = typeof group[0]?.actual === "number" ? bestFixedNumber(group) : baseRates(group);
    // An answer that never happens makes no question harder, however many are listed.
    const happened = new Set(group.map(({ actual }) => actual));
    const even = group.map(
      ({ answers = [] }) => (1 - 1 / Math.max(2, answers.filter((one) => happened.has(one)).length)) / 2,
    );
    const better = sumOf(byBaseRate) <= sumOf(even) ? byBaseRate : even;
    group.forEach((grade, index) => losses.set(grade, better[index] ?? 0));
  }
  return grades.map((grade) => losses.get(grade) ?? 0);
}

const BANDS_PER_DOUBLING = 4;

/** Numbers go by the size of their tolerance, or knowing which of one's own tolerances is wide would pass for skill. */
function byTypeOfQuestion(grades: readonly Grade[]): Iterable<Grade[]> {
  const groups = new Map<string | number, Grade[]>();
  for (const grade of grades) {
    const { actual, tolerance } = grade;
    const type = tolerance === undefined ? typeof actual : Math.round(BANDS_PER_DOUBLING * Math.log2(tolerance));
    const group = groups.get(type) ?? [];
    group.push(grade);
    groups.set(type, group);
  }
  return groups.values();
}

function baseRates(grades: readonly Grade[]): number[] {
  const counts = new Map<unknown, number>();
  for (const { actual } of grades) counts.set(actual, (counts.get(actual) ?? 0) + 1);
  const squares = sumOf([...counts.values()].map((count) => (count / grades.length) ** 2));
  return grades.map(({ actual }) => (squares + 1) / 2 - (counts.get(actual) ?? 0) / grades.length);
}

/** Always naming the one number that is most often within tolerance, so that a wide tolerance earns nothing. */
function bestFixedNumber(grades: readonly Grade[]): number[] {
  const ranges = grades.map(({ actual, tolerance = 0 }): Interval => [+actual - tolerance, +actual + tolerance]);
  const [starts, ends] = [0, 1].map((side) => Float64Array.from(ranges, (range) => range[side] ?? 0).sort());
  let [best, most, closed] = [0, 0, 0];
  starts?.forEach((start, index) => {
    while ((ends?.[closed] ?? Infinity) < start) closed++;
    if (index + 1 - closed > most) [best, most] = [start, index + 1 - closed];
  });
  const rate = most / grades.length;
  return ranges.map(([from, to]) => (from <= best && best <= to ? (1 - rate) ** 2 : rate ** 2 + 1) / 2);
}
