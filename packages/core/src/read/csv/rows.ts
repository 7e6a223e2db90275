import { type Options, parse } from "#csv-parse";
import { errorCode, InputError } from "../../check/errors.js";

export interface Row {
  /** Where the row starts. */
  line: number;
  cells: string[];
}

export interface Dialect {
  /** The file, for messages. */
  name: string;
  delimiter: string;
  /** Keep every character of a cell. Otherwise cells are trimmed, and their line ends become `\n`. */
  exact: boolean;
}

const LINE_END = /\r\n?|\n/g;
/** The parser leaves the quotes on a cell that has spaces after them. */
const PADDED = /^"([^]*)"[ \t]+$/;

/** Visits the rows that are not empty, among the first `most`. As in a spreadsheet, a quote inside a cell is text. */
export function forEachRow(text: string, dialect: Dialect, visit: (row: Row) => void, most?: number): void {
  const { name, delimiter, exact } = dialect;
  const layout: Options = { delimiter, record_delimiter: ["\r\n", "\n", "\r"], relax_column_count: true };
  let line = 1;
  const unclosed = (): InputError =>
    new InputError(`${name}:${line}: a quotation mark opens a cell that is never closed`, {
      hint: 'End the cell with ", and write a quotation mark inside it as "".',
    });

  function take(found: unknown): null {
    const { record, raw } = found as { record: string[]; raw: string };
    // A cell that lacks its closing quote runs on to the next quote, and swallows the rows between.
    const suspect = record.some((cell) => cell.startsWith('"') && /[\r\n]/.test(cell));
    if (suspect) parse(raw, { ...layout, trim: true });
    if (record.some((cell) => cell.trim() !== "")) visit({ line, cells: exact ? record : record.map(tidy) });
    line += record.reduce((lines, cell) => lines + (cell.match(LINE_END)?.length ?? 0), 1);
    return null;
  }

  try {
    parse(text, { ...layout, ltrim: !exact, relax_quotes: true, raw: true, to: most ?? -1, on_record: take });
  } catch (error) {
    throw /QUOTE/.test(errorCode(error) ?? "") ? unclosed() : error;
  }
}

function tidy(cell: string): string {
  return cell.replace(PADDED, "$1").replace(LINE_END, "\n").trim();
}
