import { InputError, show } from "@crossfoot/core";
import { epochMs, isDateTime } from "@crossfoot/core/formats";
import { writeFileAtomic } from "@crossfoot/core/node";
import { printable } from "@crossfoot/core/report";
import type { Io } from "../io.js";

export const profileOption = {
  value: "FILE",
  help: "weights, thresholds and pass marks: a file, or default or strict",
} as const;

export const formatOption = { value: "FORMAT", choices: ["text", "json"], help: "how to print" } as const;

export const nowOption = { value: "TIME", help: "the present, as in 2026-03-02T14:05:00Z" } as const;

export function nowArgument(text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  if (isDateTime(text)) return epochMs(text);
  throw new InputError(`--now must be a time with its zone, as in 2026-03-02T14:05:00Z, not ${show(text)}`);
}

/** Lines for a terminal. JSON stays the same JSON, since the escapes are its own. */
export function linesOf(lines: readonly string[]): string {
  return lines.map((line) => `${printable(line)}\n`).join("");
}

export function jsonOf(value: unknown): string {
  return linesOf(JSON.stringify(value, null, 2).split("\n"));
}

export function deliver(text: string, out: string | undefined, io: Io): void {
  if (out === undefined || out === "-") io.out(text);
  else writeFileAtomic(out, text);
}
