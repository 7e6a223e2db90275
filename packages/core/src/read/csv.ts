import { parse } from "#csv-parse";
import { dsvFormat } from "d3-dsv";
import { errorCode, InputError } from "../check/errors.js";
import { inMebibytes, LIMITS } from "../check/limits.js";
import { show } from "../check/wording.js";
import { detach, detectEncoding } from "./encoding.js";
import { decodeChunks } from "./text.js";

export interface Row {
  /** Where the row starts. */
  line: number;
  cells: string[];
}

export interface CsvTable {
  /** The file, for messages. */
  name: string;
  delimiter: string;
  header: Row;
  /** Without empty rows, and without the header where it is repeated. */
  rows: Iterable<Row>;
  /**
   * A cell's number, with a decimal point or comma, or `undefined` if it holds none. In 1.010 and 1,010 the mark may
   * group thousands. Unless the table's other numbers or the cell's largest value `max` rule that out, it throws an
   * `InputError`, to which the caller adds the place.
   */
  parseNumber: (cell: string, max?: number) => number | undefined;
}

/** A text, a file's bytes, or its chunks as `readChunks` gives them. */
export type TableContent = string | Uint8Array | Iterable<Uint8Array>;

export interface TableOptions {
  /** Keep every character of a cell, as offsets into it need. Otherwise it is trimmed, and its line ends become `\n`. */
  exact?: boolean;
}

interface Dialect {
  name: string;
  delimiter: string;
  /** Whether a space after a delimiter is no part of the cell, even of an exact one. */
  isSpaced?: boolean;
  exact: boolean;
}

const DELIMITERS = [",", ";", "\t", "|"];
/** Rows of titles, notes and gaps that may stand above the header. */
const MOST_ROWS_ABOVE = 200;
/** The characters that are parsed at a time. The header is looked for in the first block. */
const BLOCK = 256 * 1024;
const LINE_END = /\r\n?|\n/g;
/** csv-parse leaves the quotes on a cell that has spaces after them. */
const PADDED = /^"([^]*)"[ \t]+$/;

/**
 * The table whose header passes `isHeader`, under whichever delimiter gives that header the most cells, or undefined
 * if there is no such header. Its rows are read as they are asked for, and can be gone through once.
 *
 * @example for (const { line, cells } of readTable(readChunks(path), path, (cells) => cells.includes("id")).rows) …
 */
export function readTable(
  content: TableContent,
  name: string,
  isHeader: (cells: readonly string[]) => boolean,
  { exact = false }: TableOptions = {},
): CsvTable | undefined {
  const blocks = readBlocks(content, name, exact);
  const { value: head = "" } = blocks.next();
  const found = findHeader(head, name, isHeader);
  if (!found) {
    blocks.return(undefined);
    return undefined;
  }
  const { delimiter, header } = found;
  const headerLine = head.slice(skipLines(head, header.line - 1)).split(LINE_END, 1)[0] ?? "";
  const isSpaced = headerLine.split(`${delimiter} `).length === header.cells.length && header.cells.length > 1;
  const dialect = { name, delimiter, isSpaced, exact };
  const numbers = new NumberStyle(delimiter);
  const isRepeat = ({ cells }: Row): boolean =>
    cells.length === header.cells.length && cells.every((cell, at) => cell.trim() === header.cells[at]);

  function* readRows(): Generator<Row, void> {
    let isFirst = true;
    for (const batch of parseBlocks(prepend(head, blocks), dialect)) {
      const rows = batch.filter((row) => row.line > header.line && !isRepeat(row));
      if (isFirst) for (const { cells } of rows) for (const cell of cells) numbers.learn(cell);
      isFirst = false;
      yield* rows;
    }
  }
  return { name, delimiter, header, rows: readRows(), parseNumber: (cell, max) => numbers.parse(cell, max) };
}

/** The text in blocks of at least `BLOCK` characters, but for the last. */
function* readBlocks(content: TableContent, name: string, exact: boolean): Generator<string, undefined> {
  const texts =
    typeof content === "string"
      ? [content.replace(/^\ufeff/, "")]
      : decodeChunks(refuseOtherFormats(ArrayBuffer.isView(content) ? [content] : content, name), name);
  let held = "";
  for (const text of texts) {
    // Byte order marks, which stay inside files that were joined, and the end-of-file mark of DOS.
    held += exact ? text : text.replaceAll("\ufeff", "").replaceAll("\u001a", "");
    for (; held.length >= BLOCK; held = held.slice(BLOCK)) yield held.slice(0, BLOCK);
  }
  yield held;
}

function* refuseOtherFormats(chunks: Iterable<Uint8Array>, name: string): Generator<Uint8Array, void> {
  let detected: ReturnType<typeof detectEncoding> | undefined;
  for (const chunk of chunks) {
    detected ??= detectEncoding(chunk);
    if (typeof detected === "string") throw new InputError(`${name}: ${detected}`, { hint: "Save the sheet as CSV." });
    yield chunk;
  }
}

function* prepend<T>(first: T, rest: Iterable<T>): Generator<T, void> {
  yield first;
  yield* rest;
}

function findHeader(
  head: string,
  name: string,
  isHeader: (cells: readonly string[]) => boolean,
): { delimiter: string; header: Row } | undefined {
  const attempts = DELIMITERS.map((delimiter) => ({
    delimiter,
    ...parseRows(head, 1, { name, delimiter, exact: false }, MOST_ROWS_ABOVE),
  }));
  const [best] = attempts
    .flatMap(({ delimiter, rows }) => {
      const header = rows.find(({ cells }) => isHeader(cells));
      return header ? { delimiter, header } : [];
    })
    .sort((a, b) => b.header.cells.length - a.header.cells.length);
  const failed = attempts.find(({ stop }) => stop !== "end");
  if (!best && failed && head.length < BLOCK) throw unclosedQuote(name, failed.nextLine);
  return best;
}

/** The rows, a batch for each block. A row that runs past the end of its block waits for the next. */
function* parseBlocks(blocks: Iterable<string>, dialect: Dialect): Generator<Row[], void> {
  let [pending, line, nextTry] = ["", 1, 0];
  for (const block of blocks) {
    pending += block;
    const isLast = block.length < BLOCK;
    if (!isLast && pending.length < nextTry) continue;
    // A CR at the very end may be half of a CRLF.
    const end = isLast ? pending.length : pending.lastIndexOf("\n") + 1 || pending.slice(0, -1).lastIndexOf("\r") + 1;
    const { rows, nextLine, stop } = parseRows(pending.slice(0, end), line, dialect);
    yield rows;
    if (stop === "stray-quote" || (isLast && stop === "in-quotes")) throw unclosedQuote(dialect.name, nextLine);
    pending = pending.slice(stop === "end" ? end : skipLines(pending, nextLine - line));
    line = nextLine;
    if (pending.length > LIMITS.recordSize) {
      const message = `${dialect.name}:${line}: this row is longer than ${inMebibytes(LIMITS.recordSize)}, the limit`;
      throw new InputError(message, { reason: "too-large", hint: "Look for a quotation mark that is never closed." });
    }
    nextTry = 2 * pending.length;
  }
}

function skipLines(text: string, lines: number): number {
  const lineEnd = new RegExp(LINE_END);
  for (let left = lines; left > 0; left--) lineEnd.test(text);
  return lineEnd.lastIndex;
}

interface ParsedRows {
  /** Those that are not empty. */
  rows: Row[];
  /** The line after the last whole row. */
  nextLine: number;
  stop: "end" | "in-quotes" | "stray-quote";
}

/**
 * d3-dsv is several times quicker, but misreads quotes that are out of place. So it takes the rows up to the first such
 * quote, and csv-parse the rest. There, as in a spreadsheet, a quote inside a cell is text.
 */
function parseRows(text: string, firstLine: number, dialect: Dialect, most = Infinity): ParsedRows {
  const { delimiter, isSpaced, exact } = dialect;
  const parsed: ParsedRows = { rows: [], nextLine: firstLine, stop: "end" };
  function addRow(cells: string[], lines: number): null {
    const tidied = cells.map((cell) => detach(exact ? cell : (lines > 1 ? cell.replace(LINE_END, "\n") : cell).trim()));
    if (tidied.some((cell) => cell.trim() !== "")) parsed.rows.push({ line: parsed.nextLine, cells: tidied });
    parsed.nextLine += lines;
    return null;
  }
  function addCarefully(found: unknown): null {
    const { record, raw } = found as { record: string[]; raw: string };
    const lines = countLines(record);
    // A cell that lacks its closing quote runs on to the next quote, and would swallow the rows between.
    if (lines > 1 && raw.split('"').length % 2 === 0) parsed.stop = "stray-quote";
    return parsed.stop === "end"
      ? addRow(exact ? record : record.map((cell) => cell.replace(PADDED, "$1")), lines)
      : null;
  }

  const { end, count } = isSpaced && exact ? { end: 0, count: 0 } : findRegularRows(text, delimiter, most);
  const hasQuotes = text.includes('"');
  dsvFormat(delimiter).parseRows(text.slice(0, end), (cells) => addRow(cells, hasQuotes ? countLines(cells) : 1));
  if (count === most) return parsed;
  try {
    parse(text.slice(end), {
      delimiter: isSpaced ? [`${delimiter} `, delimiter] : delimiter,
      record_delimiter: ["\r\n", "\n", "\r"],
      relax_column_count: true,
      relax_quotes: true,
      ltrim: !exact,
      raw: true,
      to: most === Infinity ? -1 : most - count,
      on_record: addCarefully,
    });
  } catch (error) {
    if (errorCode(error) !== "CSV_QUOTE_NOT_CLOSED") throw error;
    if (parsed.stop === "end") parsed.stop = "in-quotes";
  }
  return parsed;
}

/** The rows at the start of a text whose quotes are as RFC 4180 has them, and where they end. */
function findRegularRows(text: string, delimiter: string, most: number): { end: number; count: number } {
  const cell = `(?:"[^"]*(?:""[^"]*)*"|[^"${delimiter}\r\n]*)`;
  const row = new RegExp(`${cell}(?:[${delimiter}]${cell})*(?:\r\n?|\n|$)`, "y");
  let [end, count] = [0, 0];
  // A row of megabytes could overflow the pattern's stack.
  for (; count < most && end < text.length && text.length < 4 * BLOCK && row.test(text); count++) end = row.lastIndex;
  return { end, count };
}

function countLines(cells: readonly string[]): number {
  let lines = 1;
  for (const cell of cells) if (cell.includes("\n") || cell.includes("\r")) lines += cell.split(LINE_END).length - 1;
  return lines;
}

function unclosedQuote(name: string, line: number): InputError {
  return new InputError(`${name}:${line}: a quotation mark opens a cell that is never closed`, {
    hint: 'End the cell with ", and write a quotation mark inside it as "".',
  });
}

const NUMBER = /^[+-]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d+)?$/i;
const MAY_BE_THOUSANDS = /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/;
/** Longer than any number. */
const LONGEST_NUMBER = 400;

/** Which decimal mark a table uses, as the numbers that can be read only one way show it. */
class NumberStyle {
  /** A number for each mark that was seen as a decimal mark. */
  private readonly examples = new Map<string, string>();
  /** The first number that was read on the strength of the others. */
  private inferred: { cell: string; mark: string } | undefined;

  constructor(private readonly delimiter: string) {}

  learn(cell: string, mark = findMark(cell)): void {
    if (mark && !this.examples.has(mark) && !MAY_BE_THOUSANDS.test(cell)) this.examples.set(mark, cell);
  }

  parse(cell: string, max = Infinity): number | undefined {
    const mark = findMark(cell);
    if (mark === undefined) return undefined;
    this.learn(cell, mark);
    if (mark && MAY_BE_THOUSANDS.test(cell) && Math.abs(Number(cell.replace(mark, ""))) <= max) {
      if (mark !== this.decimalMark()) throw this.ambiguity(cell);
      this.inferred ??= { cell, mark };
    }
    if (this.inferred && this.inferred.mark !== this.decimalMark()) throw this.ambiguity(this.inferred.cell);
    const number = Number(mark === "," ? cell.replace(",", ".") : cell);
    return Number.isFinite(number) ? number : undefined;
  }

  /** Semicolons part the cells where commas are decimal marks, so there a point is not taken for granted. */
  private decimalMark(): string | undefined {
    if (this.examples.size === 0) return this.delimiter === ";" ? undefined : ".";
    if (this.examples.size > 1) return undefined;
    return this.examples.has(".") ? "." : ",";
  }

  private ambiguity(cell: string): InputError {
    const [thousands, decimal] = [cell.replace(/[.,]/, ""), Number(cell.replace(",", "."))];
    const other = this.examples.get(cell.includes(",") ? "." : ",");
    const since = other === undefined ? "" : `, as the file also has ${show(other)}`;
    return new InputError(`${show(cell)} is ambiguous${since}: write ${thousands}, or ${cell}0 if you mean ${decimal}`);
  }
}

/** The point or comma of a number, "" if it has neither, and undefined for what is no number. */
function findMark(cell: string): string | undefined {
  if (cell.length > LONGEST_NUMBER || !NUMBER.test(cell)) return undefined;
  return cell.includes(".") ? "." : cell.includes(",") ? "," : "";
}

/** With a byte order mark, without which Excel does not read UTF-8. */
export function formatCsv(rows: readonly (readonly string[])[]): string {
  return `\ufeff${rows.map((row) => `${row.map(writeCell).join(",")}\r\n`).join("")}`;
}

/** A spreadsheet would run a cell that starts like a formula, so such a cell gets an apostrophe first. */
function writeCell(text: string): string {
  const inert = /^\s*[=+\-@]/.test(text) ? `'${text}` : text;
  return /[",;\t\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}
