import { type OutputOptions, writeOutput } from "@crossfoot/core/node";
import { printable } from "@crossfoot/core/report";
import type { Output } from "./command.js";
import type { Io } from "./io.js";

/** Lines for a terminal. JSON stays the same JSON, since the escapes are its own. */
export function toPrintableLines(lines: NonNullable<Output["lines"]>): string {
  return lines.map((line) => (typeof line === "string" ? `${printable(line)}\n` : "")).join("");
}

export function toPrintableJson(value: unknown): string {
  return toPrintableLines(JSON.stringify(value, null, 2).split("\n"));
}

/** Prints `content`, or writes it to `out` under the one rule on overwriting. Says whether it wrote a file. */
export function deliver(
  content: string | Iterable<string>,
  out: string | undefined,
  io: Io,
  { force }: OutputOptions = {},
): boolean {
  const isFile = out !== undefined && out !== "-";
  if (isFile) writeOutput(out, content, { force });
  else for (const part of typeof content === "string" ? [content] : content) io.out(part);
  return isFile;
}
