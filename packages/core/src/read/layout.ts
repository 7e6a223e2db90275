import { scanJson } from "./json-scan.js";
import { skipSpace, skipValue } from "./json-skip.js";
import { SourceText } from "./source.js";

const LINES_LOOKED_AT = 20;
/** An array, or a brace on a line of its own. */
const OPENS_DOCUMENT = /^\s*(\[|\{[ \t]*[\r\n])/;

/**
 * Whether a text is JSON Lines, from its start. Extensions are often wrong, so only the content counts.
 * `whole` is false if the text goes on.
 */
export function isJsonLines(head: string, whole: boolean): boolean {
  if (OPENS_DOCUMENT.test(head)) return false;
  const lines = readFirstLines(head, whole);
  const first = lines[0]?.trimStart() ?? "";
  if (isRecordLine(first)) return lines.length > 1 && !/^[{[]$|^---/.test(lines[1] ?? "");
  if (/^(```|~~~)/.test(first) || lines.some((line) => /^[\]}]/.test(line))) return false;
  // The first line is broken. No JSON document has two objects in a row, or a whole one as its last line.
  const records = lines.map(isRecordLine);
  const endsInRecord = whole && lines.length < LINES_LOOKED_AT && first.startsWith("{") && records.at(-1) === true;
  return endsInRecord || records.some((isRecord, index) => isRecord && records[index + 1]);
}

function readFirstLines(head: string, whole: boolean): string[] {
  const lines: string[] = [];
  for (const { 0: line, index } of head.matchAll(/[^\r\n]+/g)) {
    if (!whole && index + line.length === head.length) break;
    if (line.trim() !== "" && lines.push(line.trimEnd()) === LINES_LOOKED_AT) break;
  }
  return lines;
}

/** Whether more of the text could not change what `isJsonLines` and `mayBeJsonLines` say. */
export function isLayoutSettled(head: string): boolean {
  return OPENS_DOCUMENT.test(head) || readFirstLines(head, false).length === LINES_LOOKED_AT;
}

/** For a text that is too large for a document, whose first or second line is too long for `isJsonLines` to see its end. */
export function mayBeJsonLines(head: string): boolean {
  const text = head.trimStart();
  const end = text.search(/[\r\n]/);
  return end < 0 ? text.startsWith("{") : isRecordLine(text.slice(0, end).trimEnd());
}

function isRecordLine(line: string): boolean {
  return /^\{\s*["}]/.test(line) && skipValue(line, 0) === line.length;
}

/** Where a Markdown fence starts that wraps the data, or -1. */
export function findFence(text: string): number {
  const start = skipSpace(text, 0);
  if (text.startsWith("```", start)) return start;
  return text[start] === "{" || text[start] === "[" ? -1 : text.search(/^(```|~~~)/m);
}

/** The name decides only what the content cannot: flow-style YAML and broken JSON look alike. */
export function isYaml(text: string, name: string): boolean {
  const start = text.search(/^[ \t]*[^\s#]/m);
  const opening = text.slice(start, start + 500).trimStart();
  const namedYaml = /\.ya?ml$/i.test(name);
  if (start < 0) return true;
  if (/^[{["/]/.test(opening)) return namedYaml && !startsAsJson(text);
  return namedYaml || /^(---|%YAML|-\s|[^\n:]+:(\s|$))/.test(opening);
}

function startsAsJson(text: string): boolean {
  const start = skipSpace(text, 0);
  const scan = scanJson(new SourceText(text), start);
  return scan.valid && /^[{[]?$/.test(text.charAt(skipSpace(text, scan.end)));
}

/** As a sentence, a table or a web page does. */
export function startsAsProse(text: string, start: number): boolean {
  return /^(?!null\s*$|true\s*$|false\s*$)([a-z]|<[^<])/i.test(text.slice(start, start + 10));
}
