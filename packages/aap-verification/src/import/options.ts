import { InputError, isObject, option, type OptionChecks } from "@crossfoot/core";
import type { Contract } from "../schema/index.js";

/** Which columns hold what, and the fields that the standard requires and no table has. */
export interface ImportOptions {
  agent: string;
  /** What the forecasts did to the world. */
  riskLevel: Contract["risk_classification"]["level"];
  /** How much was declared to be at stake. */
  risk: Contract["risk_classification"]["category"];
  /** How much turned out to be at stake. */
  realizedRisk: Contract["risk_classification"]["category"];
  /** The column with the day or time of the forecast. */
  date: string;
  /** The column with the day or time of the outcome. `date` by default. */
  settled?: string;
  /** The columns that together name what was forecast. */
  target: readonly string[];
  /** The column with the probability of yes, or a column for each category. */
  probability?: string | Readonly<Record<string, string>>;
  /** In place of `probability`: the column with a plain answer. It needs `confidence`. */
  prediction?: string;
  /** The column with the probability that the plain answer is correct. */
  confidence?: string;
  /** Makes the plain answers numbers, which are correct if they are off by no more than this. */
  tolerance?: number;
  /** The column with what happened, or a column of 1 and 0 for each category. */
  outcome: string | Readonly<Record<string, string>>;
  /** The zone of times that state none, such as `Z` or `+02:00`. A day alone starts in UTC by default. */
  zone?: string;
  /** For dates with the year last, since 01/02/2024 can be read either way. */
  dateOrder?: "day-first" | "month-first";
  /** The present. Nothing can be imported from after it. The clock by default. */
  now?: Date | number;
}

const name = option.is("a string that is not empty", (value) => typeof value === "string" && value !== "");
const risk = option.required(option.oneOf("low", "medium", "high", "critical"));
const columns = option.is(
  "a column's name, or an object with a column for each of two or more categories",
  (value) => name.accepts(value) || (isObject(value) && areNames(Object.values(value), 2)),
);

function areNames(values: unknown, fewest: number): boolean {
  return Array.isArray(values) && values.length >= fewest && values.every((value) => name.accepts(value));
}

export const importOptionChecks: OptionChecks<ImportOptions> = {
  agent: option.required(name),
  riskLevel: option.required(option.oneOf("read", "write", "irreversible")),
  risk,
  realizedRisk: risk,
  date: option.required(name),
  settled: name,
  target: option.required(option.is("an array of one or more columns' names", (value) => areNames(value, 1))),
  probability: columns,
  prediction: name,
  confidence: name,
  tolerance: option.nonNegative,
  outcome: option.required(columns),
  zone: option.is("Z or an offset such as +02:00", (value) => /^(Z|[+-]([01]\d|2[0-3]):[0-5]\d)$/.test(String(value))),
  dateOrder: option.oneOf("day-first", "month-first"),
  now: option.time,
};

export function requireOneKindOfForecast({
  probability,
  prediction,
  confidence,
  tolerance,
  outcome,
}: ImportOptions): void {
  const categories = (given: object): string => JSON.stringify(Object.keys(given).sort());
  const problem = [
    (probability === undefined) === (prediction === undefined) &&
      "name either the columns of probabilities or the column of a plain prediction",
    (prediction === undefined) !== (confidence === undefined) &&
      "a column of plain predictions and a column of confidences go together",
    tolerance !== undefined && prediction === undefined && "a tolerance is for a column of predicted numbers",
    typeof outcome === "object" &&
      (typeof probability !== "object" || categories(probability) !== categories(outcome)) &&
      "the outcome columns must name the same categories as the probability columns",
  ].find((found) => found !== false);
  if (problem !== undefined) throw new InputError(problem, { reason: "invalid-option" });
}
