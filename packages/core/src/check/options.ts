import { InputError } from "./errors.js";
import { isObject } from "./json.js";
import { didYouMean } from "./suggest.js";
import { listOf, show } from "./wording.js";

export interface OptionCheck {
  /** Ends the sentence "… must be". */
  readonly wanted: string;
  readonly required?: boolean;
  accepts(value: unknown): boolean;
}

/** A check for every key, so that the compiler notices an option that was added without one. */
export type OptionChecks<T> = Readonly<Record<T extends unknown ? keyof T : never, OptionCheck>>;

/** Timers overflow past this, and then fire at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

const is = (wanted: string, accepts: (value: unknown) => boolean): OptionCheck => ({ wanted, accepts });
const numeric = (wanted: string, accepts: (value: number) => boolean): OptionCheck =>
  is(wanted, (value) => typeof value === "number" && accepts(value));

/** The usual checks. An option may be left out, or be `undefined`, unless it is wrapped in `required`. */
export const option = {
  is,
  required: (check: OptionCheck): OptionCheck => ({ ...check, required: true }),
  /** For a value that is checked elsewhere, such as a record. */
  any: is("anything", () => true),
  flag: is("true or false", (value) => typeof value === "boolean"),
  text: is("a string", (value) => typeof value === "string"),
  callable: is("a function", (value) => typeof value === "function"),
  object: is("an object", isObject),
  signal: is("an AbortSignal", (value) => isObject(value) && typeof value.aborted === "boolean"),
  fraction: numeric("a number from 0 to 1", (value) => value >= 0 && value <= 1),
  positive: numeric("a number above 0", (value) => value > 0),
  nonNegative: numeric("a number, 0 or more", (value) => value >= 0),
  timeout: numeric("a number of milliseconds above 0 and under 24 days", (ms) => ms > 0 && ms <= LONGEST_TIMER_MS),
  time: is(
    "a Date or a number of milliseconds",
    (value) => (typeof value === "number" || value instanceof Date) && Number.isFinite(Number(value)),
  ),
  integer: (min: number, max = Infinity): OptionCheck =>
    numeric(
      max === Infinity ? `a whole number, ${min} or more` : `a whole number from ${min} to ${max}`,
      (value) => (Number.isInteger(value) || value === Infinity) && value >= min && value <= max,
    ),
  oneOf: (...choices: readonly unknown[]): OptionCheck =>
    is(listOf(choices.map(show), "or"), (value) => choices.includes(value)),
  listOf: (item: OptionCheck): OptionCheck =>
    is(
      `an array in which each item is ${item.wanted}`,
      (value) => Array.isArray(value) && value.every((one) => item.accepts(one)),
    ),
  either: (...checks: readonly OptionCheck[]): OptionCheck =>
    is(checks.map(({ wanted }) => wanted).join(", or "), (value) => checks.some((check) => check.accepts(value))),
};

/**
 * Throws an `InputError` for an option that `entry` does not have, or whose value it cannot use.
 * An option that was ignored, such as a misspelt limit, could turn a failure into a pass.
 *
 * @example requireOptions("gate", options, { maxAge: option.text, now: option.time });
 */
export function requireOptions<T extends object>(
  entry: string,
  options: T | undefined,
  checks: OptionChecks<NoInfer<T>>,
): void {
  const refusal = (problem: string): InputError => new InputError(problem, { reason: "invalid-option" });
  const given: unknown = options ?? {};
  if (!isObject(given)) throw refusal(`${entry} takes its options in an object, not ${show(given)}`);
  for (const [key, value] of Object.entries(given)) {
    if (value === undefined || Object.hasOwn(checks, key)) continue;
    const known = Object.keys(checks);
    throw refusal(`${entry} has no option ${show(key)}${didYouMean(key, known) || `; it has ${listOf(known)}`}`);
  }
  for (const [key, check] of Object.entries<OptionCheck>(checks)) {
    const value = given[key];
    if (value === undefined) {
      if (check.required) throw refusal(`${entry} needs the option ${key}, which must be ${check.wanted}`);
    } else if (!check.accepts(value)) {
      throw refusal(`the option ${key} of ${entry} must be ${check.wanted}, not ${show(value)}`);
    }
  }
}
