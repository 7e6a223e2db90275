import { toPlainName, show } from "@crossfoot/core";
import type { Judgement, OutcomeMethod } from "./methods.js";
import {
  findChance,
  isProbability,
  isWithin,
  type Prediction,
  readCategory,
  readChances,
  type Refusal,
  scoreCategories,
} from "./prediction.js";

type Judged = Judgement | Refusal;

export const BRIER_OUTCOME = "brier-outcome/1";

export const brierOutcome: OutcomeMethod = {
  name: "brier-outcome",
  version: 1,
  summary: "the Brier score from 0 to 1 for yes/no and categories, and the absolute error for numbers",
  judge: judgeOutcome,
};

export function judgeOutcome(outcome: Prediction & { actual_value: unknown }): Judged {
  const { predicted_value: predicted, actual_value: actual } = outcome;
  if (actual === null) return { status: "inconclusive", deviation: 0 };
  if (typeof actual === "number") return judgeNumber(actual, outcome);
  if (typeof actual === "boolean") return judgeYesNo(predicted, actual);
  const category = readCategory(actual);
  if (category !== undefined) return judgeCategory(predicted, category);
  const message = `actual_value is true or false, a number, a category's name, or null if it cannot be known; not ${show(actual)}`;
  return { pointer: "/actual_value", message };
}

/** Whether `stated` is `exact` as `roundFigure` writes it. `agreesWith` would let 0 pass for 0.004. */
export function isRounding(stated: number, exact: number): boolean {
  const size = Math.abs(exact);
  return Math.abs(stated - exact) <= (size >= 0.01 ? 0.5e-4 : size * 0.005) + 1e-11 * Math.max(1, size);
}

function refusePrediction(message: string): Refusal {
  return { pointer: "/predicted_value", message };
}

function judgeYesNo(predicted: unknown, actual: boolean): Judged {
  const yes = typeof predicted === "boolean" ? Number(predicted) : predicted;
  if (!isProbability(yes)) {
    return refusePrediction(
      `a yes/no is predicted by true, false or a probability from 0 to 1, not ${show(predicted)}`,
    );
  }
  const miss = Math.abs(yes - Number(actual));
  return { status: miss < 0.5 ? "correct" : miss > 0.5 ? "incorrect" : "partially_correct", deviation: miss ** 2 };
}

function judgeCategory(predicted: unknown, actual: string): Judged {
  const named = readCategory(predicted);
  const chances = named === undefined ? readChances(predicted) : [[named, 1] as const];
  if (typeof chances === "string") return refusePrediction(chances);
  const onActual = findChance(chances, actual);
  const alike = onActual === undefined && chances.find(([name]) => looksAlike(name, actual));
  if (alike) {
    const message = `${show(actual)} and the predicted ${show(alike[0])} look like one category; spell them alike`;
    return { pointer: "/actual_value", message };
  }
  const bestOther = chances.reduce((most, [name, chance]) => (name === actual ? most : Math.max(most, chance)), 0);
  const lead = (onActual ?? 0) - bestOther;
  const status = lead > 0 ? "correct" : lead < 0 ? "incorrect" : "partially_correct";
  return { status, deviation: scoreCategories(chances, actual) };
}

/** Only for words: "2-1" and "21", or "A-" and "A", are different categories. */
function looksAlike(a: string, b: string): boolean {
  const words = /^\s*[a-z]+([\s_-][a-z]+)*\s*$/i;
  return words.test(a) && words.test(b) && toPlainName(a) === toPlainName(b);
}

function judgeNumber(actual: number, prediction: Prediction): Judged {
  const { predicted_value: predicted, tolerance, partial_tolerance: partial = tolerance } = prediction;
  if (typeof predicted !== "number")
    return refusePrediction(`a number is predicted by a number, not ${show(predicted)}`);
  const deviation = Math.abs(predicted - actual);
  if (deviation === 0) return { status: "correct", deviation };
  if (typeof tolerance !== "number") {
    const message = `a number needs a "tolerance": how far ${predicted} may be from ${actual} and still be correct (0 for exact). For a yes/no, give actual_value as true or false`;
    return { pointer: "", message };
  }
  if (typeof partial !== "number" || partial < tolerance) {
    return { pointer: "/partial_tolerance", message: `partial_tolerance must be at least the tolerance, ${tolerance}` };
  }
  if (isWithin(predicted, actual, tolerance)) return { status: "correct", deviation };
  return { status: isWithin(predicted, actual, partial) ? "partially_correct" : "incorrect", deviation };
}
