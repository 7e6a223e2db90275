import { optionError } from "./errors.js";
import { isObject, type JsonObject } from "./json.js";
import { didYouMean } from "./suggest.js";
import { formatList, show } from "./wording.js";

/** What an option takes. `T` is the type of its value. */
export interface OptionCheck<T = unknown> {
  /** Ends the sentence "… must be". */
  readonly wanted: string;
  readonly required?: boolean;
  /** How a command line gives it. Without one, it is for programs only. */
  readonly form?: "switch" | "text" | "path" | "number" | "time" | "list";
  /** What each item of a list takes. */
  readonly item?: OptionCheck;
  readonly choices?: readonly T[];
  accepts(value: unknown): boolean;
}

export type RequiredOption<T> = OptionCheck<T> & { readonly required: true };

export type OptionTable = Readonly<Record<string, OptionCheck>>;

type OptionValue<Check> = Check extends OptionCheck<infer T> ? T : never;

/**
 * The type of the options that a table checks. The comments on the table's entries show on hover.
 *
 * @example
 * export const GATE_OPTIONS = { agent: option.required(option.text), now: option.time };
 * export interface GateOptions extends OptionsOf<typeof GATE_OPTIONS> {}
 */
export type OptionsOf<Table extends OptionTable> = {
  -readonly [Key in keyof Table as Table[Key] extends { required: true } ? Key : never]: OptionValue<Table[Key]>;
} & {
  -readonly [Key in keyof Table as Table[Key] extends { required: true } ? never : Key]?:
    OptionValue<Table[Key]> | undefined;
};

/** A check for every key, so that the compiler notices an option that was added without one. */
export type OptionChecks<T> = Readonly<Record<T extends unknown ? keyof T : never, OptionCheck>>;

/** `AbortSignal`, named so that the declarations also compile with neither the DOM's types nor Node's. */
export type Signal = typeof globalThis extends { AbortSignal: { prototype: infer Instance } } ? Instance : never;

/** Timers overflow past this, and then fire at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

function is<T = unknown>(
  wanted: string,
  accepts: (value: unknown) => boolean,
  form?: OptionCheck["form"],
): OptionCheck<T> {
  return { wanted, accepts, form };
}

function numeric(wanted: string, accepts: (value: number) => boolean): OptionCheck<number> {
  return is(wanted, (value) => typeof value === "number" && accepts(value), "number");
}

/** The usual checks. An option may be left out, or be `undefined`, unless it is wrapped in `required`. */
export const option = {
  is,
  numeric,
  required: <T>(check: OptionCheck<T>): RequiredOption<T> => ({ ...check, required: true }),
  /** Gives a loose check its type, as in `option.typed<Profile>(option.object)`. */
  typed: <T>(check: OptionCheck): OptionCheck<T> => check as OptionCheck<T>,
  /** For a value that is checked elsewhere, such as a record. */
  any: is("anything", () => true),
  flag: is<boolean>("true or false", (value) => typeof value === "boolean", "switch"),
  text: is<string>("a string", (value) => typeof value === "string", "text"),
  name: is<string>("a string that is not empty", (value) => typeof value === "string" && value !== "", "text"),
  path: is<string>("a path", (value) => typeof value === "string" && value !== "", "path"),
  callable: is("a function", (value) => typeof value === "function"),
  object: is<Readonly<JsonObject>>("an object", isObject),
  // eslint-disable-next-line @typescript-eslint/no-unnecessary-type-assertion -- only so does the declaration keep the alias
  signal: is("an AbortSignal", (value) => isObject(value) && typeof value.aborted === "boolean") as OptionCheck<Signal>,
  fraction: numeric("a number from 0 to 1", (value) => value >= 0 && value <= 1),
  positive: numeric("a number above 0", (value) => value > 0),
  nonNegative: numeric("a number, 0 or more", (value) => value >= 0),
  timeout: numeric("a number of milliseconds above 0 and under 24 days", (ms) => ms > 0 && ms <= LONGEST_TIMER_MS),
  time: is<Date | number>(
    "a Date or a number of milliseconds",
    (value) => (typeof value === "number" || value instanceof Date) && Number.isFinite(Number(value)),
    "time",
  ),
  integer: (min: number, max = Infinity): OptionCheck<number> =>
    numeric(
      max === Infinity ? `a whole number, ${min} or more` : `a whole number from ${min} to ${max}`,
      (value) => (Number.isSafeInteger(value) || value === Infinity) && value >= min && value <= max,
    ),
  oneOf: <const Choices extends readonly unknown[]>(...choices: Choices): OptionCheck<Choices[number]> => ({
    ...is(formatList(choices.map(show), "or"), (value) => choices.includes(value), "text"),
    choices,
  }),
  listOf: <T>(item: OptionCheck<T>): OptionCheck<readonly T[]> => ({
    ...is(
      `an array in which each item is ${item.wanted}`,
      (value) => Array.isArray(value) && value.every((one) => item.accepts(one)),
      item.form && "list",
    ),
    item,
  }),
  /** A command line gives the first of them. */
  either: <Checks extends readonly OptionCheck[]>(...checks: Checks): OptionCheck<OptionValue<Checks[number]>> => ({
    ...is(
      checks.map(({ wanted }) => wanted).join(", or "),
      (value) => checks.some((check) => check.accepts(value)),
      checks[0]?.form,
    ),
    item: checks[0]?.item,
  }),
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
  const given: unknown = options ?? {};
  if (!isObject(given)) throw optionError(`${entry} takes its options in an object, not ${show(given)}`);
  for (const [key, value] of Object.entries(given)) {
    if (value === undefined || Object.hasOwn(checks, key)) continue;
    const known = Object.keys(checks);
    throw optionError(
      `${entry} has no option ${show(key)}${didYouMean(key, known) || `; it has ${formatList(known)}`}`,
    );
  }
  for (const [key, check] of Object.entries<OptionCheck>(checks)) {
    const value = given[key];
    if (value === undefined) {
      if (check.required) throw optionError(`${entry} needs the option ${key}, which must be ${check.wanted}`);
    } else if (!check.accepts(value)) {
      throw optionError(`the option ${key} of ${entry} must be ${check.wanted}, not ${show(value)}`);
    }
  }
}

/** Those of `values` that `table` names: what an entry hands on to another, or a command to the library. */
export function pickOptions<Table extends OptionTable, Values extends object>(
  table: Table,
  values: Values,
): Pick<Values, keyof Table & keyof Values> {
  const picked = Object.entries(values).filter(([key, value]) => value !== undefined && Object.hasOwn(table, key));
  return Object.fromEntries(picked) as Pick<Values, keyof Table & keyof Values>;
}
