import type { Io } from "./io.js";

export interface Option {
  help: string;
  /** The placeholder of its value, such as `FILE`. An option without one is a switch. */
  value?: string;
  required?: boolean;
  multiple?: boolean;
  choices?: readonly string[];
  /** Makes its value from each use of it, of which there may be none. See flags.ts. */
  read?: (texts: readonly string[], flag: string) => unknown;
}

/** `minConfidence` is typed as `--min-confidence`, and `timeoutMs` as `--timeout`, which takes seconds. */
export function spellFlag(key: string): string {
  return `--${key.replace(/Ms$/, "").replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
}

export type OptionSet = Readonly<Record<string, Option>>;

type Text<O extends Option> = O extends { choices: readonly (infer Choice)[] } ? Choice : string;

type ValueOf<O extends Option> = O extends { read: (...args: never) => infer Value }
  ? Value
  : O extends { value: string }
    ? O extends { multiple: true }
      ? Text<O>[]
      : O extends { required: true }
        ? Text<O>
        : Text<O> | undefined
    : boolean;

export type Values<Options extends OptionSet> = { [Name in keyof Options]: ValueOf<Options[Name]> };

/** 0: it holds. 1: it fails or is unproven. 2: the job could not be done, which throwing an `InputError` also says. */
export type ExitStatus = 0 | 1 | 2;

/** What a command has to say. It is made printable for you. */
export interface Output {
  /** `false` and `undefined` are left out. */
  lines?: readonly (string | false | undefined)[];
  /** Is printed in place of the lines under `--format json`, or if there are none. */
  json?: unknown;
  /** 0 by default. */
  status?: ExitStatus;
}

/** A command that streams its output, or reports findings, prints for itself and gives only its status. */
export type Result = Output | ExitStatus;

/** A command only parses arguments, calls the library and prints. */
export interface Command<Options extends OptionSet = OptionSet> {
  /** One line, for the list of commands. */
  summary: string;
  /** More, for its own help. Wrapped for you. */
  description?: string;
  /** `FILE` is required, `[FILE]` optional, `PATH…` one or more. The count is checked for you. */
  operands?: readonly string[];
  options: Options;
  /** Whole command lines; at least one. */
  examples: readonly [string, ...string[]];
  /** Small input files that the examples name, by name: an installed command has no `examples/` beside it. */
  samples?: Readonly<Record<string, readonly string[]>>;
  run(operands: string[], values: Values<Options>, io: Io): Result | Promise<Result>;
}

/** Each command loads only when it is called. */
export type CommandSet = Readonly<Record<string, () => Promise<{ default: Command }>>>;

export function defineCommand<const Options extends OptionSet>(command: Command<Options>): Command {
  return command;
}

/** For a command whose result is not findings. */
export const formatOption = { value: "FORMAT", choices: ["text", "json"], help: "how to print" } as const;

/** For every command that writes a file or a folder. */
export const forceOption = { help: "replace what is there" } as const;
