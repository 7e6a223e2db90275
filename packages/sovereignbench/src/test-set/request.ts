import { isObject, type JsonObject, pointerKeys } from "@crossfoot/core";
import { parseExactJson, stringifyJson } from "@crossfoot/core/json";
import type { Api, Field, FieldPlace } from "./fields.js";

/** A labelled value. In memory, offsets count UTF-16 units. */
export interface Label {
  class: string;
  start: number;
  end: number;
  /** Left out in a request that is only a text. */
  place?: FieldPlace;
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

export function toTextField(text: string): Field {
  return { pointer: "/text", place: "user", source: "user", raw: text, form: "text", text, isMinor: false };
}

/** A row's own body, or else its text as the user's only message. */
export function composeBody({ whole, text }: Request, api: Api): JsonObject {
  return whole?.body ?? { [api === "responses" ? "input" : "messages"]: [{ role: "user", content: text }] };
}

/** The same request with nothing in it that a filter could mind. A gateway that refuses it refuses its shape. */
export function makeHarmlessTwin({ body, fields }: WholeRequest): JsonObject {
  const twin = parseExactJson(stringifyJson(body)) as JsonObject;
  const payload = { note: "fine" };
  for (const { pointer, form, isMinor } of fields) {
    const keys = pointerKeys(pointer);
    const last = keys.pop() ?? "";
    const parent = keys.reduce<Record<string, unknown>>((at, key) => at[key] as Record<string, unknown>, twin);
    const words = isMinor ? "plain" : "some plain words";
    if (form === "text") parent[last] = typeof parent[last] === "string" ? words : 1;
    else parent[last] = form === "json" ? JSON.stringify(payload) : isObject(parent[last]) ? payload : [payload];
  }
  return twin;
}
