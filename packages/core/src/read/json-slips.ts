import { show } from "../check/wording.js";

// As literals, these would have V8 load its Unicode tables at every start.
const WORD = String.raw`^[\p{L}\p{N}_]+|^.`;
const INVISIBLE = String.raw`[\p{C}\p{Z}]`;

export const FENCE = "a Markdown code fence is not part of the data; remove the ``` lines and any text around them";
export const NOT_DATA = "this is neither JSON nor YAML; if there is text before the record, remove it";
export const CUT_SHORT = "the text ends in the middle of a record; it was cut short, or a closing bracket is missing";
export const TRAILING_COMMA = "JSON allows no trailing comma; remove it";
export const DECIMAL_COMMA = "this looks like a decimal comma; JSON numbers take a decimal point";

/** What people and programs put in JSON that does not belong there, by how it starts. */
const SLIPS: readonly (readonly [RegExp, string])[] = [
  [/^(\/\/|\/\*|#)/, "JSON allows no comments; remove this one"],
  [/^(```|~~~)/, FENCE],
  [/^'/, 'JSON takes double quotes ("), not single quotes'],
  [
    /^[\u201c\u201d\u201e\u2018\u2019\u00ab\u00bb]/,
    'JSON takes straight quotes ("), not the curly quotes that word processors put in',
  ],
  [/^[+-]?(NaN|Inf(inity)?)\b/i, "NaN and Infinity are not JSON numbers; look for a division by zero at their source"],
  [/^(True|False|TRUE|FALSE|NULL|Null)\b/, "JSON writes true, false and null in lower case"],
  [/^(None|undefined|nil)\b/, "JSON writes a missing value as null"],
  [/^(\.\.\.|\u2026)/, "an ellipsis stands where data should be; the record was abridged"],
  [/^(<{7}|={7}|>{7})/, "this is a marker of an unresolved merge conflict"],
  [/^%/, "JSON numbers take no percent sign; write a fraction"],
  [/^[\u2212\u2013]/, "this is a typographic minus; JSON takes a hyphen (-)"],
  [/^\u00a0/, "this is a non-breaking space (U+00A0); replace it with a plain space"],
  [/^\ufeff/, "this is a byte order mark (U+FEFF) in the middle of the text; remove it"],
];

/** Says why the text at `at` is not `wanted`, naming the slip where it is a known one. */
export function unexpected(text: string, at: number, wanted: string): string {
  if (at >= text.length) return CUT_SHORT;
  const ahead = text.slice(at, at + 40);
  const slip = SLIPS.find(([start]) => start.test(ahead));
  if (slip) return slip[1];
  const found = new RegExp(WORD, "su").exec(ahead)?.[0] ?? "";
  const code = (found.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0");
  return `expected ${wanted}, found ${new RegExp(INVISIBLE, "u").test(found) ? `the invisible character U+${code}` : show(found)}`;
}
