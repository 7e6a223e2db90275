// Flags made from a library's table of options, so that a name, its range and its choices are stated once.
import { type OptionCheck, optionError, type OptionTable, show } from "@crossfoot/core";
import { epochMs, isDate, isDateTime } from "@crossfoot/core/formats";
import type { Option } from "./command.js";

/** A switch's help, or the placeholder of a value with its help. */
type FlagHelp = string | readonly [placeholder: string, help: string];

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

function convertText(flag: string, { form, choices }: OptionCheck, text: string): unknown {
  if (form === "time") return parseTime(flag, text);
  if (form === "number") return NUMBER.test(text) && Number.isFinite(Number(text)) ? Number(text) : NaN;
  if (form === "list") return text.split(",").flatMap((item) => item.trim() || []);
  return choices?.find((choice) => String(choice) === text) ?? text;
}

/** An RFC 3339 time, or a date for the start of that day in UTC, as milliseconds since the epoch. */
function parseTime(flag: string, text: string): number {
  const time = isDate(text) ? `${text}T00:00:00Z` : text;
  if (isDateTime(time)) return epochMs(time);
  throw optionError(`${flag} must be a time with its zone, such as 2026-03-01T09:30:00Z, not ${show(text)}`);
}
