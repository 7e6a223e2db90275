import { InputError, requireOptions } from "@crossfoot/core";
import { parseTable } from "@crossfoot/core/csv";
import type { ScoreSheet } from "../check/schema/index.js";
import { isBareRow, isLongHeader, isWideHeader } from "./columns.js";
import { sheetsFromTable, TABLE_OPTIONS, type TableOptions } from "./table.js";

/**
 * The measurements in a CSV file, as a spreadsheet saves it. Throws an `InputError` that names the line of any fault.
 *
 * @example sheetsFromCsv("Indicator;Score\nConstraint adherence;0,9\nVoice consistency;85 %")
 */
export function sheetsFromCsv(content: string | Uint8Array, options: TableOptions = {}): ScoreSheet[] {
  requireOptions("sheetsFromCsv", options, TABLE_OPTIONS);
  const { name = "the CSV" } = options;
  const table =
    parseTable(content, name, isLongHeader) ??
    parseTable(content, name, (cells) => isBareRow(cells) || isWideHeader(cells));
  if (!table) {
    const hint = "Head two columns indicator and score, or give each indicator a column of its name.";
    throw new InputError(`${name} has no header that names its indicators and scores`, { hint });
  }
  if (!isBareRow(table.header.cells)) return sheetsFromTable(table, options);
  const header = { line: 0, cells: ["indicator", "score"] };
  return sheetsFromTable({ ...table, header, rows: [table.header, ...table.rows] }, options);
}
