import { limit, syntax } from "../check/core-rules.js";
import { LIMITS } from "../check/limits.js";
import { formatCount } from "../check/wording.js";
import type { BulkReader } from "./bulk/bulk-reader.js";
import { parseRecord } from "./json-record.js";
import { scanJson, TRAILING_COMMA, unexpected } from "./json-scan.js";
import { skipSpace, skipValue } from "./json-skip.js";
import { toBrokenRecord, type SourceRecord, type SourceText } from "./source.js";
import { describeLargeRecord, createTextFault } from "./text-faults.js";

const GIVE_UP = -1;
const TOO_MANY = `this file goes past ${formatCount(LIMITS.documentRecords, "record")} here, the limit for one document; use JSON Lines`;

/** Yields records and returns where reading goes on, or `GIVE_UP`. */
type Reading = Generator<SourceRecord, number>;

/** The records of a JSON text: one, an array of them, or several in a row. Each is parsed alone, to keep memory low. */
export function* readDocument(source: SourceText, recordSize: number): Generator<SourceRecord, void, void> {
  // Most texts are one object, whose end need not be looked for first.
  const only = source.text.startsWith("{") && source.text.length <= recordSize && parseRecord(source, source.text, 0);
  if (only) return yield only;
  let count = 0;
  for (const record of readValues(source, recordSize)) {
    if (++count > LIMITS.documentRecords)
      return yield toBrokenRecord(source, createTextFault(limit, TOO_MANY, source, record.span("")));
    yield record;
  }
}

function* readValues(source: SourceText, recordSize: number): Generator<SourceRecord, void, void> {
  const { text } = source;
  for (let at = skipSpace(text, 0); at < text.length; at = skipSpace(text, at)) {
    at =
      text[at] === "[" ? yield* readArrayItems(source, at, recordSize) : yield* readTopRecord(source, at, recordSize);
    if (at === GIVE_UP) return;
    at = skipSpace(text, at);
    if (at < text.length && text[at] !== "{" && text[at] !== "[") return yield reportStrayText(source, at);
  }
}

function* readTopRecord(source: SourceText, start: number, recordSize: number): Reading {
  const { text } = source;
  const { record, end } = readRecordAt(source, start, recordSize);
  const after = text.slice(skipSpace(text, end), skipSpace(text, end) + 200);
  // A brace too many ends the record early, and the keys that it then lacks would be no mistakes of their own.
  const endsEarly = record.value !== undefined && (text[start] !== "{" || /^(,\s*"|[}\]])/.test(after));
  if (!endsEarly || after === "") yield record;
  else if (/^[{[]/.test(after)) yield reportSyntax(source, start, "this value stands before the record; remove it");
  return record.value !== undefined || after.startsWith("{") ? end : GIVE_UP;
}

function* readArrayItems(source: SourceText, start: number, recordSize: number): Reading {
  const { text } = source;
  let at = skipSpace(text, start + 1);
  while (text[at] !== "]") {
    const { record, end } = readRecordAt(source, at, recordSize);
    yield record;
    if (end === GIVE_UP) return GIVE_UP;
    const separator = skipSpace(text, end);
    if (text[separator] === "]") return separator + 1;
    at = text[separator] === "," ? skipSpace(text, separator + 1) : separator;
    if (record.value === undefined && text[at] !== "{") return GIVE_UP;
    if (at === separator) {
      const missing = text[at] === "{";
      yield reportSyntax(source, at, missing ? "a comma is missing before this" : unexpected(text, at, "a comma or ]"));
      if (!missing) return GIVE_UP;
    } else if (text[at] === "]") yield reportSyntax(source, separator, TRAILING_COMMA);
  }
  return at + 1;
}

/** Past a broken record, `end` is given only if its brackets still show where it stops. */
function readRecordAt(source: SourceText, start: number, recordSize: number): { record: SourceRecord; end: number } {
  const end = skipValue(source.text, start);
  if (end - start > recordSize) return { record: toBrokenRecord(source, describeLargeRecord(source, start)), end };
  const record = end > start ? parseRecord(source, source.text.slice(start, end), start) : undefined;
  if (record) return { record, end };
  const scan = scanJson(source, start);
  if (scan.valid) return { record: reportStrayText(source, scan.end), end: GIVE_UP };
  const bounded = scan.at < end && source.text[start] === "{";
  return { record: toBrokenRecord(source, scan.fault), end: bounded ? end : GIVE_UP };
}

/** The record on one line of JSON Lines. */
export function readLine(source: SourceText, bulk?: BulkReader): SourceRecord {
  const record = parseRecord(source, source.text, 0);
  bulk?.learn(record?.value);
  if (record) return record;
  const scan = scanJson(source, 0);
  return scan.valid ? reportStrayText(source, skipSpace(source.text, scan.end)) : toBrokenRecord(source, scan.fault);
}

function reportStrayText(source: SourceText, at: number): SourceRecord {
  const ahead = source.text.slice(at, at + 200);
  let message = unexpected(source.text, at, "the end of the record");
  if (/^,\s*$/.test(ahead)) message = TRAILING_COMMA;
  else if (/^,\s*\{/.test(ahead)) message = "records with commas between them need [ and ] around them";
  else if (/^(,\s*"|[}\]])/.test(ahead)) message = "the record has already ended; a closing bracket is one too many";
  else if (ahead.startsWith("{")) message = "a second record starts on this line; JSON Lines takes one to a line";
  return reportSyntax(source, at, message);
}

export function reportSyntax(source: SourceText, at: number, message: string): SourceRecord {
  const start = at < source.text.length ? at : source.text.trimEnd().length;
  return toBrokenRecord(source, createTextFault(syntax, message, source, { start, end: start + 1 }));
}
