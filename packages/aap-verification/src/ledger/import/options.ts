import { isObject, option, type OptionCheck, optionError, type OptionsOf } from "@crossfoot/core";

/** A column for each category. */
export type Columns = Readonly<Record<string, string>>;

const ZONE = /^(Z|[+-]([01]\d|2[0-3]):[0-5]\d)$/;
const risk = option.required(option.oneOf("low", "medium", "high", "critical"));
const categories = option.is<Columns>(
  "an object with a column for each of two or more categories",
  (value) =>
    isObject(value) && Object.keys(value).length > 1 && option.listOf(option.name).accepts(Object.values(value)),
);

function defineColumnList(wanted: string, fits: (count: number) => boolean): OptionCheck<readonly string[]> {
  const list = option.listOf(option.name);
  return { ...list, wanted, accepts: (value) => list.accepts(value) && fits((value as string[]).length) };
}

/** Which columns hold what, and the fields that the standard requires and no table has. */
export const IMPORT_OPTIONS = {
  agent: option.required(option.name),
  /** What the forecasts did to the world. */
  riskLevel: option.required(option.oneOf("read", "write", "irreversible")),
  /** How much was declared to be at stake. */
  risk,
  /** How much turned out to be at stake. */
  realizedRisk: risk,
  /** The column with the day or time of the forecast. */
  date: option.required(option.name),
  /** The column with the day or time of the outcome. `date` by default. */
  settled: option.name,
  /** The columns that together name what was forecast. Rows with different dates may share a target. */
  target: option.required(defineColumnList("the names of one or more columns", (count) => count > 0)),
  /** The columns that name what several targets have in common, such as one election. */
  event: defineColumnList("the names of one or more columns", (count) => count > 0),
  /** The column with the probability of yes, or a column for each category. */
  probability: option.either(option.name, categories),
  /** In place of `probability`: a column of decimal odds for each category. The categories `yes` and `no` make a yes/no. */
  odds: categories,
  /** In place of `probability`: the column with a plain answer. It needs `confidence`. */
  prediction: option.name,
  /** The column with the probability that the plain answer is correct. */
  confidence: option.name,
  /** Makes the plain answers numbers, which are correct if they are off by no more than this. */
  tolerance: option.nonNegative,
  /** The column with what happened, or a column of 1 and 0 for each category. */
  outcome: option.either(option.name, categories),
  /** In place of `outcome`: two sides' scores. The first side's win is yes or the first category, and its loss the last. */
  scores: defineColumnList("the names of two columns", (count) => count === 2),
  /** Outcomes that make a question void, such as `0.5` or `AMBIGUOUS`. `tie` stands for equal `scores`. */
  void: option.listOf(option.name),
  /** The zone of times that state none, such as `Z` or `+02:00`. A day alone starts in UTC by default. */
  zone: option.is<string>("Z or an offset such as +02:00", (value) => ZONE.test(String(value)), "text"),
  /** For dates such as 01/02/2024 or 08/08/15, which can be read in several ways. */
  dateOrder: option.oneOf("day-first", "month-first", "year-first"),
  /** The present. Nothing can be imported from after it. The clock by default. */
  now: option.time,
};

export type ImportOptions = OptionsOf<typeof IMPORT_OPTIONS>;

export function requireOneKindOfForecast(options: ImportOptions): void {
  const { probability, odds, prediction, confidence, tolerance, outcome, scores } = options;
  const byCategory = odds ?? (typeof probability === "object" ? probability : undefined);
  const listCategories = (given: object = {}): string => JSON.stringify(Object.keys(given).sort());
  const problem = [
    [probability, odds, prediction].filter(Boolean).length !== 1 &&
      "name either the columns of probabilities, or those of odds, or the column of a plain prediction",
    (prediction === undefined) !== (confidence === undefined) &&
      "a column of plain predictions and a column of confidences go together",
    tolerance !== undefined && prediction === undefined && "a tolerance is for a column of predicted numbers",
    (outcome === undefined) === (scores === undefined) &&
      "name either the outcome's column or the columns of two scores",
    typeof outcome === "object" &&
      listCategories(byCategory) !== listCategories(outcome) &&
      "the outcome columns must name the same categories as the probability columns",
    scores !== undefined &&
      (tolerance !== undefined || Object.keys(byCategory ?? {}).length > 3) &&
      "two scores decide a yes/no, or the categories win, draw and loss in that order",
    // JavaScript would sort such keys, and 1, X, 2 would turn into 1, 2, X.
    scores !== undefined &&
      Object.keys(byCategory ?? {}).some((name) => /^\d+$/.test(name)) &&
      "with two scores, name the categories in words, such as home, draw and away",
  ].find((found) => found !== false);
  if (problem !== undefined) throw optionError(problem);
}

export function listColumns(options: ImportOptions): string[] {
  const { date, settled, target, event, probability, odds, prediction, confidence, outcome, scores } = options;
  const named = [date, settled, target, event, probability, odds, prediction, confidence, outcome, scores];
  return named.flatMap((given) => (typeof given === "object" ? Object.values<string>(given) : (given ?? [])));
}
