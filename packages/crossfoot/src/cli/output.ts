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

const WIDTH = 100;

/** Breaks `text` at spaces; lines after the first are indented. */
export function wrap(text: string, indent = 0): string {
  const line = new RegExp(`\\S.{0,${WIDTH - indent - 1}}(?=\\s|$)|\\S+`, "g");
  const paragraphs = text.split("\n").map((paragraph) => (paragraph.match(line) ?? [""]).join("\n"));
  return paragraphs.join("\n").replaceAll("\n", `\n${" ".repeat(indent)}`);
}

export function twoColumns(rows: readonly (readonly [string, string])[]): string {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${wrap(right, width + 4)}`).join("\n");
}
