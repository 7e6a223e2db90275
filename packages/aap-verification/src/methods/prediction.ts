// The one reading of a predicted or an actual value, which judging, scoring and declaring share.
import { isObject } from "@crossfoot/core";

/** What an agent says will happen. The tolerances are for a number. */
export interface Prediction {
  readonly predicted_value?: unknown;
  readonly tolerance?: unknown;
  readonly partial_tolerance?: unknown;
}

export type Chance = readonly [category: string, probability: number];

const DUST = 1e-12;
/** Each probability may have been rounded to two decimals. */
const ROUNDING_OF_A_PROBABILITY = 0.005;

export function isProbability(value: unknown): value is number {
  return typeof value === "number" && value >= 0 && value <= 1;
}

/** A category's name. The standard's own example writes one as `{ "home_win": true }`. */
export function categoryOf(value: unknown): string | undefined {
  if (typeof value === "string") return value;
  if (!isObject(value) || !Object.values(value).every((flag) => typeof flag === "boolean")) return undefined;
  const [key, second] = Object.keys(value).filter((name) => value[name]);
  return second === undefined ? key : undefined;
}

/** The probabilities in an object such as `{ "rain": 0.7, "sun": 0.3 }`, or a message that says what is wrong. */
export function chancesOf(predicted: unknown): Chance[] | string {
  const given = Object.entries(isObject(predicted) ? predicted : {});
  if (given.length === 0 || !given.every((entry): entry is [string, number] => isProbability(entry[1]))) {
    return "a category is predicted by its name, or by an object of probabilities from 0 to 1";
  }
  const sum = totalOf(given);
  const isWhole = Math.abs(sum - 1) <= Math.min(0.05, given.length * ROUNDING_OF_A_PROBABILITY) + DUST;
  return isWhole ? given : `the probabilities add up to ${Number(sum.toPrecision(6))}, not 1`;
}

export function totalOf(chances: readonly Chance[]): number {
  return chances.reduce((total, [, chance]) => total + chance, 0);
}

export function chanceOf(chances: readonly Chance[], category: string): number | undefined {
  return chances.find(([name]) => name === category)?.[1];
}

/** Half the sum of squared errors over the categories, which puts them on the scale of a yes/no. */
export function categoryBrier(chances: readonly Chance[], actual: string): number {
  const onActual = (1 - (chanceOf(chances, actual) ?? 0)) ** 2;
  return chances.reduce((total, [name, chance]) => (name === actual ? total : total + chance ** 2), onActual) / 2;
}

export function isWithin(predicted: number, actual: number, tolerance: number): boolean {
  // 1.1 − 0.9 is a little over 0.2 in floating point.
  const dust = 4 * Number.EPSILON * Math.max(Math.abs(predicted), Math.abs(actual));
  return Math.abs(predicted - actual) - dust <= tolerance;
}
