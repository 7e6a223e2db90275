// The one reading of a predicted or an actual value, which judging, scoring and declaring share.
import { isObject, show } from "@crossfoot/core";

/** What an agent says will happen. The tolerances are for a number. */
export interface Prediction {
  readonly predicted_value?: unknown;
  readonly tolerance?: unknown;
  readonly partial_tolerance?: unknown;
}

/** Why a prediction or an outcome cannot be judged, and the JSON Pointer to its fault. */
export interface Refusal {
  pointer: string;
  message: string;
}

export type Chance = readonly [category: string, probability: number];

const DUST = 1e-12;
/** Each probability may have been rounded to two decimals. */
const ROUNDING_OF_A_PROBABILITY = 0.005;

export function isProbability(value: unknown): value is number {
  return typeof value === "number" && value >= 0 && value <= 1;
}

/** A category's name. The standard's own example writes one as `{ "home_win": true }`. */
export function readCategory(value: unknown): string | undefined {
  if (typeof value === "string") return value;
  if (!isObject(value) || !Object.values(value).every((flag) => typeof flag === "boolean")) return undefined;
  const [key, second] = Object.keys(value).filter((name) => value[name]);
  return second === undefined ? key : undefined;
}

/** The probabilities in an object such as `{ "rain": 0.7, "sun": 0.3 }`, or a message that says what is wrong. */
export function readChances(predicted: unknown): Chance[] | string {
  const given = Object.entries(isObject(predicted) ? predicted : {});
  if (given.length === 0 || !given.every((entry): entry is [string, number] => isProbability(entry[1]))) {
    return "a category is predicted by its name, or by an object of probabilities from 0 to 1";
  }
  const sum = sumChances(given);
  const isWhole = Math.abs(sum - 1) <= Math.min(0.05, given.length * ROUNDING_OF_A_PROBABILITY) + DUST;
  return isWhole ? given : `the probabilities add up to ${Number(sum.toPrecision(6))}, not 1`;
}

export function sumChances(chances: readonly Chance[]): number {
  return chances.reduce((total, [, chance]) => total + chance, 0);
}

export function findChance(chances: readonly Chance[], category: string): number | undefined {
  return chances.find(([name]) => name === category)?.[1];
}

/** Half the sum of squared errors over the categories, which puts them on the scale of a yes/no. */
export function scoreCategories(chances: readonly Chance[], actual: string): number {
  const onActual = (1 - (findChance(chances, actual) ?? 0)) ** 2;
  return chances.reduce((total, [name, chance]) => (name === actual ? total : total + chance ** 2), onActual) / 2;
}

export function isWithin(predicted: number, actual: number, tolerance: number): boolean {
  // 1.1 − 0.9 is a little over 0.2 in floating point.
  const dust = 4 * Number.EPSILON * Math.max(Math.abs(predicted), Math.abs(actual));
  return Math.abs(predicted - actual) - dust <= tolerance;
}

/** Why no outcome could ever be judged against this prediction. Once it is committed, it is too late to say. */
export function findPredictionFault(prediction: Prediction): Refusal | undefined {
  const { predicted_value: predicted, tolerance, partial_tolerance: partial } = prediction;
  if (typeof predicted === "bigint") {
    const message = `${predicted} is too large to be scored exactly; if it names something, put it in quotes`;
    return { pointer: "/predicted_value", message };
  }
  if (tolerance !== undefined || partial !== undefined) {
    if (!Number.isFinite(predicted)) {
      return { pointer: "", message: `a tolerance is for a predicted number, not for ${show(predicted)}` };
    }
    if (!isAtLeast(tolerance, 0))
      return { pointer: "", message: `tolerance must be a number, 0 or more, not ${show(tolerance)}` };
    if (partial === undefined || isAtLeast(partial, tolerance)) return undefined;
    return { pointer: "/partial_tolerance", message: `partial_tolerance must be at least the tolerance, ${tolerance}` };
  }
  if (predicted === undefined || typeof predicted === "boolean" || isProbability(predicted)) return undefined;
  const pointer = "/predicted_value";
  if (typeof predicted === "number") {
    return { pointer, message: `${predicted} is not a probability from 0 to 1; a predicted number needs a tolerance` };
  }
  const chances = readCategory(predicted) === undefined ? readChances(predicted) : [];
  return typeof chances === "string" ? { pointer, message: chances } : undefined;
}

/** The probability of the likeliest answer, if the prediction is made of probabilities. */
export function inferConfidence({ predicted_value: predicted, tolerance }: Prediction): number | undefined {
  if (tolerance !== undefined) return undefined;
  if (isProbability(predicted)) return predicted >= 0.5 ? predicted : Number((1 - predicted).toPrecision(15));
  const chances = readChances(predicted);
  return typeof chances === "string" ? undefined : chances.reduce((most, [, chance]) => Math.max(most, chance), 0);
}

function isAtLeast(value: unknown, least: number): value is number {
  return typeof value === "number" && Number.isFinite(value) && value >= least;
}

/** A mistake that leaves a record valid and its score wrong. */
export const CONFIDENCE_HINT =
  "confidence looks like the probability of yes, but it must be the probability that the prediction is correct";

/** Nobody answers "no" while thinking that answer more likely wrong than right. */
export function looksLikeChanceOfYes(predicted: unknown, confidence: number): boolean {
  return confidence < 0.5 && (predicted === false || predicted === confidence);
}

/** An integer beyond 2^53 is no number here, since rounding would make two different ids one answer. */
export function parseNumber(text: string): number | undefined {
  if (/^[+-]?\d+$/.test(text) && !Number.isSafeInteger(Number(text))) return undefined;
  return /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text) && Number.isFinite(Number(text)) ? Number(text) : undefined;
}

/** A warning if the outcome is a predicted category only when both are read as numbers, as "3.0" and "3" are. */
export function findSpellingSlip(predicted: unknown, actual: unknown): string | undefined {
  const happened = readCategory(actual);
  const number = happened === undefined ? undefined : parseNumber(happened);
  if (happened === undefined || number === undefined) return undefined;
  const [named, chances] = [readCategory(predicted), readChances(predicted)];
  const names = typeof chances === "string" ? [named ?? ""] : chances.map(([name]) => name);
  const twin = names.includes(happened) ? undefined : names.find((name) => parseNumber(name) === number);
  return (
    twin && `the outcome ${show(happened)} and the predicted ${show(twin)} are one number, but count as two categories`
  );
}
