import { InputError } from "../../check/errors.js";
import { detectEncoding } from "../encoding.js";
import { decodeText } from "../text.js";
import { forEachRow, type Row } from "./rows.js";

export interface Table {
  /** The file, for messages. */
  name: string;
  delimiter: string;
  header: Row;
  /** Without empty rows, and without the header where it is repeated. */
  rows: Row[];
}

const DELIMITERS = [",", ";", "\t", "|"];
/** Rows of titles, notes and gaps that may stand above the header. */
const MOST_ROWS_ABOVE = 200;

/**
 * The table whose header passes `isHeader`, under whichever delimiter gives that header the most cells, or undefined
 * if there is no such header. Cells are trimmed, unless `exact` asks for every character, as offsets into a cell need.
 */
export function parseTable(
  content: string | Uint8Array,
  name: string,
  isHeader: (cells: readonly string[]) => boolean,
  { exact = false }: { exact?: boolean } = {},
): Table | undefined {
  const text = textOf(content, name, exact);
  const headers = new Map<string, Row>();
  const failures: unknown[] = [];
  for (const delimiter of DELIMITERS) {
    const consider = (row: Row): void => {
      if (!headers.has(delimiter) && isHeader(row.cells)) headers.set(delimiter, row);
    };
    try {
      forEachRow(text, { name, delimiter, exact: false }, consider, MOST_ROWS_ABOVE);
    } catch (error) {
      failures.push(error);
    }
  }
  const [best] = [...headers].sort(([, a], [, b]) => b.cells.length - a.cells.length);
  if (!best && failures.length > 0) throw failures[0];
  if (!best) return undefined;
  const [delimiter, header] = best;
  const isRepeat = ({ cells }: Row): boolean =>
    cells.length === header.cells.length && cells.every((cell, at) => cell.trim() === header.cells[at]);
  const rows: Row[] = [];
  forEachRow(text, { name, delimiter, exact }, (row) => {
    if (row.line > header.line && !isRepeat(row)) rows.push(row);
  });
  return { name, delimiter, header, rows };
}

function textOf(content: string | Uint8Array, name: string, exact: boolean): string {
  const foreign = typeof content === "string" ? undefined : detectEncoding(content);
  if (typeof foreign === "string") throw new InputError(`${name}: ${foreign}`, { hint: "Save the sheet as CSV." });
  const text = typeof content === "string" ? content : decodeText(content);
  // Byte order marks, which stay inside files that were joined, and the end-of-file mark of DOS.
  return exact ? text.replace(/^\ufeff/, "") : text.replaceAll("\ufeff", "").replaceAll("\u001a", "");
}
