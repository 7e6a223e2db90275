// A table as people keep it: CSV, JSON or JSON Lines. Cells are found by their column's name, and read as a type.
import {
  formatCount,
  didYouMean,
  type Finding,
  findingOf,
  InputError,
  isArray,
  isInputError,
  isObject,
  type JsonObject,
  LIMITS,
  formatList,
  toPlainName,
  type RuleInfo,
  show,
} from "@crossfoot/core";
import { readTable, type Row, type TableContent } from "@crossfoot/core/csv";
import { parseExactJson, stringifyJson } from "@crossfoot/core/json";
import { findHiddenJsonFault, reserveHeapForJson } from "@crossfoot/core/read";
import { decodeChunks } from "@crossfoot/core/text";
import { parseNumber } from "../check/prediction.js";
import { type DateStyle, parseTime } from "./time.js";

export type { Row };

/** Says what is wrong with one row. */
export class RowFault extends Error {}

const FAULTS_SHOWN = 10;
const COLUMNS_SHOWN = 40;
const YES_NO = new Map([
  ...["1", "true", "yes", "y"].map((word) => [word, true] as const),
  ...["0", "false", "no", "n"].map((word) => [word, false] as const),
]);

export function parseYesNo(text: string): boolean | undefined {
  return YES_NO.get(text) ?? YES_NO.get(text.toLowerCase().replace(/^([01])[.,]0+$/, "$1"));
}

interface Source {
  /** The place in a row's cells of each column that was asked for. */
  places: ReadonlyMap<string, number>;
  rows: Iterable<Row>;
  /** Why a row's cells may have slipped into the wrong columns. */
  checkWidth?: (row: Row) => void;
  parseNumber: (cell: string, max?: number) => number | undefined;
  /** What a row's `line` counts. */
  unit: "line" | "row";
}

export class Table {
  private readonly source: Source;
  private readonly faults: { line: number; message: string }[] = [];
  private faultCount = 0;
  private lastTime = { text: "", ms: NaN };

  /** `content` is gone through more than once, so chunks must start afresh each time. */
  constructor(
    content: TableContent,
    readonly file: string,
    columns: readonly string[],
    optional: readonly string[] = [],
  ) {
    const [start = ""] = decode(content, file);
    const open = /^\s*(\{\s*"|\[\s*[{\]])/.test(start) || /\.(jsonl?|ndjson)$/i.test(file) ? openJson : openCsv;
    this.source = open(content, file, columns, [...new Set([...columns, ...optional])]);
  }

  /** Goes on after a bad row, so that `refuseFaults` can name several. */
  forEachRow(visit: (row: Row) => void): void {
    let count = 0;
    for (const row of this.source.rows) {
      count++;
      try {
        this.source.checkWidth?.(row);
        visit(row);
      } catch (error) {
        if (!(error instanceof RowFault)) throw error;
        this.addFault(row.line, error.message);
      }
    }
    if (count === 0) throw new InputError(`${this.file} has no rows`);
  }

  nameRow(line: number): string {
    return `${this.source.unit} ${line}`;
  }

  addFault(line: number, message: string): void {
    if (this.faultCount++ < FAULTS_SHOWN) this.faults.push({ line, message });
    if (this.faultCount <= LIMITS.strangers) return;
    const tooMany = `${this.file} has more than ${formatCount(LIMITS.strangers, "bad row")}, the limit`;
    throw new InputError(tooMany, { reason: "too-large", hint: `One is ${this.nameRow(line)}: ${message}` });
  }

  refuseFaults(rule: RuleInfo, consequence: string): void {
    const { file, faultCount } = this;
    const report = (message: string): Finding => findingOf(rule, "aap-contract", { pointer: "", message });
    const findings = this.faults.map(({ line, message }) =>
      this.source.unit === "line" ? { file, line, ...report(message) } : { file, ...report(`row ${line}: ${message}`) },
    );
    if (faultCount > 0)
      throw new InputError(`${formatCount(faultCount, "row")} of ${file} ${consequence}`, { findings });
  }

  text({ cells }: Row, column: string): string {
    return cells[this.source.places.get(column) ?? -1] ?? "";
  }

  filled(row: Row, column: string): string {
    return this.text(row, column) || this.refuse(row, column, "a value");
  }

  /** Undefined if the text is no number. One that could be read in two ways is the row's fault. */
  findNumber(text: string, max?: number): number | undefined {
    try {
      return this.source.parseNumber(text, max);
    } catch (error) {
      throw isInputError(error) ? new RowFault(error.message) : error;
    }
  }

  number(row: Row, column: string): number {
    return this.findNumber(this.text(row, column)) ?? this.refuse(row, column, "a number, such as 1234.5");
  }

  probability(row: Row, column: string): number {
    const text = this.text(row, column);
    const percent = text.endsWith("%") ? this.findNumber(text.slice(0, -1).trim(), 100) : undefined;
    const value = percent === undefined ? this.findNumber(text, 1) : Number((percent / 100).toPrecision(15));
    if (value !== undefined && value >= 0 && value <= 1) return value;
    return this.refuse(row, column, "a probability, such as 0.73 or 73%");
  }

  yesNo(row: Row, column: string): boolean {
    return parseYesNo(this.text(row, column)) ?? this.refuse(row, column, "1 or 0, true or false, or yes or no");
  }

  time(row: Row, column: string, style?: DateStyle): number {
    const text = this.text(row, column);
    // Rows usually come in the order of their dates.
    if (text === this.lastTime.text && text !== "") return this.lastTime.ms;
    const ms = parseTime(text, style);
    if (typeof ms === "string") return this.refuse(row, column, ms);
    this.lastTime = { text, ms };
    return ms;
  }

  refuse(row: Row, column: string, wanted: string): never {
    const text = this.text(row, column);
    throw new RowFault(`${column} must be ${wanted}, ${text === "" ? "and is empty" : `not ${show(text)}`}`);
  }
}

function decode(content: TableContent, file: string): Iterable<string> {
  return typeof content === "string"
    ? [content]
    : decodeChunks(ArrayBuffer.isView(content) ? [content] : content, file);
}

/** Where a column is: under its own name, or else under one that differs only in case and punctuation. */
function findPlaces(header: readonly string[], name: string): number[] {
  const spell = header.includes(name) || toPlainName(name) === "" ? String : toPlainName;
  return header.flatMap((cell, at) => (spell(cell) === spell(name) ? at : []));
}

function requireColumns(file: string, header: readonly string[], columns: readonly string[]): void {
  const missing = columns.find((name) => findPlaces(header, name).length === 0);
  if (missing === undefined) return;
  const hint = `Its columns are ${formatList(header.slice(0, COLUMNS_SHOWN).map(show))}.`;
  throw new InputError(`${file} has no column ${show(missing)}${didYouMean(missing, header)}`, { hint });
}

function openCsv(content: TableContent, file: string, columns: readonly string[], all: readonly string[]): Source {
  const table = readTable(content, file, (cells) => columns.every((name) => findPlaces(cells, name).length > 0));
  if (!table) {
    const likeliest = readTable(content, file, (cells) => cells.filter(Boolean).length > 1);
    if (likeliest) requireColumns(file, likeliest.header.cells, columns);
    throw new InputError(`${file} is empty, or is not CSV, JSON or JSON Lines`);
  }
  const header = table.header.cells;
  const places = new Map<string, number>();
  for (const name of all) {
    const [place = -1, second] = findPlaces(header, name);
    if (second !== undefined) throw new InputError(`${file} has two columns named ${show(name)}`);
    places.set(name, place);
  }
  const width = header.findLastIndex((cell) => cell !== "") + 1;
  function checkWidth({ cells }: Row): void {
    if (cells.length === width || (cells.length > width && cells.slice(width).every((cell) => cell === ""))) return;
    throw new RowFault(`the row has ${formatCount(cells.length, "cell")}, and the header has ${width}`);
  }
  return { places, rows: table.rows, checkWidth, parseNumber: table.parseNumber, unit: "line" };
}

/** A key that a row lacks is an empty cell. `a.b` names a key inside another. */
function openJson(content: TableContent, file: string, columns: readonly string[], all: readonly string[]): Source {
  const [{ value: first } = {}] = parseLines(content, file);
  const isLines = isObject(first) && (all.some((name) => readKey(first, name) !== undefined) || !findRows(first));

  function* readRows(): Generator<Row, void> {
    const unseen = new Set(columns);
    let keys: string[] | undefined;
    for (const { line, value } of isLines ? parseLines(content, file) : parseDocument(content, file)) {
      if (!isObject(value)) throw new InputError(`${file}: ${isLines ? "line" : "row"} ${line} is not a JSON object`);
      keys ??= Object.keys(value);
      const cells = all.map((name) => {
        const cell = readKey(value, name);
        if (cell !== undefined) unseen.delete(name);
        return cell === undefined || cell === null ? "" : typeof cell === "string" ? cell.trim() : stringifyJson(cell);
      });
      yield { line, cells };
    }
    if (keys) requireColumns(file, keys, [...unseen]);
  }
  const places = new Map(all.map((name, at) => [name, at]));
  return { places, rows: readRows(), parseNumber, unit: isLines ? "line" : "row" };
}

function readKey(row: JsonObject, name: string): unknown {
  if (Object.hasOwn(row, name)) return row[name];
  const [place = -1] = findPlaces(Object.keys(row), name);
  if (place >= 0) return Object.values(row)[place];
  const [outer = "", ...inner] = name.split(".");
  const nested = inner.length > 0 ? row[outer] : undefined;
  return isObject(nested) ? readKey(nested, inner.join(".")) : undefined;
}

function* parseLines(content: TableContent, file: string): Generator<{ line: number; value: unknown }, void> {
  let [rest, line] = ["", 0];
  for (const chunk of decode(content, file)) {
    const texts = chunk.split(chunk.includes("\n") ? "\n" : "\r");
    texts[0] = rest + (texts[0] ?? "");
    requireSmall((rest = texts.pop() ?? ""), file);
    for (const text of texts)
      if (++line > 0 && text.trim() !== "") yield { line, value: parseUnambiguous(text, file, line) };
  }
  if (rest.trim() !== "") yield { line: line + 1, value: parseUnambiguous(rest, file, line + 1) };
}

function parseDocument(content: TableContent, file: string): { line: number; value: unknown }[] {
  let text = "";
  for (const chunk of decode(content, file)) requireSmall((text += chunk), file);
  const rows = findRows(parseUnambiguous(text, file));
  if (rows) return rows.map((value, index) => ({ line: index + 1, value }));
  const hint = "`crossfoot check` shows the place of a syntax error.";
  throw new InputError(`${file} is not a JSON array of rows, or JSON Lines`, { hint });
}

/** Undefined if it is not JSON. A key that is given twice is refused, since either value could be meant. */
function parseUnambiguous(text: string, file: string, line = 1): unknown {
  reserveHeapForJson(text);
  const value = parseExactJson(text.trim());
  const fault = value === undefined ? undefined : findHiddenJsonFault(text, value, line);
  if (fault) throw new InputError(`${file} could be read in more than one way`, { findings: [{ file, ...fault }] });
  return value;
}

/** An array, or the only array of objects in a wrapper such as `{ "forecasts": […] }`. */
function findRows(document: unknown): readonly unknown[] | undefined {
  if (!isObject(document)) return isArray(document) ? document : undefined;
  const [only, second] = Object.values(document)
    .filter(isArray)
    .filter(([first]) => isObject(first));
  return second ? undefined : only;
}

function requireSmall(text: string, file: string): void {
  if (text.length <= LIMITS.documentSize) return;
  const message = `${file} is one JSON value of over ${LIMITS.documentSize / 2 ** 20} MiB, the limit`;
  throw new InputError(message, { reason: "too-large", hint: "Save it as JSON Lines or CSV." });
}
