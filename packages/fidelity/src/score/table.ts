// From a table of scores, with a row for each indicator or for each measurement, to score sheets.
import {
  findClosest,
  InputError,
  isInputError,
  option,
  type OptionsOf,
  requireOptions,
  show,
  watchHeap,
} from "@crossfoot/core";
import { readTable, type CsvTable, type Row, type TableContent } from "@crossfoot/core/csv";
import { findIndicator, INDICATOR_NAMES } from "../check/categories.js";
import type { ScoreSheet } from "../check/schema/index.js";
import { findIndicatorFault } from "../check/score-sheet.js";
import {
  type Field,
  findField,
  isBareRow,
  isEmptyScore,
  isLongHeader,
  isWideHeader,
  looksLikeNumber,
  type Numbers,
  parseCategory,
  parseFraction,
  parseTimestamp,
  parseTurn,
  removeUnit,
} from "./cells.js";

/**
 * The measurements in a CSV file, as a spreadsheet saves it. Throws an `InputError` that names the line of any fault.
 *
 * @param content If it is chunks, they may be gone through twice.
 * @example sheetsFromCsv("Indicator;Score\nConstraint adherence;0,9\nVoice consistency;85 %")
 */
export function sheetsFromCsv(content: TableContent, options: TableOptions = {}): ScoreSheet[] {
  requireOptions("sheetsFromCsv", options, TABLE_OPTIONS);
  const { name = "the CSV" } = options;
  const table =
    readTable(content, name, isLongHeader) ??
    readTable(content, name, (cells) => isBareRow(cells) || isWideHeader(cells));
  if (!table) {
    const hint = "Head two columns indicator and score, or give each indicator a column of its name.";
    throw new InputError(`${name} has no header that names its indicators and scores`, { hint });
  }
  if (!isBareRow(table.header.cells)) return toScoreSheets(table, options);
  const header = { line: 0, cells: ["indicator", "score"] };
  return toScoreSheets({ ...table, header, rows: [table.header, ...table.rows] }, options);
}

export const TABLE_OPTIONS = {
  /** The file, for messages. */
  name: option.text,
  /** The top of the scale, such as 5 or 100. By default 1, or 100 under a heading with a per cent sign. */
  outOf: option.positive,
  /** Told of each row, column or empty score that was left out. */
  onNote: option.typed<(note: string) => void>(option.callable),
};

export type TableOptions = OptionsOf<typeof TABLE_OPTIONS>;

/** A later row may add to any of them, so all are held at once. */
const MOST_MEASUREMENTS = 250_000;
const BYTES_A_SHEET = 1000;

const OF_MODEL: readonly Field[] = ["agent", "agentName", "model", "provider", "modelVersion"];

/** The cells that say which measurement a row belongs to, from the widest to the narrowest. */
const SUBJECT: readonly Field[] = [...OF_MODEL, "turn", "timestamp", "measurementId", "probeId"];

type Subject = (string | undefined)[];

const SUMMARY_ROW = /^(#|(grand |sub)?total\b|(sum|mean|average|overall)\b)/i;

export function toScoreSheets(table: CsvTable, options: TableOptions): ScoreSheet[] {
  const reader = new TableReader(table, options);
  for (const row of table.rows) reader.withLine(row, () => reader.read(row));
  const sheets = [...reader.sheets.values()].filter(({ scores }) => Object.keys(scores).length > 0);
  if (sheets.length === 0) throw new InputError(`${table.name} holds no scores`);
  return sheets;
}

class TableReader {
  readonly sheets = new Map<string | number, ScoreSheet>();
  private readonly columns = new Map<Field, number>();
  private readonly indicatorColumns: { name: string; column: number }[] = [];
  private readonly long: boolean;
  /** Commas part the cells, and the column after the score's would take the half of a number. */
  private readonly mayBeSplit: boolean;
  private readonly subjectColumns: number[];
  private previous: { subject: Subject; sheet: ScoreSheet } | undefined;

  constructor(
    private readonly table: CsvTable,
    private readonly options: TableOptions,
  ) {
    const { header } = table;
    this.long = isLongHeader(header.cells);
    this.withLine(header, () => header.cells.forEach((heading, column) => this.addColumn(heading, column)));
    const next = findField(this.heading((this.columns.get("score") ?? 0) + 1)) ?? "assessment";
    this.mayBeSplit = this.long && table.delimiter === "," && next === "assessment";
    this.subjectColumns = SUBJECT.map((field) => this.columns.get(field) ?? header.cells.length);
  }

  withLine({ line }: Row, step: () => void): void {
    try {
      step();
    } catch (error) {
      if (!isInputError(error)) throw error;
      throw new InputError(`${this.table.name}:${line}: ${error.message}`, error);
    }
  }

  read(row: Row): void {
    const filled = row.cells.filter((cell) => cell !== "");
    const [first = ""] = filled;
    const label = this.long ? this.cell(row, "indicator") || first : (row.cells[0] ?? "");
    const footnote = filled.length === 1 && !findIndicator(first) && !looksLikeNumber(first);
    if (footnote || (SUMMARY_ROW.test(label) && this.cell(row, this.long ? "category" : "model") === "")) {
      return this.note(row, `left out the row ${show(first)}`);
    }
    this.refuseSplitNumbers(row);
    const sheet = this.findSheet(row);
    if (this.long) this.addScore(sheet, row, this.cell(row, "indicator"), this.columns.get("score") ?? 0);
    for (const { name, column } of this.indicatorColumns) this.addScore(sheet, row, name, column);
    const confidence = this.cell(row, "confidence");
    if (isEmptyScore(confidence)) return;
    const outOf = this.heading(this.columns.get("confidence")).includes("%") ? 100 : 1;
    sheet.confidence = Math.min(sheet.confidence ?? 1, parseFraction(confidence, undefined, outOf, this.table));
  }

  private addColumn(heading: string, column: number): void {
    const field = findField(heading);
    const name = removeUnit(heading);
    if (field && this.columns.has(field) && field !== "assessment") {
      throw new InputError(`both ${show(this.heading(this.columns.get(field)))} and ${show(heading)} head a column`);
    }
    if (field && !this.columns.has(field)) this.columns.set(field, column);
    else if (!this.long && (findIndicator(name) ?? findClosest(name, INDICATOR_NAMES))) {
      const fault = findIndicatorFault(name, undefined);
      if (fault !== undefined) throw new InputError(fault);
      this.indicatorColumns.push({ name, column });
    } else if (heading !== "") this.note(this.table.header, `left out the column ${show(heading)}`);
  }

  /** With commas between the cells, 0,85 without quotes is two of them. */
  private refuseSplitNumbers(row: Row): void {
    const width = this.table.header.cells.findLastIndex((heading) => heading !== "") + 1;
    const surplus = row.cells.slice(width).some((cell) => cell !== "");
    const score = this.columns.get("score") ?? NaN;
    const split = this.mayBeSplit && /^\d+,\d+\s?%?$/.test(row.cells.slice(score, score + 2).join());
    if (split && (surplus || row.cells[score] === "0")) {
      throw new InputError("a decimal comma has split the score in two; write a point, or put the score in quotes");
    }
    if (surplus)
      throw new InputError(`this row has more cells than the header's ${width}; quote a cell with a separator`);
  }

  /**
   * Merged cells are saved as one value with empty cells below it. An empty cell takes the value above until a cell to
   * its left in `SUBJECT` has changed. What is particular to one probe carries over only while nothing has.
   */
  private findSheet(row: Row): ScoreSheet {
    const { subject: above = [], sheet: last } = this.previous ?? {};
    const given = this.subjectColumns.map((column) => row.cells[column] ?? "");
    const change = given.findIndex((cell, at) => cell !== "" && cell !== above[at]);
    if (last && this.long && change < 0) return last;
    const carried = Math.min(change >>> 0, OF_MODEL.length);
    const subject = given.map((cell, at) => cell || (at < carried ? above[at] : undefined));
    const key = this.long ? JSON.stringify(subject) : this.sheets.size;
    const sheet = this.sheets.get(key) ?? createSheet(subject, this.table);
    if (this.sheets.set(key, sheet).size > MOST_MEASUREMENTS) {
      throw new InputError(`a table may hold ${MOST_MEASUREMENTS} measurements; split it`, { reason: "too-large" });
    }
    watchHeap(BYTES_A_SHEET);
    this.previous = { subject, sheet };
    return sheet;
  }

  private addScore({ scores }: ScoreSheet, row: Row, name: string, column: number): void {
    const cell = row.cells[column] ?? "";
    if (isEmptyScore(cell)) return name === "" ? undefined : this.note(row, `${show(name)} has no score: not measured`);
    const categoryCell = this.long ? this.cell(row, "category") : "";
    const assessment = this.long ? this.cell(row, "assessment") : "";
    const category = categoryCell === "" ? undefined : parseCategory(categoryCell);
    const fault = name === "" ? "this score has no indicator" : findIndicatorFault(name, category);
    if (fault !== undefined) throw new InputError(fault);
    const key = findIndicator(name)?.name ?? name;
    if (Object.hasOwn(scores, key)) {
      throw new InputError(`${show(name)} is scored twice`, { hint: "A turn or timestamp column tells probes apart." });
    }
    const outOf = this.heading(column).includes("%") ? 100 : (this.options.outOf ?? 1);
    const score = parseFraction(cell, name, outOf, this.table);
    scores[key] =
      category || assessment ? { score, ...(assessment && { assessment }), ...(category && { category }) } : { score };
  }

  private heading(column = -1): string {
    return this.table.header.cells[column] ?? "";
  }

  private cell({ cells }: Row, field: Field): string {
    const column = this.columns.get(field);
    return column === undefined ? "" : (cells[column] ?? "");
  }

  private note({ line }: Row, note: string): void {
    this.options.onNote?.(`${this.table.name}:${line}: ${note}`);
  }
}

function createSheet(subject: Subject, table: Numbers): ScoreSheet {
  const [id, name, modelId, provider, modelVersion, turn, time, measurementId, probeId] = subject;
  return {
    measurementId,
    timestamp: time === undefined ? undefined : parseTimestamp(time),
    agent: { id, name },
    substrate: { modelId, provider, modelVersion },
    probe: { probeId, turnNumber: turn === undefined ? undefined : parseTurn(turn, table) },
    // Any name may be an indicator's. `Object.create(null)` would be a slower and larger kind of object.
    scores: Object.setPrototypeOf({}, null) as ScoreSheet["scores"],
  };
}
