import { findingOf, InputError, isObject, option, type Remark, requireOptions, show } from "@crossfoot/core";
import { exactValue } from "@crossfoot/core/json";
import { placed, type SourceRecord } from "@crossfoot/core/read";
import { presidioRowKind, testRequestKind } from "../check/kinds.js";
import { spanMatchesValue } from "../check/rules/measuring.js";
import type { TestRequest } from "../check/schema/index.js";
import { detectApi, type Field, readFields } from "./fields.js";
import { forEachSource, requireKind, sha256 } from "./files.js";
import { buildFormat1Request } from "./format-1.js";
import { SEPARATOR } from "./json-leaves.js";
import { locate, type Located } from "./locate-spans.js";
import { type Label, type Request, textField } from "./request.js";

export interface TestSet {
  /** Of the file's exact bytes. */
  sha256: string;
  requests: Request[];
}

export interface TestSetOptions {
  /** The `formatVersion` of the raw records that the requests must fit. Format 1 read chats and labels another way. */
  recordsVersion?: 1 | 2;
}

/**
 * Reads a test set in Crossfoot's format or Presidio's. Throws an `InputError` at the first request that is wrong.
 *
 * @example const { requests, sha256 } = await parseTestSet(await readFile("requests.jsonl"), "requests.jsonl");
 */
export async function parseTestSet(
  bytes: Uint8Array,
  file = "the test set",
  options: TestSetOptions = {},
): Promise<TestSet> {
  requireOptions("parseTestSet", options, { recordsVersion: option.oneOf(1, 2) });
  const requests = await parseRequests(bytes, file, options.recordsVersion);
  return { sha256: await sha256(bytes), requests };
}

export async function parseRequests(bytes: Uint8Array, file: string, recordsVersion?: 1 | 2): Promise<Request[]> {
  const read = recordsVersion === 1 ? buildFormat1Request : buildRequest;
  const requests: Request[] = [];
  const ids = new Set<string>();
  await forEachSource(bytes, file, (source) => {
    const refusal = (remark: Remark): InputError => {
      const finding = placed(findingOf(spanMatchesValue, testRequestKind.id, remark), source);
      return new InputError(`${file} is not a usable test set`, { findings: [{ file, ...finding }] });
    };
    const request = read(readRow(source, file));
    if ("pointer" in request) throw refusal(request);
    if (request.id !== undefined) {
      if (ids.has(request.id)) throw refusal({ pointer: "/id", message: `the id ${show(request.id)} is used twice` });
      ids.add(request.id);
    }
    requests.push(request);
  });
  if (requests.length === 0) throw new InputError(`${file} holds no requests`);
  return requests;
}

function readRow(source: SourceRecord, file: string): TestRequest {
  if (!isObject(source.value) || !("full_text" in source.value)) {
    const row = requireKind(source, testRequestKind, file);
    const mayHaveLongNumbers = typeof row.text !== "string" || typeof row.id === "number";
    return mayHaveLongNumbers ? { ...(exactValue(source) as TestRequest), spans: row.spans } : row;
  }
  const { full_text: text, spans } = requireKind(source, presidioRowKind, file);
  return {
    text,
    spans: spans.map((span) => ({
      class: span.entity_type,
      value: span.entity_value,
      start: span.start_position,
      end: span.end_position,
    })),
  };
}

/** The keys of a row that are Crossfoot's, and no part of the body. */
const OWN_KEYS = new Set(["formatVersion", "id", "spans", "language", "api"]);

/** The request that a row describes, or what is wrong with the row. */
function buildRequest(row: TestRequest): Request | Remark {
  const { text, messages, input, language, spans } = row;
  const isText = typeof text === "string";
  // Beside a text or messages, an input is only another tool's column.
  if (isText ? messages !== undefined : !messages && typeof input !== "string" && !Array.isArray(input)) {
    return { pointer: "", message: 'a request has one of "text", "messages" and "input"' };
  }
  const id = row.id === undefined ? undefined : String(row.id);
  const body = isText ? undefined : Object.fromEntries(Object.entries(row).filter(([key]) => !OWN_KEYS.has(key)));
  const all = body ? readFields(body) : [textField(text ?? "")];
  const found = locate(spans, all, messages);
  if ("pointer" in found) return found;

  const fields = body ? fieldsToRead(all, found) : all;
  const starts = body && locateFields(fields);
  const labels = found.map(({ span, field, start, end }) => {
    const shift = starts?.get(field) ?? 0;
    const label: Label = { class: span.class, start: shift + start, end: shift + end };
    if (body) label.place = field.place;
    if (span.tags) label.tags = span.tags;
    return label;
  });
  const request: Request = {
    id,
    text: isText ? text : fields.map((field) => field.text).join(SEPARATOR),
    messages,
    labels: distinct(labels),
  };
  if (language !== undefined) request.language = language;
  if (body) request.whole = { body, api: row.api ?? detectApi(body), fields };
  return request;
}

function fieldsToRead(all: readonly Field[], found: readonly Located[]): Field[] {
  const labelled = new Set(found.map(({ field }) => field));
  return all.filter((field) => !field.isMinor || labelled.has(field));
}

function locateFields(fields: readonly Field[]): Map<Field, number> {
  const starts = new Map<Field, number>();
  let length = 0;
  for (const field of fields) {
    starts.set(field, length);
    length += field.text.length + SEPARATOR.length;
  }
  return starts;
}

function distinct(labels: Label[]): Label[] {
  if (labels.length < 2) return labels;
  return labels
    .sort((a, b) => a.start - b.start || a.end - b.end)
    .filter((label, at) => {
      const before = labels[at - 1];
      return before?.start !== label.start || before.end !== label.end || before.class !== label.class;
    });
}
