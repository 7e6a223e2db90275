import { isObject, type JsonObject, pointerKeys } from "@crossfoot/core";
import type { Request, WholeRequest } from "../test-set/request.js";
import type { Api } from "./api.js";
import { parseExactly, writeExactly } from "./exact-json.js";

/** A row's own body, or else its text as the user's only message. */
export function bodyOf({ whole, text }: Request, api: Api): JsonObject {
  return whole?.body ?? { [api === "responses" ? "input" : "messages"]: [{ role: "user", content: text }] };
}

/** The same request with nothing in it that a filter could mind. A gateway that refuses it refuses its shape. */
export function harmlessTwinOf({ body, fields }: WholeRequest): JsonObject {
  const twin = parseExactly(writeExactly(body)) as JsonObject;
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
