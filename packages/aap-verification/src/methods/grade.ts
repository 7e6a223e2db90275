import type { Forecast } from "./forecasts.js";
import {
  categoryBrier,
  categoryOf,
  type Chance,
  chanceOf,
  chancesOf,
  isProbability,
  isWithin,
  type Prediction,
  totalOf,
} from "./prediction.js";

/** One prediction, scored against what happened. */
export interface Grade {
  /** From 0, which is perfect, to 1. */
  readonly brier: number;
  /** The probability that it gave to what happened. */
  readonly given: number;
  /** Each probability that it stated, and whether that came true. */
  readonly points: readonly Forecast[];
  readonly actual: boolean | string | number;
  /** The categories that the prediction lists, if it is about categories. */
  readonly answers?: readonly string[];
  /** For a number. */
  readonly tolerance?: number;
  readonly absoluteError?: number;
}

/**
 * A plain answer gets the contract's `confidence` as its probability. The rest goes to the other answer of a yes/no.
 * For a category or a number it goes nowhere: "something else" is not a forecast, and would be free to bet on.
 */
export function gradeOf(prediction: Prediction, actual: unknown, confidence: number): Grade | undefined {
  const { predicted_value: predicted, tolerance = 0 } = prediction;
  if (typeof actual === "boolean") {
    const yes = typeof predicted === "boolean" ? (predicted ? confidence : 1 - confidence) : predicted;
    return isProbability(yes) ? gradeYesNo(yes, actual) : undefined;
  }
  if (typeof actual === "number") {
    if (typeof predicted !== "number" || typeof tolerance !== "number" || tolerance < 0) return undefined;
    const grade = gradeChances([["within", confidence]], isWithin(predicted, actual, tolerance) ? "within" : "beyond");
    return { ...grade, actual, tolerance, absoluteError: Math.abs(predicted - actual) };
  }
  const [named, happened] = [categoryOf(predicted), categoryOf(actual)];
  if (happened === undefined) return undefined;
  const chances = named === undefined ? chancesOf(predicted) : [[named, confidence] as const];
  return typeof chances === "string" ? undefined : gradeChances(chances, happened);
}

function gradeYesNo(yes: number, actual: boolean): Grade {
  const given = actual ? yes : 1 - yes;
  return { brier: (1 - given) ** 2, given, points: [{ confidence: yes, credit: Number(actual) }], actual };
}

function gradeChances(chances: readonly Chance[], actual: string): Grade {
  return {
    brier: categoryBrier(chances, actual),
    // Rounding every probability up must not raise the log score.
    given: (chanceOf(chances, actual) ?? 0) / Math.max(1, totalOf(chances)),
    points: chances.map(([name, confidence]) => ({ confidence, credit: Number(name === actual) })),
    actual,
    answers: chances.map(([name]) => name),
  };
}
