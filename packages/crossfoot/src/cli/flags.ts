// Flags made from a library's table of options, so that a name, its range and its choices are stated once.
import { InputError, type OptionCheck, optionError, type OptionsOf, type OptionTable, show } from "@crossfoot/core";
import { timeArgument } from "./arguments.js";
import type { Option, OptionSet } from "./command.js";

/** A switch's help, or the placeholder of a value with its help. */
type FlagHelp = string | readonly [placeholder: string, help: string];

export interface Flags<Options> {
  /** Spread these into the command's options. */
  options: OptionSet;
  /** The library's options from the command's values. Throws an `InputError` that names the flag. */
  read: (values: object) => Options;
}

const NUMBER = /^-?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** A flag whose value reaches the command checked, and in the type that the library takes. */
export interface Flag<Value> extends Option {
  read: (texts: readonly string[], flag: string) => Value;
}

type FlagFor<Check> =
  Check extends OptionCheck<infer T> ? Flag<Check extends { required: true } ? T : T | undefined> : never;

/**
 * A flag for each option of `table` that `help` names. One that is not given is `undefined`. A list may be repeated or,
 * unless it holds paths, have commas. A value shown as `SECONDS` reaches the command in milliseconds.
 *
 * @example
 * defineCommand({
 *   options: { ...toFlags(GATE_OPTIONS, { minConfidence: ["X", "deny a result whose confidence is lower"] }), now: nowFlag },
 *   run: ([path], values) => gateFile(path, pickOptions(GATE_OPTIONS, values)),
 * });
 */
export function toFlags<Table extends OptionTable, Key extends keyof Table & string>(
  table: Table,
  help: Readonly<Record<Key, FlagHelp>>,
): { [Name in Key]: FlagFor<Table[Name]> } {
  const entries = Object.entries<FlagHelp>(help).map(([key, words]) => [key, toFlag(table[key] as OptionCheck, words)]);
  return Object.fromEntries(entries) as { [Name in Key]: FlagFor<Table[Name]> };
}

/** As `toFlags`, for one option. */
export function toFlag<Check extends OptionCheck>(check: Check, words: FlagHelp): FlagFor<Check> {
  const { form, item, required, choices } = check;
  const [value, help] = typeof words === "string" ? [undefined, words] : words;
  if (!form || (form === "switch") !== (value === undefined)) throw new TypeError(`no flag fits "${help}"`);
  const read = (texts: readonly string[], flag: string): unknown => {
    const last = texts.at(-1);
    if (last === undefined) return undefined;
    if (form === "switch") return true;
    if (form !== "list") return value === "SECONDS" ? parseSeconds(flag, check, last) : parseValue(flag, check, last);
    const items = item?.form === "path" ? texts : texts.flatMap((text) => splitList(flag, text));
    const list = items.map((text) => (item ? parseValue(flag, item, text) : text));
    if (check.accepts(list)) return list;
    throw optionError(`${flag} must be ${check.wanted}, not ${show(list)}`);
  };
  return { value, help, required, multiple: form === "list", choices: choices?.map(String), read } as FlagFor<Check>;
}

/** A typed argument as the value that `check` takes. `name` is how the help shows it, such as `--runs` or `N`. */
export function parseValue<T>(name: string, check: OptionCheck<T>, text: string): T {
  const value = convertText(name, check, text);
  if (check.accepts(value)) return value as T;
  throw optionError(`${name} must be ${check.wanted}, not ${show(text)}`);
}

function parseSeconds(flag: string, check: OptionCheck, text: string): number {
  const ms = 1000 * Number(convertText(flag, check, text));
  if (check.accepts(ms)) return ms;
  throw optionError(`${flag} must be ${check.wanted.replace("milliseconds", "seconds")}, not ${show(text)}`);
}

/** An empty variable in a script must not pass for a list of nothing. */
function splitList(flag: string, text: string): string[] {
  const items = text.split(",").flatMap((item) => item.trim() || []);
  if (items.length > 0) return items;
  throw optionError(`${flag} needs a value`);
}

/**
 * A flag for each option of `table` that `help` names: `minConfidence` becomes `--min-confidence`.
 *
 * @example
 * const flags = defineFlags(GATE_OPTIONS, { minConfidence: ["X", "narrow a result whose confidence is lower"] });
 * defineCommand({ options: { ...flags.options }, run: ([path], values) => gateFile(path, flags.read(values)) });
 */
export function defineFlags<Table extends OptionTable, Key extends keyof Table & string>(
  table: Table,
  help: Readonly<Record<Key, FlagHelp>>,
): Flags<OptionsOf<Pick<Table, Key>>> {
  const flags = Object.entries<FlagHelp>(help).map(([key, words]) => {
    const check = table[key];
    if (!check?.form) throw new TypeError(`a command line cannot give the option ${key}`);
    return { key, name: key.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`), check, words };
  });
  return {
    options: Object.fromEntries(flags.map(({ name, check, words }) => [name, describeFlag(check, words)])),
    read(values) {
      const given = values as Record<string, string | string[] | boolean | undefined>;
      const entries = flags.map(({ key, name, check }) => [key, readFlag(`--${name}`, check, given[name])]);
      return Object.fromEntries(entries.filter(([, value]) => value !== undefined)) as OptionsOf<Pick<Table, Key>>;
    },
  };
}

function describeFlag({ form, required, choices }: OptionCheck, words: FlagHelp): Option {
  const [value, help] = typeof words === "string" ? ["VALUE", words] : words;
  if (form === "switch") return { help };
  return { value, help, required, multiple: form === "list", choices: choices?.map(String) };
}

function readFlag(flag: string, check: OptionCheck, given: string | string[] | boolean | undefined): unknown {
  if (given === undefined || given === false || (Array.isArray(given) && given.length === 0)) return undefined;
  const value = given === true || convertText(flag, check, String(given));
  if (check.accepts(value)) return value;
  throw new InputError(`${flag} must be ${check.wanted}, not ${show(given)}`, { reason: "invalid-option" });
}

function convertText(flag: string, { form, choices }: OptionCheck, text: string): unknown {
  if (form === "time") return timeArgument(flag, text);
  if (form === "number") return NUMBER.test(text) && Number.isFinite(Number(text)) ? Number(text) : NaN;
  if (form === "list") return text.split(",").flatMap((item) => item.trim() || []);
  return choices?.find((choice) => String(choice) === text) ?? text;
}
