import { InputError, show } from "@crossfoot/core";
import { numberArgument } from "../arguments.js";

/** The items of a flag such as `--classes A,B`, which may be repeated. */
export function listArgument(texts: readonly string[]): string[] | undefined {
  const items = texts.flatMap((text) => text.split(",")).map((item) => item.trim());
  return texts.length === 0 ? undefined : items.filter((item) => item !== "");
}

/** A fraction, as 0.01, or a percentage, as 1%. `all` admits 100%, but not a bare 1, which may be meant as 1%. */
export function rateArgument(
  name: string,
  text: string | undefined,
  { zero = false, all = false } = {},
): number | undefined {
  if (text === undefined) return undefined;
  const number = numberArgument(name, text.replace(/\s*%$/, ""));
  const rate = text.endsWith("%") ? Number((number / 100).toPrecision(12)) : number;
  if ((rate > 0 || zero) && (rate < 1 || (all && rate === 1 && number === 100))) return rate;
  throw new InputError(`${name} must be a fraction below 1, or a percentage such as 1%, not ${show(text)}`, {
    reason: "invalid-option",
  });
}

/** `NAME=VALUE`, cut at the last equals sign. */
export function splitPair(text: string): [name: string | undefined, value: string] {
  const at = text.lastIndexOf("=");
  return at < 0 ? [undefined, text] : [text.slice(0, at).trim(), text.slice(at + 1).trim()];
}

export function alignColumns(rows: readonly (readonly string[])[]): string[] {
  const widths =
    rows[0]?.map((_, column) => rows.reduce((width, row) => Math.max(width, row[column]?.length ?? 0), 0)) ?? [];
  return rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join("  ")
      .trimEnd(),
  );
}

export const allowOption = {
  value: "CLASS=PART",
  multiple: true,
  help: "let last:N, first:N, year or domain of a class's values through; a list, or repeated (default: allow in the config file)",
} as const;
