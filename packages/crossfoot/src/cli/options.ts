// Options that several commands share, so that one thing has one spelling, one range and one message.
import { option, optionError, show } from "@crossfoot/core";
import { type Flag, toFlag } from "./flags.js";

export const nowFlag = toFlag(option.time, ["TIME", "the present, as in 2026-03-02T14:05:00Z (default: the clock)"]);

/** For the key `timeoutMs`. `purpose` is what is waited for, such as "for one call". */
export function timeoutFlag(purpose: string, defaultSeconds: number, check = option.timeout): Flag<number> {
  const flag = toFlag(check, ["SECONDS", `the wait ${purpose} (default: ${defaultSeconds})`]);
  return { ...flag, read: (texts, name) => flag.read(texts, name) ?? 1000 * defaultSeconds };
}

export function concurrencyFlag(help: string): Flag<number | undefined> {
  return toFlag(option.integer(1, 256), ["N", help]);
}

export function retriesFlag(help: string): Flag<number | undefined> {
  return toFlag(option.integer(0, 100), ["N", help]);
}

type HeadersFlag = Flag<Record<string, string> | undefined>;

export function headerFlag(help: string): HeadersFlag {
  return defineHeaders("NAME:VALUE", help, (value) => value);
}

/** For a secret, which others on the machine could read in a command line. */
export function headerEnvFlag(help: string): HeadersFlag {
  return defineHeaders("NAME=VAR", help, (variable, name) => {
    const value = process.env[variable]?.trim();
    if (value) return value;
    throw optionError(`the environment variable for the header ${show(name)} is not set`);
  });
}

/** No message quotes the argument, which may be a secret in the wrong place. */
function defineHeaders(value: string, help: string, toValue: (text: string, name: string) => string): HeadersFlag {
  const readPair = (text: string, flag: string): [string, string] => {
    const [, name, rest] = /^([\w-]+)\s*[:=]\s*(.*)$/s.exec(text) ?? [];
    if (name !== undefined && rest !== undefined) return [name, toValue(rest, name)];
    throw optionError(`${flag} takes ${value}`);
  };
  const read: HeadersFlag["read"] = (texts, flag) =>
    texts.length === 0 ? undefined : Object.fromEntries(texts.map((text) => readPair(text, flag)));
  return { value, multiple: true, help, read };
}

export const trustOption = {
  value: "FILE",
  multiple: true,
  help: "a public key, trust bundle or root certificate that you got from its owner; may be repeated",
} as const;

/** `undefined` is standard output, which `-` names too. */
export const outOption: Flag<string | undefined> = {
  value: "FILE",
  help: "write here (default: standard output)",
  read: (texts) => (texts.at(-1) === "-" ? undefined : texts.at(-1)),
};

/** For a command that can write a page: `--out FILE.html` asks for one, unless `--format` says otherwise. */
export function chooseFormat<Format extends string>(values: {
  format: Format | undefined;
  out: string | undefined;
}): Format | "html" | undefined {
  return values.format ?? (/\.html?$/i.test(values.out ?? "") ? "html" : undefined);
}
