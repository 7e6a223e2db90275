// Scores in JSON or YAML that is not a score sheet, read as the table that it would be in a spreadsheet.
import { isArray, isObject, type JsonObject, pointerTo } from "@crossfoot/core";
import type { CsvTable } from "@crossfoot/core/csv";
import type { SourceRecord } from "@crossfoot/core/read";
import { foldName, CATEGORIES } from "../check/categories.js";
import { findField, isLongHeader, isWideHeader } from "./cells.js";

const MOST_COLUMNS = 200;

type Cells = Readonly<Record<string, string | number | boolean | null>>;

export interface PlacedCells {
  line: number;
  cells: Cells;
}

function isCells(value: unknown): value is Cells {
  return isObject(value) && Object.values(value).every((cell) => typeof cell !== "object" || cell === null);
}

function findLine(record: SourceRecord, pointer: string): number {
  return record.source.place(record.span(pointer)).line;
}

export function buildTable(rows: readonly PlacedCells[], name: string): CsvTable | undefined {
  const headings = [...new Set(rows.flatMap(({ cells }) => Object.keys(cells)))];
  if (headings.length > MOST_COLUMNS || !(isLongHeader(headings) || isWideHeader(headings))) return undefined;
  const readCell = (cells: Cells, key: string): string => String((Object.hasOwn(cells, key) ? cells[key] : "") ?? "");
  return {
    name,
    delimiter: "",
    parseNumber: (cell) => (/^[-+.\d]/.test(cell) && Number.isFinite(Number(cell)) ? Number(cell) : undefined),
    header: { line: rows[0]?.line ?? 1, cells: headings },
    rows: rows.map(({ line, cells }) => ({ line, cells: headings.map((key) => readCell(cells, key)) })),
  };
}

/** A record of plain values, such as `{ "Constraint adherence": 0.9 }`, is a table's row. */
export function toRow(record: SourceRecord): PlacedCells | undefined {
  const { value, faults } = record;
  // An empty record is no row, so it is refused before millions like it are read.
  const isRow = faults.length === 0 && isCells(value) && Object.keys(value).length > 0;
  return isRow ? { line: findLine(record, ""), cells: value } : undefined;
}

/** A score sheet says what its scores are for in objects, and has nothing else that names a column. */
function isScoreSheet(value: JsonObject): boolean {
  const isShorthand = ([key, cell]: [string, unknown]): boolean =>
    !isObject(cell) && ["agent", "model", "turn"].includes(findField(key) ?? "");
  return isObject(value.scores) && !Object.entries(value).some(isShorthand);
}

/** An entry of a list of scores, or a member of a map of them, under the headings of a row for each indicator. */
function toScoreCells(entry: unknown, key: string | undefined): Cells | undefined {
  const given = key === undefined || isObject(entry) ? entry : { score: entry };
  if (!isCells(given)) return undefined;
  const { name, ...rest } = given;
  const cells = Object.entries(rest).map(([heading, cell]) => [findField(heading) ?? heading, cell] as const);
  return { indicator: key ?? name ?? "", ...Object.fromEntries(cells) };
}

/** One record whose scores stand under `scores`, `indicators` or their categories' names, beside plain values. */
export function tabulateGroups(record: SourceRecord, name: string): CsvTable | undefined {
  const { value, faults } = record;
  if (faults.length > 0 || !isObject(value) || isScoreSheet(value)) return undefined;
  const members = Object.entries(value);
  const subject = Object.fromEntries(members.filter(([, cell]) => !isObject(cell) && !isArray(cell))) as Cells;
  const rows: PlacedCells[] = [];
  for (const [key, group] of members) {
    if (!isObject(group) && !isArray(group)) continue;
    const category = CATEGORIES.find(({ id }) => foldName(id) === foldName(key))?.id;
    if (category === undefined && key !== "scores" && key !== "indicators") return undefined;
    for (const [member, entry] of Object.entries(group)) {
      const cells = toScoreCells(entry, isArray(group) ? undefined : member);
      if (!cells) return undefined;
      const line = findLine(record, pointerTo(pointerTo("", key), member));
      rows.push({ line, cells: { ...subject, ...(category && { category }), ...cells } });
    }
  }
  return buildTable(rows, name);
}
