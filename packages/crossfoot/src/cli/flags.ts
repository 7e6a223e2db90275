// Flags made from a library's table of options, so that a name, its range and its choices are stated once.
import { InputError, type OptionCheck, type OptionsOf, type OptionTable, show } from "@crossfoot/core";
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
