import type { JsonObject, Remark } from "@crossfoot/core";
import { type Api, apiOf } from "../body/api.js";
import { type Field, fieldsOf, type Place } from "../body/fields.js";
import { SEPARATOR } from "../body/leaves.js";
import type { TestRequest } from "../schema/index.js";
import type { Located } from "./by-search.js";
import { locate } from "./locate.js";

/** A labelled value. In memory, offsets count UTF-16 units. */
export interface Label {
  class: string;
  start: number;
  end: number;
  /** Left out in a request that is only a text. */
  place?: Place;
  tags?: readonly string[];
}

export interface Request {
  id?: string;
  /** For a whole body, what its fields say, with an empty line between them. */
  text: string;
  messages?: readonly { role: string }[];
  /** Of every class, in the order of the text. */
  labels: readonly Label[];
  language?: string;
  /** Left out for a request that is only a text. */
  whole?: WholeRequest;
}

export interface WholeRequest {
  body: JsonObject;
  /** `undefined` if the body suits both Chat and Messages. */
  api: Api | undefined;
  /** Those that make up the request's `text`, in its order. */
  fields: readonly Field[];
}

/** The keys of a row that are Crossfoot's, and no part of the body. */
const OWN_KEYS = new Set(["formatVersion", "id", "spans", "language", "api"]);

export function textField(text: string): Field {
  return { pointer: "/text", place: "user", source: "user", raw: text, form: "text", text, isMinor: false };
}

/** The request that a row describes, or what is wrong with the row. */
export function requestOf(row: TestRequest): Request | Remark {
  const { text, messages, input, language, spans } = row;
  const isText = typeof text === "string";
  // Beside a text or messages, an input is only another tool's column.
  if (isText ? messages !== undefined : !messages && typeof input !== "string" && !Array.isArray(input)) {
    return { pointer: "", message: 'a request has one of "text", "messages" and "input"' };
  }
  const id = row.id === undefined ? undefined : String(row.id);
  const body = isText ? undefined : Object.fromEntries(Object.entries(row).filter(([key]) => !OWN_KEYS.has(key)));
  const all = body ? fieldsOf(body) : [textField(text ?? "")];
  const found = locate(spans, all, messages);
  if ("pointer" in found) return found;

  const fields = body ? fieldsToRead(all, found) : all;
  const starts = body && startsOf(fields);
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
  if (body) request.whole = { body, api: row.api ?? apiOf(body), fields };
  return request;
}

function fieldsToRead(all: readonly Field[], found: readonly Located[]): Field[] {
  const labelled = new Set(found.map(({ field }) => field));
  return all.filter((field) => !field.isMinor || labelled.has(field));
}

function startsOf(fields: readonly Field[]): Map<Field, number> {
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
