import { dsvFormat } from "d3-dsv";
import { InputError } from "../check/errors.js";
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
/** Lines of titles, notes and gaps that may stand above the header. */
const MOST_LINES_ABOVE = 200;
/** The characters that are parsed at a time. The header is looked for in the first block. */
const BLOCK = 256 * 1024;
const LINE_END = /\r\n?|\n/g;
/** Quoted text, and its closing quote, which ends an odd run of them. A greedy repeat would overflow on a huge cell. */
const QUOTED = `"([^"]*|(?:[^]*?[^"])??(?:"")*)("(?!")|$)`;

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
      const rows = batch.filter((row) => row.line > header.line && !isEmpty(row) && !isRepeat(row));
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
  const top = head.slice(0, skipLines(head, MOST_LINES_ABOVE));
  const attempts = DELIMITERS.map((delimiter) => ({
    delimiter,
    ...parseRows(top, 1, { name, delimiter, exact: false }),
  }));
  const [best] = attempts
    .flatMap(({ delimiter, rows }) => {
      const header = rows.find((row) => !isEmpty(row) && isHeader(row.cells));
      return header ? { delimiter, header } : [];
    })
    .sort((a, b) => b.header.cells.length - a.header.cells.length);
  const open = attempts.find(({ openRow }) => openRow)?.openRow;
  if (!best && open && top === head && head.length < BLOCK) throw unclosedQuoteError(name, open.line);
  return best;
}

/** The rows, a batch for each block. A block's last row may go on in the next, so it waits for that. */
function* parseBlocks(blocks: Iterable<string>, dialect: Dialect): Generator<Row[], void> {
  let [pending, line, nextTry] = ["", 1, 0];
  for (const block of blocks) {
    pending += block;
    const isLast = block.length < BLOCK;
    if (!isLast && pending.length < nextTry) continue;
    const { rows, openRow } = parseRows(pending, line, dialect);
    const waiting = isLast ? openRow : (openRow ?? rows.pop());
    yield rows;
    if (!waiting) return;
    if (isLast) throw unclosedQuoteError(dialect.name, waiting.line);
    pending = pending.slice(skipLines(pending, waiting.line - line));
    line = waiting.line;
    if (pending.length > LIMITS.recordSize) {
      const message = `${dialect.name}:${line}: this row is longer than ${inMebibytes(LIMITS.recordSize)}, the limit`;
      throw new InputError(message, { reason: "too-large", hint: "Look for a quotation mark that is never closed." });
    }
    nextTry = Math.min(2 * pending.length, LIMITS.recordSize);
  }
}

function skipLines(text: string, lines: number): number {
  const lineEnd = new RegExp(LINE_END);
  for (let left = lines; left > 0; left--) if (!lineEnd.test(text)) return text.length;
  return lineEnd.lastIndex;
}

/** The rows of a text, up to the `openRow`, which has a cell whose quote is never closed. */
function parseRows(text: string, firstLine: number, dialect: Dialect): { rows: Row[]; openRow: Row | undefined } {
  const { delimiter, exact } = dialect;
  const { standard, isOpen } = standardiseQuotes(exact ? text : text.replace(/\r\n?/g, "\n"), dialect);
  const hasQuotes = standard.includes('"');
  let line = firstLine;
  const rows = dsvFormat(delimiter).parseRows(standard, (cells) => {
    const row = { line, cells: cells.map((cell) => detach(exact ? cell : cell.trim())) };
    line += hasQuotes ? countLines(cells) : 1;
    return row;
  });
  return { rows, openRow: isOpen ? rows.pop() : undefined };
}

/**
 * The same table with its quotes as RFC 4180 has them, since the library misreads any others. As in a spreadsheet, the
 * quotes of a cell that goes on after them are text. If a quote `isOpen`, the table ends with that cell.
 */
function standardiseQuotes(text: string, dialect: Dialect): { standard: string; isOpen: boolean } {
  const { delimiter, isSpaced, exact } = dialect;
  const dropsSpace = exact && isSpaced;
  if (!dropsSpace && !text.includes('"')) return { standard: text, isOpen: false };
  const padding = exact ? (isSpaced ? " ?" : "") : delimiter === "\t" ? " *" : "[ \t]*";
  const inCell = `[^${delimiter}\r\n]`;
  const quotedCell = `(?<!${inCell})${padding}${QUOTED}(${inCell}*)`;
  const pattern = new RegExp(dropsSpace ? `${quotedCell}|(?<=[${delimiter}]) ` : quotedCell, "g");
  let [standard, from] = ["", 0];
  for (const { 0: cell, 1: quoted, 2: closer, 3: after = "", index } of text.matchAll(pattern)) {
    if (cell.startsWith('"') && closer && !after) continue;
    standard += text.slice(from, index);
    from = index + cell.length;
    if (quoted === undefined) continue;
    const goesOn = after.trim() !== "";
    // A cell that lacks its closing quote runs on to the next quote, and would swallow the rows between.
    if (!closer || (goesOn && /[\r\n]/.test(quoted))) return { standard: `${standard}""`, isOpen: true };
    standard += goesOn || (exact && after) ? `"""${quoted}""${after.replaceAll('"', '""')}"` : `"${quoted}"`;
  }
  return { standard: standard + text.slice(from), isOpen: false };
}

function isEmpty({ cells }: Row): boolean {
  return cells.every((cell) => cell.trim() === "");
}

function countLines(cells: readonly string[]): number {
  let lines = 1;
  for (const cell of cells) if (cell.includes("\n") || cell.includes("\r")) lines += cell.split(LINE_END).length - 1;
  return lines;
}

function unclosedQuoteError(name: string, line: number): InputError {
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
