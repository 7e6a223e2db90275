// Options that several commands share, so that one thing has one spelling, one range and one message.
import { InputError, option } from "@crossfoot/core";
import { integerArgument, numberArgument } from "./arguments.js";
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

export function headerFlag(help: string): Flag<Record<string, string> | undefined> {
  const read = (texts: readonly string[], flag: string): Record<string, string> | undefined =>
    texts.length === 0 ? undefined : parseHeaders(flag, texts);
  return { value: "NAME:VALUE", multiple: true, help, read };
}

export const trustOption = {
  value: "FILE",
  multiple: true,
  help: "a public key, trust bundle or root certificate that you got from its owner; may be repeated",
} as const;

export const nowOption = {
  value: "TIME",
  help: "the present, as in 2026-03-02T14:05:00Z (default: the clock)",
} as const;

export const outOption = { value: "FILE", help: "write here (default: standard output)" } as const;

/** @param purpose What is waited for, such as "for one call". */
export function timeoutOption(purpose: string, defaultSeconds: number): { value: "SECONDS"; help: string } {
  return { value: "SECONDS", help: `the wait ${purpose} (default: ${defaultSeconds})` };
}

/** In milliseconds. */
export function parseTimeout(text: string | undefined, defaultSeconds: number): number {
  return 1000 * (numberArgument("--timeout", text, { min: 0.001, max: 86_400 }) ?? defaultSeconds);
}

export function parseRetries(text: string | undefined): number | undefined {
  return integerArgument("--retries", text, { max: 100 });
}

export function parseConcurrency(text: string | undefined): number | undefined {
  return integerArgument("--concurrency", text, { min: 1, max: 256 });
}

/** The message does not quote the argument, which may be a secret in the wrong place. */
export function parseHeaders(flag: string, texts: readonly string[]): Record<string, string> {
  return Object.fromEntries(
    texts.map((text) => {
      const [, name, value] = /^([\w-]+)\s*[:=]\s*(.*)$/s.exec(text) ?? [];
      if (name !== undefined && value !== undefined) return [name, value];
      throw new InputError(`${flag} takes "Name: value"`, { reason: "invalid-option" });
    }),
  );
}

/** For a command that can write a page: `--out FILE.html` asks for one, unless `--format` says otherwise. */
export function chooseFormat<Format extends string>(values: {
  format: Format | undefined;
  out: string | undefined;
}): Format | "html" | undefined {
  return values.format ?? (/\.html?$/i.test(values.out ?? "") ? "html" : undefined);
}
