import { skipSpace, skipValue } from "./json-skip.js";

const LINES_LOOKED_AT = 20;

/**
 * Whether a text is JSON Lines, from its start. Extensions are often wrong, so only the content counts.
 * `whole` is false if the text goes on.
 */
export function isJsonLines(head: string, whole: boolean): boolean {
  const lines: string[] = [];
  for (const { 0: line, index } of head.matchAll(/[^\r\n]+/g)) {
    if (!whole && index + line.length === head.length) break;
    if (line.trim() !== "" && lines.push(line.trim()) === LINES_LOOKED_AT) break;
  }
  const [first = "", second] = lines;
  if (isRecordLine(first)) return second !== undefined && !/^[{[]$|^---/.test(second);
  if (/^(\[|```|~~~)|[{[:]$/.test(first)) return false;
  // The first line is broken. No JSON document has two objects in a row, or a whole one as its last line.
  const records = lines.map(isRecordLine);
  const endsInRecord = whole && lines.length < LINES_LOOKED_AT && first.startsWith("{") && records.at(-1) === true;
  return endsInRecord || records.some((isRecord, index) => isRecord && records[index + 1]);
}

function isRecordLine(line: string): boolean {
  return /^\{\s*["}]/.test(line) && skipValue(line, 0) === line.length;
}

/** Where a Markdown fence starts that wraps the data, or -1. */
export function fenceIn(text: string): number {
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
  if (/^[{["/]/.test(opening)) return namedYaml && !isJson(text);
  return namedYaml || /^(---|%YAML|-\s|[^\n:]+:(\s|$))/.test(opening);
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}
