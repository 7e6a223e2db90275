import { groupBy, type Interval, mean, addUp, Z_95 } from "@crossfoot/core/figures";
import type { Grade } from "../check/grade.js";
import { type Clustered, findMargin, sumByCluster } from "./statistics.js";

/** No forecast can have a higher Brier score, so leaving a call ungraded never pays. */
export const WORST_BRIER = 1;

/** A call, or the place of one that should be there. Without a grade it gets the worst score. */
export interface Attempt extends Clustered {
  readonly grade?: Grade | undefined;
}

export function findLoss({ grade }: Attempt): number {
  return grade?.brier ?? WORST_BRIER;
}

/** How good the forecasts are. */
export interface Accuracy {
  /** The graded calls, which the Brier score and the log score are of. */
  count: number;
  /** 0 is perfect, and a coin scores 0.25. */
  brier: number;
  /** The mean of −ln(the probability given to what happened). 0 is perfect, and a coin scores 0.693. */
  logScore: number;
  /** Forecasts that gave no probability to what happened. Each adds 36 to the sum behind `logScore`. */
  ruledOut: number;
  /** The Brier score of always forecasting how often each outcome happens. */
  baseRateBrier: number;
  /** The Brier score of the baseline in the buyer's questions, if they have one. Skill is then against that. */
  baselineBrier?: number;
  /** Calls that are ungraded, unverified or missing, and skipped questions. `skill` gives each the worst score. */
  forfeited: number;
  /** The share of the base rate's or the baseline's error that the agent avoids. Absent if that has no error. */
  skill?: number;
  /** The skill on the graded calls alone, if any others are forfeited. The agent may have chosen them. */
  gradedSkill?: number;
  /** How many different targets or events `skill` rests on. */
  clusters: number;
  /** About 95%. Absent below 30 clusters. */
  skillInterval?: Interval;
  /** The interval lies above 0, and yet such a gain would be common if the reference's probabilities were right. */
  tooFewUpsets?: true;
  /** Of the numeric calls, if there are any. */
  meanAbsoluteError?: number;
}

export interface Contest {
  attempts: readonly Attempt[];
  /** For each attempt, the Brier score of the forecaster to beat. */
  references: readonly number[];
  hasBaseline: boolean;
}

export function scoreAccuracy({ attempts, references, hasBaseline }: Contest): Accuracy | undefined {
  const grades = listGrades(attempts);
  if (grades.length === 0) return undefined;
  const brier = mean(grades, (grade) => grade.brier);
  const reference = addUp(references);
  const gradedReference = addUp(references.filter((_, at) => attempts[at]?.grade)) / grades.length;
  const ratio = addUp(attempts, findLoss) / reference;
  // The residuals of a ratio, so that the interval allows for luck in the reference's error too.
  const residuals = sumByCluster(attempts, (attempt, index) => findLoss(attempt) - ratio * (references[index] ?? 0));
  const margin = findMargin(residuals);
  const numeric = grades.filter(({ absoluteError }) => absoluteError !== undefined);
  const accuracy: Accuracy = {
    count: grades.length,
    brier,
    logScore: mean(grades, ({ given }) => -Math.log(Math.max(given, Number.EPSILON))) + 0,
    ruledOut: addUp(grades, ({ given }) => Number(given === 0)),
    baseRateBrier: hasBaseline ? mean(scoreBaseRate(grades)) : gradedReference,
    ...(hasBaseline && { baselineBrier: gradedReference }),
    forfeited: attempts.length - grades.length,
    clusters: residuals.length,
    ...(numeric.length > 0 && { meanAbsoluteError: mean(numeric, ({ absoluteError = 0 }) => absoluteError) }),
  };
  if (reference === 0) return accuracy;
  const skill = (accuracy.skill = 1 - ratio);
  if (accuracy.forfeited > 0 && gradedReference > 0) accuracy.gradedSkill = 1 - brier / gradedReference;
  if (margin === undefined) return accuracy;
  accuracy.skillInterval = [skill - margin / reference, Math.min(1, skill + margin / reference)];
  if (accuracy.skillInterval[0] > 0 && isWithinLuck(attempts, references)) accuracy.tooFewUpsets = true;
  return accuracy;
}

/**
 * Whether the attempts did no better than luck allows if the reference's probabilities are right. The observed spread
 * knows only of upsets that happened, so by that alone, rounding 99% up to 100% is perfect skill until the first one.
 * This score test is exact for a yes/no, where the root of a Brier score is the probability of what did not happen.
 */
export function isWithinLuck(attempts: readonly Attempt[], references: readonly number[]): boolean {
  let [surplus, variance] = [0, 0];
  attempts.forEach((attempt, index) => {
    const reference = Math.sqrt(references[index] ?? 0);
    const lead = reference - Math.sqrt(findLoss(attempt));
    surplus += lead * reference;
    variance += lead ** 2 * reference * (1 - reference);
  });
  return surplus <= Z_95 * Math.sqrt(variance);
}

export function listGrades(attempts: readonly Attempt[]): Grade[] {
  return attempts.map(({ grade }) => grade).filter((grade) => grade !== undefined);
}

/** What the base rate needs to know of a question. */
export type Result = Pick<Grade, "actual" | "answers" | "tolerance">;

/**
 * The Brier score that a forecaster with no insight gets for each result, and 0 where there is none. For each type of
 * question it knows the base rates, or spreads its bets evenly if that is better: else a record could look skilled by
 * giving each game's outcomes names of their own. No predicted probability enters here, and one more result never
 * lowers the sum.
 */
export function scoreBaseRate(results: readonly (Result | undefined)[]): number[] {
  const losses = results.map(() => 0);
  for (const places of groupBy(results.keys(), (place) => findType(results[place])).values()) {
    const group = places.map((place) => results[place] as Result);
    const byBaseRate = group[0]?.tolerance === undefined ? scoreFrequencies(group) : scoreBestFixedNumber(group);
    // An answer that never happens makes no question harder, however many are listed.
    const happened = new Set(group.map(({ actual }) => actual));
    const even = group.map(({ answers }) => {
      const choices = answers?.filter((one) => happened.has(one)).length ?? 2;
      return (1 - 1 / Math.max(2, choices)) / 2;
    });
    const better = addUp(byBaseRate) <= addUp(even) ? byBaseRate : even;
    places.forEach((place, index) => (losses[place] = better[index] ?? 0));
  }
  return losses;
}

const BANDS_PER_DOUBLING = 4;

/** Numbers go by the size of their tolerance, or knowing which of one's own tolerances is wide would pass for skill. */
function findType(result: Result | undefined): string | number | undefined {
  if (result?.tolerance === undefined) return result && typeof result.actual;
  return Math.round(BANDS_PER_DOUBLING * Math.log2(result.tolerance));
}

function scoreFrequencies(results: readonly Result[]): number[] {
  const counts = new Map<unknown, number>();
  for (const { actual } of results) counts.set(actual, (counts.get(actual) ?? 0) + 1);
  const squares = addUp([...counts.values()], (count) => (count / results.length) ** 2);
  return results.map(({ actual }) => (squares + 1) / 2 - (counts.get(actual) ?? 0) / results.length);
}

/** Always naming the one number that is most often within tolerance, so that a wide tolerance earns nothing. */
function scoreBestFixedNumber(results: readonly Result[]): number[] {
  const ranges = results.map(({ actual, tolerance = 0 }): Interval => [+actual - tolerance, +actual + tolerance]);
  const [starts, ends] = [0, 1].map((side) => Float64Array.from(ranges, (range) => range[side] ?? 0).sort());
  let [best, most, closed] = [0, 0, 0];
  starts?.forEach((start, index) => {
    while ((ends?.[closed] ?? Infinity) < start) closed++;
    if (index + 1 - closed > most) [best, most] = [start, index + 1 - closed];
  });
  const rate = most / results.length;
  return ranges.map(([from, to]) => (from <= best && best <= to ? (1 - rate) ** 2 : rate ** 2 + 1) / 2);
}
