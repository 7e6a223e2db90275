import type { JsonObject, Remark } from "@crossfoot/core";
import { type Api, apiOf } from "../body/api.js";
import { type Field, fieldsOf, type Place } from "../body/fields.js";
import { SEPARATOR } from "../body/leaves.js";
import type { TestRequest } from "../schema/index.js";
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
  if (
    [typeof text === "string", messages, input].filter((given) => given !== undefined && given !== false).length !== 1
  ) {
    return { pointer: "", message: 'a request has one of "text", "messages" and "input"' };
  }
  const id = row.id === undefined ? undefined : String(row.id);
  const body =
    typeof text === "string"
      ? undefined
      : Object.fromEntries(Object.entries(row).filter(([key]) => !OWN_KEYS.has(key)));
  const all = body ? fieldsOf(body) : [textField(text ?? "")];
  const found = locate(spans, all, messages);
  if ("pointer" in found) return found;

  const labelled = new Set(found.map(({ field }) => field));
  const fields = all.filter((field) => !field.isMinor || labelled.has(field));
  const starts = new Map<Field, number>();
  let length = 0;
  for (const field of fields) {
    starts.set(field, length);
    length += field.text.length + SEPARATOR.length;
  }
  const labels = found.map(({ span, field, start, end }) => {
    const shift = starts.get(field) ?? 0;
    const label: Label = { class: span.class, start: shift + start, end: shift + end };
    if (body) label.place = field.place;
    if (span.tags) label.tags = span.tags;
    return label;
  });
  const request: Request = {
    id,
    text: fields.map((field) => field.text).join(SEPARATOR),
    messages,
    labels: distinct(labels),
  };
  if (language !== undefined) request.language = language;
  if (body) request.whole = { body, api: row.api ?? apiOf(body), fields };
  return request;
}

function distinct(labels: Label[]): Label[] {
  return labels
    .sort((a, b) => a.start - b.start || a.end - b.end)
    .filter((label, at) => {
      const before = labels[at - 1];
      return before?.start !== label.start || before.end !== label.end || before.class !== label.class;
    });
}
