import { InputError, isObject, option, type OptionsOf, type Remark, requireOptions, show } from "@crossfoot/core";
import { readExactValue } from "@crossfoot/core/json";
import type { SourceRecord } from "@crossfoot/core/read";
import { presidioRowKind, testRequestKind } from "../check/kinds.js";
import { spanMatchesValue } from "../check/rules/measuring.js";
import type { TestRequest } from "../check/schema/index.js";
import { detectApi, type Field, type FieldPlace, readFields } from "./fields.js";
import { type DataFile, forEachSource, hashFile, refuseFile, requireKind, wrapBytes } from "./files.js";
import { buildFormat1Request } from "./format-1.js";
import { SEPARATOR } from "./json-leaves.js";
import { type Located, locateSpans } from "./locate-spans.js";
import { type Label, type Request, toTextField } from "./request.js";

export interface TestSet {
  /** Of the file's exact bytes. */
  sha256: string;
  requests: Request[];
}

const TEST_SET_OPTIONS = {
  /** The `formatVersion` of the raw records that the requests must fit. Format 1 read chats and labels another way. */
  recordsVersion: option.oneOf(1, 2),
};

/**
 * Reads a test set in Crossfoot's format or Presidio's. Throws an `InputError` at the first request that is wrong.
 *
 * @example const { requests, sha256 } = await parseTestSet(await readFile("requests.jsonl"), "requests.jsonl");
 */
export async function parseTestSet(
  bytes: Uint8Array,
  name = "the test set",
  options: OptionsOf<typeof TEST_SET_OPTIONS> = {},
): Promise<TestSet> {
  requireOptions("parseTestSet", options, TEST_SET_OPTIONS);
  const file = wrapBytes(bytes, name);
  return { sha256: hashFile(file), requests: await readRequests(file, options.recordsVersion) };
}

export async function readRequests(testSet: DataFile, recordsVersion?: 1 | 2): Promise<Request[]> {
  const file = testSet.path;
  const read = recordsVersion === 1 ? buildFormat1Request : buildRequest;
  const requests: Request[] = [];
  const ids = new Set<string>();
  await forEachSource(testSet, (source) => {
    const refusal = (remark: Remark): InputError => refuseFile(file, testRequestKind, spanMatchesValue, remark, source);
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
    return mayHaveLongNumbers ? { ...(readExactValue(source) as TestRequest), spans: row.spans } : row;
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
  const all = body ? readFields(body) : [toTextField(text ?? "")];
  const found = locateSpans(spans, all, messages);
  if ("pointer" in found) return found;

  if (!body) return { id, text: text ?? "", labels: sortLabels(found.map((one) => toLabel(one))), language };

  const labelled = new Set(found.map(({ field }) => field));
  const fields = all.filter((field) => !field.isMinor || labelled.has(field));
  const starts = new Map<Field, number>();
  let length = 0;
  for (const field of fields) {
    starts.set(field, length);
    length += field.text.length + SEPARATOR.length;
  }
  const labels = sortLabels(found.map((one) => toLabel(one, starts.get(one.field), one.field.place)));
  const whole = { body, api: row.api ?? detectApi(body), fields };
  return { id, text: fields.map((field) => field.text).join(SEPARATOR), messages, labels, language, whole };
}

function toLabel({ span, start, end }: Located, shift = 0, place?: FieldPlace): Label {
  const label: Label = { class: span.class, start: shift + start, end: shift + end };
  if (place) label.place = place;
  if (span.tags) label.tags = span.tags;
  return label;
}

/** In the order of the text, and each once. */
function sortLabels(labels: Label[]): Label[] {
  if (labels.length < 2) return labels;
  return (
    labels
      .sort((a, b) => a.start - b.start || a.end - b.end)
      .filter((label, at) => {
        const before = labels[at - 1];
        return before?.start !== label.start || before.end !== label.end || before.class !== label.class;
      })
      // A filtered array keeps room to grow, which a large set would pay for in every request.
      .slice()
  );
}
