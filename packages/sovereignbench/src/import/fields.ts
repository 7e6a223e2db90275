import { isArray, isObject, type JsonObject, listOf, pointerTo, show } from "@crossfoot/core";
import { BadRow, type DraftSpan } from "./draft.js";
import { parseSaved } from "./python-literal.js";

/** What the formats call each part of a span. */
export const SPAN_KEYS = {
  class: ["label", "labels", "class", "entity_type", "types", "type"],
  start: ["start", "start_offset", "start_position", "start_char"],
  end: ["end", "end_offset", "end_position", "end_char"],
  value: ["value", "span_text", "entity_value", "entity", "text"],
} as const;

/** The first of `keys` that the object has. */
export function keyIn(object: JsonObject, keys: readonly string[]): string | undefined {
  return keys.find((key) => Object.hasOwn(object, key));
}

function requiredKey(object: JsonObject, keys: readonly string[], pointer: string): string {
  const key = keyIn(object, keys);
  if (key === undefined) throw new BadRow(pointer, `${listOf(keys.map(show), "or")} is missing`);
  return key;
}

export function textIn(row: JsonObject, keys: readonly string[], pointer = ""): string {
  const key = requiredKey(row, keys, pointer);
  const text = row[key];
  if (typeof text === "string" && text !== "") return text;
  throw new BadRow(pointerTo(pointer, key), `the text must be a string that is not empty, not ${show(text)}`);
}

/** The first of `keys` that holds a string or a number. An empty cell holds nothing. */
export function wordIn(object: JsonObject, keys: readonly string[]): string | undefined {
  const words = keys.map((key) => object[key]);
  return words.find((word) => typeof word === "number" || (typeof word === "string" && word !== ""))?.toString();
}

/** Data frames and CSV files keep a list as a string. */
export function unpacked(value: unknown): unknown {
  if (typeof value !== "string") return value;
  return value.trim() === "" ? [] : (parseSaved(value) ?? value);
}

export function listAt(value: unknown, pointer: string): readonly unknown[] {
  const list = unpacked(value);
  if (isArray(list)) return list;
  throw new BadRow(pointer, `this must be a list, as it is or in a string of JSON or Python, not ${show(value)}`);
}

export function objectAt(value: unknown, pointer: string): JsonObject {
  if (isObject(value)) return value;
  throw new BadRow(pointer, `this must be an object, not ${show(value)}`);
}

/** Calls `read` for each item of a list, with the item's pointer. */
export function eachOf<T>(list: unknown, pointer: string, read: (item: unknown, pointer: string) => T[]): T[] {
  return listAt(list, pointer).flatMap((item, index) => read(item, pointerTo(pointer, index)));
}

/** The spans in the first of `keys` that the row has, and in any other that holds spans. A row without any is not taken for benign. */
export function spansIn(row: JsonObject, keys: readonly string[], read = spansOf): DraftSpan[] {
  const key = requiredKey(row, keys, "");
  return keys
    .filter((other) => other === key || holdsSpans(row[other]))
    .flatMap((other) => eachOf(row[other], pointerTo("", other), read));
}

/** A list of words, such as a text's categories, holds none. */
function holdsSpans(value: unknown): boolean {
  const list = unpacked(value);
  return isArray(list) && list.some((item) => isObject(item) || isArray(item));
}

/** From `[start, end, class]` or an object. An object with several classes gives a span for each. */
export function spansOf(item: unknown, pointer: string): DraftSpan[] {
  const span = isArray(item) ? { start: item[0], end: item[1], label: item[2] } : objectAt(item, pointer);
  const [start, end] = [offsetIn(span, SPAN_KEYS.start, pointer), offsetIn(span, SPAN_KEYS.end, pointer)];
  const value = wordIn(span, SPAN_KEYS.value);
  const named = span[requiredKey(span, SPAN_KEYS.class, pointer)];
  return (isArray(named) && named.length > 0 ? named : [named]).map((name) => {
    if (typeof name === "string" && name.trim() !== "") return { class: name.trim(), start, end, value, pointer };
    throw new BadRow(pointer, `the class must be a name, not ${show(name)}`);
  });
}

function offsetIn(span: JsonObject, keys: readonly string[], pointer: string): number | undefined {
  const given = span[keyIn(span, keys) ?? ""] ?? "";
  if (typeof given === "string" && given.trim() === "") return undefined;
  // pandas writes 12.0 in a column that has empty cells.
  const offset = typeof given === "string" && /^\s*\d+(\.0+)?\s*$/.test(given) ? Number(given) : given;
  if (typeof offset === "number" && Number.isSafeInteger(offset) && offset >= 0) return offset;
  throw new BadRow(pointer, `an offset must be a whole number, 0 or more, not ${show(given)}`);
}
