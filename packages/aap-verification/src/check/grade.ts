import {
  scoreCategories,
  readCategory,
  type Chance,
  findChance,
  readChances,
  isProbability,
  isWithin,
  type Prediction,
  sumChances,
} from "./prediction.js";

/** A confidence from 0 to 1, and how far it came true, from 0 to 1. */
export interface Forecast {
  readonly confidence: number;
  readonly credit: number;
  /** Forecasts that share this number are about one event, so an interval does not count them as independent. */
  readonly cluster?: number | undefined;
}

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
export function gradePrediction(prediction: Prediction, actual: unknown, confidence: number): Grade | undefined {
  const { predicted_value: predicted, tolerance = 0 } = prediction;
  if (typeof actual === "boolean") {
    const yes = typeof predicted === "boolean" ? (predicted ? confidence : 1 - confidence) : predicted;
    return isProbability(yes) ? new YesNoGrade(yes, actual) : undefined;
  }
  if (typeof actual === "number") {
    if (typeof predicted !== "number" || typeof tolerance !== "number" || tolerance < 0) return undefined;
    const grade = gradeChances([["within", confidence]], isWithin(predicted, actual, tolerance) ? "within" : "beyond");
    return { ...grade, actual, tolerance, absoluteError: Math.abs(predicted - actual) };
  }
  const [named, happened] = [readCategory(predicted), readCategory(actual)];
  if (happened === undefined) return undefined;
  const chances = named === undefined ? readChances(predicted) : [[named, confidence] as const];
  return typeof chances === "string" ? undefined : gradeChances(chances, happened);
}

/** Most calls are these, so they keep only two values. */
class YesNoGrade implements Grade {
  constructor(
    private readonly yes: number,
    readonly actual: boolean,
  ) {}

  get given(): number {
    return this.actual ? this.yes : 1 - this.yes;
  }

  get brier(): number {
    return (1 - this.given) ** 2;
  }

  get points(): Forecast[] {
    return [{ confidence: this.yes, credit: Number(this.actual) }];
  }
}

function gradeChances(chances: readonly Chance[], actual: string): Grade {
  return {
    brier: scoreCategories(chances, actual),
    // Rounding every probability up must not raise the log score.
    given: (findChance(chances, actual) ?? 0) / Math.max(1, sumChances(chances)),
    points: chances.map(([name, confidence]) => ({ confidence, credit: Number(name === actual) })),
    actual,
    answers: chances.map(([name]) => name),
  };
}
