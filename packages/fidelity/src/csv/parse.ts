import { InputError } from "@crossfoot/core";
import { decodeSpreadsheet } from "./decode.js";

export interface Row {
  line: number;
  /** Trimmed. */
  cells: string[];
}

export interface Table {
  /** The file, for messages. */
  name: string;
  delimiter: string;
  header: Row;
  /** Without empty rows, and without the header where it is repeated. */
  rows: Row[];
}

const DELIMITERS = [",", ";", "\t", "|"];
/** Rows of titles and notes that may stand above the header. */
const MOST_TITLE_ROWS = 50;
const LINE_END = /\r\n?|\n/g;

/** The index past the quote that closes a cell, or -1. */
function closingQuote(text: string, opening: number): number {
  let at = text.indexOf('"', opening + 1);
  while (at >= 0 && text[at + 1] === '"') at = text.indexOf('"', at + 2);
  return at < 0 ? -1 : at + 1;
}

/** RFC 4180, and lenient as spreadsheets are: a quote inside a cell is text, and any line ending will do. */
function* rowsOf(text: string, delimiter: string, name: string): Generator<Row, void> {
  let row: Row = { line: 1, cells: [] };
  for (let at = 0, line = 1; at <= text.length; at++) {
    let quoted = "";
    while (text[at] === " ") at++;
    if (text[at] === '"') {
      const end = closingQuote(text, at);
      if (end < 0) throw new InputError(`${name}:${line}: a quotation mark opens a cell that is never closed`);
      quoted = text.slice(at + 1, end - 1).replaceAll('""', '"');
      quoted = quoted.replace(LINE_END, () => (line++, "\n"));
      at = end;
    }
    const start = at;
    while (at < text.length && text[at] !== delimiter && text[at] !== "\n" && text[at] !== "\r") at++;
    row.cells.push((quoted + text.slice(start, at)).trim());
    if (text[at] === delimiter) continue;
    if (text[at] === "\r" && text[at + 1] === "\n") at++;
    if (row.cells.some((cell) => cell !== "")) yield row;
    row = { line: ++line, cells: [] };
  }
}

function findHeader(rows: Iterator<Row, void>, isHeader: (cells: readonly string[]) => boolean): Row | undefined {
  for (let count = 0; count <= MOST_TITLE_ROWS; count++) {
    const { done, value } = rows.next();
    if (done) break;
    if (isHeader(value.cells)) return value;
  }
  return undefined;
}

/** The table whose header passes `isHeader`, under whichever delimiter gives it the most cells. */
export function parseTable(
  content: string | Uint8Array,
  name: string,
  isHeader: (cells: readonly string[]) => boolean,
): Table | undefined {
  const decoded = typeof content === "string" ? content : decodeSpreadsheet(content, name);
  // Byte order marks, which stay inside files that were joined, and the end-of-file mark of DOS.
  const text = decoded.replaceAll("\ufeff", "").replaceAll("\u001a", "");
  const failures: unknown[] = [];
  const candidates = DELIMITERS.flatMap((delimiter) => {
    const rest = rowsOf(text, delimiter, name);
    try {
      const header = findHeader(rest, isHeader);
      return header ? { delimiter, header, rest } : [];
    } catch (error) {
      failures.push(error);
      return [];
    }
  });
  const [best] = candidates.sort((a, b) => b.header.cells.length - a.header.cells.length);
  if (!best && failures.length > 0) throw failures[0];
  if (!best) return undefined;
  const { delimiter, header, rest } = best;
  const headerText = header.cells.join("\n");
  return { name, delimiter, header, rows: [...rest].filter(({ cells }) => cells.join("\n") !== headerText) };
}
