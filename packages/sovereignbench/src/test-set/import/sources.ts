// Cuts a labelled file into rows, whichever container it comes in. Only Parquet and a JSON array are held whole.
import { countOf, InputError, isArray, isObject, type JsonObject, listOf } from "@crossfoot/core";
import { readTable } from "@crossfoot/core/csv";
import { exactValue } from "@crossfoot/core/json";
import { type Piece, splitPieces, parsePiece } from "@crossfoot/core/read";
import { decodeChunks, decodeText } from "@crossfoot/core/text";
import { looksLikeConll, readConllRows } from "./conll.js";
import { detectFormat, type ImportFormat, importFormats, LAYOUTS, TEXT_COLUMNS } from "./layouts.js";
import { findTagNames, openParquet } from "./parquet.js";
import { BadRow, type Draft, type ReadOptions, requireObject, type Row } from "./row.js";

/** A labelled file. Each way of reading starts from its beginning. */
export interface Source {
  name: string;
  chunks(): Iterable<Uint8Array>;
  pieces(): Iterable<Piece>;
  whole(): Uint8Array;
}

/** Also under a comment or a Markdown fence, which the JSON reader can name as the fault. */
const STARTS_AS_JSON = /^\s*(?:(?:```|#|\/\/).*\r?\n)?(?:\{\s*["}]|\[\s*[[{\]"])/;
const HEAD = 64 * 1024;
const CHUNK = 2 ** 20;

export function wrapBytes(bytes: Uint8Array, name: string): Source {
  function* chunks(): Generator<Uint8Array> {
    for (let at = 0; at < bytes.length; at += CHUNK) yield bytes.subarray(at, at + CHUNK);
  }
  return { name, chunks, pieces: () => splitPieces(bytes, name), whole: () => bytes };
}

/** `read` gives the row's value, or throws a `BadRow`. `fields` are its fields as they stand. */
type VisitValue = (read: () => unknown, place: Row["place"], fields: () => readonly unknown[]) => void;

/** Calls `visit` with each row of a labelled file, and returns its format. */
export async function forEachRow(
  source: Source,
  { from, ...given }: ReadOptions & { from?: ImportFormat | undefined },
  visit: (row: Row) => void,
): Promise<ImportFormat> {
  const { name } = source;
  const options = { ...given };
  // Any of the layouts can be saved as CSV.
  let format: ImportFormat | undefined = from === "csv" ? undefined : from;
  const visitValue: VisitValue = (value, place, fields) => {
    const read = (): Draft | undefined => {
      const row = requireObject(value(), "");
      format ??= detectFormat(row);
      if (format === undefined) throw new BadRow("", "this row has no labels in a layout that can be imported");
      return LAYOUTS[format].read(row, options);
    };
    visit({ place, fields, read });
  };
  const [first = new Uint8Array()] = source.chunks();
  const head = decodeText(first.subarray(0, HEAD));
  if (first.length < HEAD && head.trim() === "") throw new InputError(`${name} is empty`, { reason: "invalid-input" });
  if (head.startsWith("PK\u0003\u0004")) {
    throw new InputError(`${name} is a ZIP or Excel file, which cannot be imported as it is`, {
      reason: "unsupported",
      hint: "Save it as CSV, JSON Lines or Parquet.",
    });
  }
  if (head.startsWith("PAR1")) await readParquet(source, options, visitValue);
  else if (STARTS_AS_JSON.test(head) && !looksLikeConll(head)) await readJson(source, options, visitValue);
  else if (from === "conll" || (from === undefined && looksLikeConll(head))) {
    for (const row of readConllRows(decodeChunks(source.chunks(), name), head)) visit(row);
    return "conll";
  } else readCsv(source, options, visitValue);
  if (format === undefined) throw unknownFormat(name);
  return format;
}

async function readParquet(source: Source, options: ReadOptions, visit: VisitValue): Promise<void> {
  const { tagNames, rowGroups } = await openParquet(source.whole(), source.name);
  options.tagNames ??= tagNames;
  let count = 0;
  for await (const rows of rowGroups) {
    for (const row of rows) {
      // Parquet has no lines, so the row's number stands for one.
      const line = ++count;
      visit(
        () => row,
        () => ({ line }),
        () => Object.values(row),
      );
    }
  }
}

async function readJson(source: Source, options: ReadOptions, visit: VisitValue): Promise<void> {
  let isFirst = true;
  // A line ["text", {"entities": …}] arrives as two records.
  let held: string | undefined;
  for (const piece of source.pieces()) {
    for (const record of await parsePiece(piece, { largeRecords: true })) {
      const text = held;
      held = typeof record.value === "string" && text === undefined ? record.value : undefined;
      if (held !== undefined) continue;
      const [fault] = record.faults;
      // One broken line is a bad row, but a broken document has no rows to skip.
      if (fault && isFirst && piece.layout !== "lines" && record.value === undefined) {
        const findings = [{ file: source.name, ...fault }];
        throw new InputError(`${source.name} cannot be read as JSON`, { reason: "invalid-input", findings });
      }
      isFirst = false;
      const value = fault ? record.value : exactValue(record);
      if (isObject(value) && isArray(value.features)) options.tagNames ??= findTagNames(value.features);
      for (const [row, base] of fault ? [[value, ""] as const] : listRows(text === undefined ? value : [text, value])) {
        const read = (): unknown => {
          if (fault) throw new BadRow(fault.pointer, fault.message, fault);
          const [first, second] = isArray(row) ? row : [];
          return typeof first === "string" && isObject(second) ? { ...second, text: first } : row;
        };
        visit(
          read,
          (pointer) => record.source.place(record.span(base + pointer)),
          () => (isObject(row) ? Object.values(row) : []),
        );
      }
    }
  }
}

/** The rows of one record, each with its pointer. A document of spaCy 2 and a page of the Hub's viewer hold several. */
function listRows(value: unknown): (readonly [row: unknown, pointer: string])[] {
  if (isObject(value) && isArray(value.paragraphs))
    return value.paragraphs.map((row, at) => [row, `/paragraphs/${at}`]);
  if (!isObject(value) || !isArray(value.features) || !isArray(value.rows)) return [[value, ""]];
  return value.rows.map((item, at) => [isObject(item) ? item.row : item, `/rows/${at}/row`]);
}

function readCsv(source: Source, { textField }: ReadOptions, visit: VisitValue): void {
  const { name } = source;
  const toKey = (cell: string): string => (cell === textField ? cell : cell.toLowerCase().replace(/[ -]+/g, "_"));
  const isHeader = (cells: readonly string[]): boolean =>
    cells.length > 1 && cells.map(toKey).some((key) => key === textField || TEXT_COLUMNS.includes(key));
  const table = readTable(source.chunks(), name, isHeader, { exact: true });
  if (!table) throw unknownFormat(name);
  const keys = table.header.cells.map(toKey);
  const twice = keys.find((key, index) => key !== "" && keys.indexOf(key) < index);
  if (twice !== undefined) throw new InputError(`${name} has two columns named ${twice}`, { reason: "invalid-input" });
  const named = keys.findLastIndex((key) => key !== "") + 1;
  for (const { line, cells } of table.rows) {
    const read = (): JsonObject => {
      if (cells.length < named || cells.some((cell, index) => index >= keys.length && cell.trim() !== "")) {
        throw new BadRow("", `this row has ${countOf(cells.length, "cell")}, and the header has ${keys.length}`);
      }
      const row: JsonObject = {};
      for (const [index, key] of keys.entries()) row[key] = cells[index];
      return row;
    };
    visit(
      read,
      () => ({ line, column: 1 }),
      () => cells,
    );
  }
}

function unknownFormat(file: string): InputError {
  return new InputError(`${file} is not in a labelled format that can be imported`, {
    reason: "unsupported",
    hint: `The formats are ${listOf(importFormats)}. A CSV file needs a header with a column "text" (or --text-field), and either "spans", or "label" with "value" or "start" and "end".`,
  });
}
