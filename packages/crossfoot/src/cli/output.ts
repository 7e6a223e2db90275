import { type OutputOptions, writeOutput } from "@crossfoot/core/node";
import { printable } from "@crossfoot/core/report";
import type { Io } from "./io.js";

/** Lines for a terminal. JSON stays the same JSON, since the escapes are its own. */
export function toPrintableLines(lines: readonly string[]): string {
  return lines.map((line) => `${printable(line)}\n`).join("");
}

export function toPrintableJson(value: unknown): string {
  return toPrintableLines(JSON.stringify(value, null, 2).split("\n"));
}

/** Prints `text`, or writes it to `out` under the one rule on overwriting. */
export function deliver(text: string, out: string | undefined, io: Io, { force }: OutputOptions = {}): void {
  if (out === undefined || out === "-") io.out(text);
  else writeOutput(out, text, { force });
}
