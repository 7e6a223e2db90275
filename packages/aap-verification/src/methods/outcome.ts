import { isObject, plainName, show } from "@crossfoot/core";
import type { Outcome } from "../schema/index.js";
import type { Judgement, OutcomeMethod, Refusal } from "./method.js";

const DUST = 1e-12;
/** Each probability may have been rounded to two decimals. */
const ROUNDING_OF_A_PROBABILITY = 0.005;

type Verdict = Judgement | Refusal;

export const brierOutcome: OutcomeMethod = {
  name: "brier-outcome",
  version: 1,
  summary: "the Brier score from 0 to 1 for yes/no and categories, and the absolute error for numbers",
  judge(outcome) {
    const { predicted_value: predicted, actual_value: actual } = outcome;
    if (actual === null) return { status: "inconclusive", deviation: 0 };
    if (typeof actual === "number") return judgeNumber(actual, outcome);
    if (typeof actual === "boolean") return judgeYesNo(predicted, actual);
    const category = typeof actual === "string" ? actual : soleTrueKey(actual);
    if (category !== undefined) return judgeCategory(predicted, category);
    const message = `actual_value is true or false, a number, a category's name, or null if it cannot be known; not ${show(actual)}`;
    return { pointer: "/actual_value", message };
  },
};

function badPrediction(message: string): Refusal {
  return { pointer: "/predicted_value", message };
}

function isProbability(value: unknown): value is number {
  return typeof value === "number" && value >= 0 && value <= 1;
}

/** The standard's own example writes a category as `{ "home_win": true }`. */
function soleTrueKey(value: unknown): string | undefined {
  if (!isObject(value) || !Object.values(value).every((flag) => typeof flag === "boolean")) return undefined;
  const [key, second] = Object.keys(value).filter((name) => value[name]);
  return second === undefined ? key : undefined;
}

function judgeYesNo(predicted: unknown, actual: boolean): Verdict {
  const yes = typeof predicted === "boolean" ? Number(predicted) : predicted;
  if (!isProbability(yes)) {
    return badPrediction(`a yes/no is predicted by true, false or a probability from 0 to 1, not ${show(predicted)}`);
  }
  const miss = Math.abs(yes - Number(actual));
  return { status: miss < 0.5 ? "correct" : miss > 0.5 ? "incorrect" : "partially_correct", deviation: miss ** 2 };
}

function judgeCategory(predicted: unknown, actual: string): Verdict {
  const named = typeof predicted === "string" ? predicted : soleTrueKey(predicted);
  const given = named === undefined ? Object.entries(isObject(predicted) ? predicted : {}) : [[named, 1] as const];
  const chances = given.filter((entry): entry is [string, number] => isProbability(entry[1]));
  if (chances.length === 0 || chances.length < given.length) {
    return badPrediction("a category is predicted by its name, or by an object of probabilities from 0 to 1");
  }
  const sum = chances.reduce((total, [, chance]) => total + chance, 0);
  if (Math.abs(sum - 1) > Math.min(0.05, chances.length * ROUNDING_OF_A_PROBABILITY) + DUST) {
    return badPrediction(`the probabilities add up to ${Number(sum.toPrecision(6))}, not 1`);
  }
  const onActual = chances.find(([name]) => name === actual)?.[1];
  const alike = onActual === undefined && chances.find(([name]) => looksAlike(name, actual));
  if (alike) {
    const message = `${show(actual)} and the predicted ${show(alike[0])} look like one category; spell them alike`;
    return { pointer: "/actual_value", message };
  }
  const others = chances.filter(([name]) => name !== actual).map(([, chance]) => chance);
  const lead = (onActual ?? 0) - others.reduce((most, chance) => Math.max(most, chance), 0);
  const squares = others.reduce((total, chance) => total + chance ** 2, (1 - (onActual ?? 0)) ** 2);
  return { status: lead > 0 ? "correct" : lead < 0 ? "incorrect" : "partially_correct", deviation: squares / 2 };
}

/** Only for words: "2-1" and "21", or "A-" and "A", are different categories. */
function looksAlike(a: string, b: string): boolean {
  const words = /^\s*[a-z]+([\s_-][a-z]+)*\s*$/i;
  return words.test(a) && words.test(b) && plainName(a) === plainName(b);
}

function judgeNumber(actual: number, { predicted_value: predicted, tolerance, partial_tolerance }: Outcome): Verdict {
  if (typeof predicted !== "number") return badPrediction(`a number is predicted by a number, not ${show(predicted)}`);
  const deviation = Math.abs(predicted - actual);
  if (deviation === 0) return { status: "correct", deviation };
  if (tolerance === undefined) {
    const message = `a number needs a "tolerance": how far ${predicted} may be from ${actual} and still be correct (0 for exact). For a yes/no, give actual_value as true or false`;
    return { pointer: "", message };
  }
  if (partial_tolerance !== undefined && partial_tolerance < tolerance) {
    return { pointer: "/partial_tolerance", message: `partial_tolerance must be at least the tolerance, ${tolerance}` };
  }
  // 1.1 − 0.9 is a little over 0.2 in floating point.
  const miss = deviation - 4 * Number.EPSILON * Math.max(Math.abs(predicted), Math.abs(actual));
  const status = miss <= tolerance ? "correct" : miss <= (partial_tolerance ?? 0) ? "partially_correct" : "incorrect";
  return { status, deviation };
}
