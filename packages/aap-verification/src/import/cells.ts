import { countOf, didYouMean, InputError, listOf, plainName, show } from "@crossfoot/core";
import { parseTable, type Row, type Table } from "@crossfoot/core/csv";
import { epochMs, isDate, isDateTime } from "@crossfoot/core/formats";
import { numberIn } from "../methods/slips.js";
import type { ImportOptions } from "./options.js";

/** Says what is wrong with one row. */
export class RowFault extends Error {}

const WORDS = new Map([
  ...["true", "yes", "y"].map((word) => [word, true] as const),
  ...["false", "no", "n"].map((word) => [word, false] as const),
]);
const YEAR_LAST = /^(\d\d?)[-/.](\d\d?)[-/.](\d{4})/;
const TIME = /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:[T ](\d\d?:\d\d)(:\d\d(?:\.\d+)?)? ?(Z|UTC|[+-]\d\d:\d\d)?)?$/i;

/** A table's cells by the names of their columns, read as the type that is asked for. */
export class Cells {
  readonly table: Table;
  private readonly places = new Map<string, number>();

  constructor(content: string | Uint8Array, file: string, columns: readonly string[]) {
    const namesAll = (cells: readonly string[]): boolean => columns.every((name) => placesOf(cells, name).length > 0);
    const table = parseTable(content, file, namesAll);
    if (!table) throw missingColumn(content, file, columns);
    this.table = table;
    for (const name of columns) {
      const [place = 0, second] = placesOf(table.header.cells, name);
      if (second !== undefined) throw new InputError(`${file} has two columns named ${show(name)}`);
      this.places.set(name, place);
    }
  }

  /** With a cell too many or too few, the others may have slipped into the wrong columns. */
  requireWhole({ cells }: Row): void {
    const width = this.table.header.cells.findLastIndex((cell) => cell !== "") + 1;
    if (cells.length >= width && cells.slice(width).every((cell) => cell === "")) return;
    throw new RowFault(`the row has ${countOf(cells.length, "cell")}, and the header has ${width}`);
  }

  text({ cells }: Row, column: string): string {
    return cells[this.places.get(column) ?? -1] ?? "";
  }

  filled(row: Row, column: string): string {
    return this.text(row, column) || this.refuse(row, column, "a value");
  }

  number(row: Row, column: string): number {
    return this.numberIn(this.text(row, column)) ?? this.refuse(row, column, "a number, such as 1234.5");
  }

  probability(row: Row, column: string): number {
    const text = this.text(row, column);
    const percent = text.endsWith("%") ? this.numberIn(text.slice(0, -1).trim(), true) : undefined;
    const value = percent === undefined ? this.numberIn(text, true) : Number((percent / 100).toPrecision(15));
    return value !== undefined && value >= 0 && value <= 1
      ? value
      : this.refuse(row, column, "a probability, such as 0.73 or 73%");
  }

  yesNoIn(text: string): boolean | undefined {
    const number = this.numberIn(text);
    return number === 0 || number === 1 ? number === 1 : WORDS.get(text.toLowerCase());
  }

  yesNo(row: Row, column: string): boolean {
    return this.yesNoIn(this.text(row, column)) ?? this.refuse(row, column, "1 or 0, true or false, or yes or no");
  }

  time(row: Row, column: string, { zone, dateOrder }: Pick<ImportOptions, "zone" | "dateOrder">): number {
    const text = this.text(row, column);
    const yearFirst = dateOrder ? text.replace(YEAR_LAST, dateOrder === "day-first" ? "$3-$2-$1" : "$3-$1-$2") : text;
    const [, year = "", month = "", day = "", clock, seconds = ":00", stated = zone] = TIME.exec(yearFirst) ?? [];
    const date = `${year}-${month.padStart(2, "0")}-${day.padStart(2, "0")}`;
    if (!isDate(date)) {
      const wanted = dateOrder
        ? `a ${dateOrder} date in digits`
        : "a date with the year first, unless you state the date order";
      return this.refuse(row, column, wanted);
    }
    if (clock !== undefined && stated === undefined)
      return this.refuse(row, column, "a time with its zone, unless you state the zone");
    const time = `${date}T${clock?.padStart(5, "0") ?? "00:00"}${seconds}${stated?.replace(/utc/i, "Z") ?? "Z"}`;
    return isDateTime(time) ? Math.floor(epochMs(time)) : this.refuse(row, column, "a valid time");
  }

  /** A comma is a decimal point only where it cannot be grouping thousands. */
  private numberIn(text: string, isSmall = false): number | undefined {
    return numberIn(!isSmall && /^[+-]?[1-9]\d{0,2},\d{3}$/.test(text) ? text : text.replace(",", "."));
  }

  private refuse(row: Row, column: string, wanted: string): never {
    const text = this.text(row, column);
    throw new RowFault(`${column} must be ${wanted}, ${text === "" ? "and is empty" : `not ${show(text)}`}`);
  }
}

function placesOf(header: readonly string[], name: string): number[] {
  const where = (matches: (cell: string) => boolean): number[] =>
    header.flatMap((cell, at) => (matches(cell) ? at : []));
  const exact = where((cell) => cell === name);
  return exact.length > 0 || plainName(name) === "" ? exact : where((cell) => plainName(cell) === plainName(name));
}

function missingColumn(content: string | Uint8Array, file: string, columns: readonly string[]): InputError {
  const header = parseTable(content, file, (cells) => cells.filter(Boolean).length > 1)?.header.cells;
  if (!header) return new InputError(`${file} is empty, or is not CSV`);
  const missing = columns.find((name) => placesOf(header, name).length === 0) ?? "";
  const hint = `Its columns are ${listOf(header.slice(0, 40).map(show))}.`;
  return new InputError(`${file} has no column ${show(missing)}${didYouMean(missing, header)}`, { hint });
}
