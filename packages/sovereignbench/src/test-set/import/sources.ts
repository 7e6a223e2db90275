// Cuts a labelled file into rows, whichever container it comes in. Only Parquet and a JSON array are held whole.
import { formatCount, InputError, isArray, isObject, type JsonObject, formatList, type Place } from "@crossfoot/core";
import { readTable } from "@crossfoot/core/csv";
import { readExactValue } from "@crossfoot/core/json";
import { parsePiece, type SourceRecord } from "@crossfoot/core/read";
import { decodeChunks, decodeText } from "@crossfoot/core/text";
import type { DataFile } from "../files.js";
import { looksLikeConll, readConll } from "./conll.js";
import { type ImportFormat, importFormats, TEXT_COLUMNS } from "./layouts.js";
import { findTagNames, readParquet } from "./parquet.js";
import { BadRow, type Row } from "./row.js";

/** Also under a comment or a Markdown fence, which the JSON reader can name as the fault. */
const STARTS_AS_JSON = /^\s*(?:(?:```|#|\/\/).*\r?\n)?(?:\{\s*["}]|\[\s*[[{\]"])/;
const HEAD = 64 * 1024;

type Visit = (row: Row) => void;

/** Calls `visit` with each row of a labelled file. */
export async function forEachRow(
  source: DataFile,
  { from, textField }: { from?: ImportFormat; textField?: string },
  visit: Visit,
): Promise<void> {
  const name = source.path;
  const [first = new Uint8Array()] = source.chunks();
  const head = decodeText(first.subarray(0, HEAD));
  if (first.length < HEAD && head.trim() === "") throw new InputError(`${name} is empty`);
  if (head.startsWith("PK\u0003\u0004")) {
    throw new InputError(`${name} is a ZIP or Excel file, which cannot be imported as it is`, {
      reason: "unsupported",
      hint: "Save it as CSV, JSON Lines or Parquet.",
    });
  }
  if (head.startsWith("PAR1")) await readParquet(source.bytes, name, visit);
  else if (STARTS_AS_JSON.test(head) && !looksLikeConll(head)) await readJson(source, visit);
  else if (from === "conll" || (from === undefined && looksLikeConll(head))) {
    readConll(decodeChunks(source.chunks(), name), head, visit);
  } else readCsv(source, textField, visit);
}

async function readJson(source: DataFile, visit: Visit): Promise<void> {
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
        const findings = [{ file: source.path, ...fault }];
        throw new InputError(`${source.path} cannot be read as JSON`, { findings });
      }
      isFirst = false;
      if (fault) visit({ value: record.value, fault: new BadRow(fault.pointer, fault.message), place: () => fault });
      else visitRecord(text === undefined ? readExactValue(record) : [text, readExactValue(record)], record, visit);
    }
  }
}

/** A document of spaCy 2 and a page of the Hub's viewer hold several rows. */
function visitRecord(value: unknown, record: SourceRecord, visit: Visit): void {
  const { paragraphs, features, rows }: JsonObject = isObject(value) ? value : {};
  const tagNames = isArray(features) ? findTagNames(features) : undefined;
  const visitRow = (row: unknown, base: string): void => {
    const isPair = isArray(row) && typeof row[0] === "string" && isObject(row[1]);
    const place: Row["place"] = (pointer) => record.source.place(record.span(base + pointer));
    visit({ value: isPair ? { ...(row[1] as JsonObject), text: row[0] } : row, tagNames, place });
  };
  if (isArray(paragraphs)) paragraphs.forEach((row, at) => visitRow(row, `/paragraphs/${at}`));
  else if (isArray(features) && isArray(rows))
    rows.forEach((item, at) => visitRow(isObject(item) ? item.row : item, `/rows/${at}/row`));
  else visitRow(value, "");
}

function readCsv(source: DataFile, textField: string | undefined, visit: Visit): void {
  const name = source.path;
  const toKey = (cell: string): string => (cell === textField ? cell : cell.toLowerCase().replace(/[ -]+/g, "_"));
  const isHeader = (cells: readonly string[]): boolean =>
    cells.length > 1 && cells.map(toKey).some((key) => key === textField || TEXT_COLUMNS.includes(key));
  const table = readTable(source.chunks(), name, isHeader, { exact: true });
  if (!table) throw refuseFormat(name);
  const keys = table.header.cells.map(toKey);
  const twice = keys.find((key, index) => key !== "" && keys.indexOf(key) < index);
  if (twice !== undefined) throw new InputError(`${name} has two columns named ${twice}`);
  const named = keys.findLastIndex((key) => key !== "") + 1;
  for (const { line, cells } of table.rows) {
    const place = (): Place => ({ line, column: 1 });
    if (cells.length < named || cells.some((cell, index) => index >= keys.length && cell.trim() !== "")) {
      const message = `this row has ${formatCount(cells.length, "cell")}, and the header has ${keys.length}`;
      visit({ value: cells, fault: new BadRow("", message), place });
      continue;
    }
    const value: JsonObject = {};
    keys.forEach((key, index) => (value[key] = cells[index]));
    visit({ value, place });
  }
}

export function refuseFormat(file: string): InputError {
  return new InputError(`${file} is not in a labelled format that can be imported`, {
    reason: "unsupported",
    hint: `The formats are ${formatList(importFormats)}. A CSV file needs a header with a column "text" (or --text-field), and either "spans", or "label" with "value" or "start" and "end".`,
  });
}
