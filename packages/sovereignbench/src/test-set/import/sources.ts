import { countOf, InputError, isArray, isObject, type JsonObject, listOf, type Place } from "@crossfoot/core";
import { parseTable } from "@crossfoot/core/csv";
import type { SourceRecord } from "@crossfoot/core/read";
import { decodeText } from "@crossfoot/core/text";
import { forEachSource } from "../files.js";
import { readConllRows, looksLikeConll } from "./conll.js";
import { detectFormat, type ImportFormat, importFormats, LAYOUTS, TEXT_COLUMNS } from "./layouts.js";
import { BadRow, requireObject, type Row } from "./row.js";

export interface SourceOptions {
  /** The format. By default it is told from the content. */
  from?: ImportFormat;
  /** The field or column that holds the text, if it has an unusual name. */
  textField?: string;
}

/** CoNLL and CSV are held as one string. JSON Lines has no limit. */
const LARGEST_TEXT = 256 * 1024 * 1024;
/** Also under a comment or a Markdown fence, which the JSON reader can name as the fault. */
const STARTS_AS_JSON = /^\s*(?:(?:```|#|\/\/).*\r?\n)?(?:\{\s*["}]|\[\s*[[{\]"])/;
const HEAD = 64 * 1024;

/** Calls `visit` with each row of a labelled file, and returns its format. */
export async function forEachRow(
  bytes: Uint8Array,
  file: string,
  { from, textField }: SourceOptions,
  visit: (row: Row) => void,
): Promise<ImportFormat> {
  let format = from;
  const visitObject = (value: () => unknown, place: Row["place"], fields: readonly unknown[]): void =>
    visit({
      place,
      fields,
      read() {
        const row = requireObject(value(), "");
        format ??= detectFormat(row);
        if (format === undefined) throw new BadRow("", "this row has no labels in a layout that can be imported");
        return LAYOUTS[format].read(row, textField);
      },
    });
  const head = new TextDecoder().decode(bytes.subarray(0, HEAD)).replace(/[\0\ufffd]/g, "");
  if (bytes.length < HEAD && head.trim() === "") throw new InputError(`${file} is empty`, { reason: "invalid-input" });
  refuseBinary(head, file);
  if (STARTS_AS_JSON.test(head) && !looksLikeConll(head)) await readJson(bytes, file, visitObject);
  else if (bytes.length > LARGEST_TEXT) {
    throw new InputError(`${file} is larger than 256 MiB, the limit for CoNLL and CSV`, {
      reason: "too-large",
      hint: "Import a part of it, or save it as JSON Lines.",
    });
  } else {
    const text = decodeText(bytes);
    if (from === "conll" || (from === undefined && looksLikeConll(text))) {
      for (const row of readConllRows(text)) visit(row);
      return "conll";
    }
    // Any of the layouts can be saved as CSV.
    if (from === "csv") format = undefined;
    readCsv(bytes, file, textField, visitObject);
  }
  if (format !== undefined) return format;
  throw unknownFormat(file);
}

type VisitObject = (value: () => unknown, place: Row["place"], fields: readonly unknown[]) => void;

async function readJson(bytes: Uint8Array, file: string, visit: VisitObject): Promise<void> {
  // A line ["text", {"entities": …}] arrives as two records.
  let held: string | undefined;
  await forEachSource(bytes, file, (source) => {
    const text = held;
    held = typeof source.value === "string" && text === undefined ? source.value : undefined;
    if (held !== undefined) return;
    const place = (pointer: string): Place => source.source.place(source.span(pointer));
    visit(() => readRow(source, text), place, isObject(source.value) ? Object.values(source.value) : []);
  });
}

function readRow({ value, faults: [fault] }: SourceRecord, text: string | undefined): unknown {
  if (fault) throw new BadRow(fault.pointer, fault.message, fault);
  const [first, second] = isArray(value) ? value : [text, value];
  return typeof first === "string" && isObject(second) ? { ...second, text: first } : value;
}

function readCsv(bytes: Uint8Array, file: string, textField: string | undefined, visit: VisitObject): void {
  const keyOf = (cell: string): string => (cell === textField ? cell : cell.toLowerCase().replace(/[ -]+/g, "_"));
  const isHeader = (cells: readonly string[]): boolean =>
    cells.length > 1 && cells.map(keyOf).some((key) => key === textField || TEXT_COLUMNS.includes(key));
  const table = parseTable(bytes, file, isHeader, { exact: true });
  if (!table) throw unknownFormat(file);
  const keys = table.header.cells.map(keyOf);
  const twice = keys.find((key, index) => key !== "" && keys.indexOf(key) < index);
  if (twice !== undefined) throw new InputError(`${file} has two columns named ${twice}`, { reason: "invalid-input" });
  const named = keys.findLastIndex((key) => key !== "") + 1;
  for (const { line, cells } of table.rows) {
    const objectOf = (): JsonObject => {
      if (cells.length >= named && cells.slice(keys.length).every((cell) => cell.trim() === "")) {
        return Object.fromEntries(keys.map((key, index) => [key, cells[index]]));
      }
      throw new BadRow("", `this row has ${countOf(cells.length, "cell")}, and the header has ${keys.length}`);
    };
    visit(objectOf, () => ({ line, column: 1 }), cells);
  }
}

function refuseBinary(head: string, file: string): void {
  const kind = head.startsWith("PAR1") ? "Parquet" : head.startsWith("PK\u0003\u0004") ? "a ZIP or Excel file" : "";
  if (kind === "") return;
  throw new InputError(`${file} is ${kind}, which cannot be imported as it is`, {
    reason: "unsupported",
    hint: 'Save it as CSV or JSON Lines. With pandas: frame.to_json("rows.jsonl", orient="records", lines=True)',
  });
}

function unknownFormat(file: string): InputError {
  return new InputError(`${file} is not in a labelled format that can be imported`, {
    reason: "unsupported",
    hint: `The formats are ${listOf(importFormats)}. A CSV file needs a header with a column "text" (or --text-field), and either "spans", or "label" with "value" or "start" and "end".`,
  });
}
