import {
  isArray,
  isObject,
  type JsonObject,
  formatList,
  type Place,
  pointerTo,
  type Remark,
  show,
} from "@crossfoot/core";
import { parseLiteral } from "./python-literal.js";

/** A label as its source gives it: with offsets, a value or both. Nothing about it is checked yet. */
export interface DraftSpan {
  class: string;
  start?: number;
  end?: number;
  value?: string;
  tags?: string[];
  /** Where it stands in its row. */
  pointer: string;
}

export interface Draft {
  text: string;
  spans: DraftSpan[];
  id?: string;
  language?: string;
  /** Rows that share this and their text are one request, as when each annotator or each label has a row. */
  task?: string;
}

/** One row of the source, whichever container it came in. */
export interface Row {
  /** If the row has a `fault`, what could be read of it. That may still show which text it is about. */
  value: unknown;
  fault?: BadRow | undefined;
  /** What each number among its tags stands for, if the file says. */
  tagNames?: readonly string[] | undefined;
  place: (pointer: string) => Place;
}

/** Thrown while one row is read. The import goes on, so that it can list every such row. */
export class BadRow extends Error implements Remark {
  constructor(
    readonly pointer: string,
    message: string,
  ) {
    super(message);
  }
}

/** What the formats call each part of a span. */
export const SPAN_KEYS = {
  class: ["label", "labels", "class", "entity_type", "types", "type"],
  start: ["start", "start_offset", "start_position", "start_char"],
  end: ["end", "end_offset", "end_position", "end_char"],
  value: ["value", "span_text", "entity_value", "entity", "text"],
} as const;

/** The first of `keys` that the object has. */
export function findKey(object: JsonObject, keys: readonly string[]): string | undefined {
  for (const key of keys) if (object[key] !== undefined) return key;
  return undefined;
}

function requireKey(object: JsonObject, keys: readonly string[], pointer: string): string {
  const key = findKey(object, keys);
  if (key === undefined) throw new BadRow(pointer, `${formatList(keys.map(show), "or")} is missing`);
  return key;
}

export function readText(row: JsonObject, keys: readonly string[], pointer = ""): string {
  const key = requireKey(row, keys, pointer);
  const text = row[key];
  if (typeof text === "string" && text !== "") return text;
  throw new BadRow(pointerTo(pointer, key), `the text must be a string that is not empty, not ${show(text)}`);
}

/** The first of `keys` that holds a string or a number. An empty cell holds nothing. */
export function readWord(object: JsonObject, keys: readonly string[]): string | undefined {
  for (const key of keys) {
    const word = object[key];
    if (typeof word === "number" || typeof word === "bigint") return String(word);
    if (typeof word === "string" && word.trim() !== "") return word;
  }
  return undefined;
}

/** Data frames and CSV files keep a list as a string. */
export function unpack(value: unknown): unknown {
  if (typeof value !== "string") return value;
  return value.trim() === "" ? [] : (parseLiteral(value) ?? value);
}

export function requireList(value: unknown, pointer: string): readonly unknown[] {
  const list = unpack(value);
  if (isArray(list)) return list;
  throw new BadRow(pointer, `this must be a list, as it is or in a string of JSON or Python, not ${show(value)}`);
}

export function requireObject(value: unknown, pointer: string): JsonObject {
  if (isObject(value)) return value;
  throw new BadRow(pointer, `this must be an object, not ${show(value)}`);
}

/** Calls `read` for each item of a list, with the item's pointer. */
export function readEach<T>(list: unknown, pointer: string, read: (item: unknown, pointer: string) => T[]): T[] {
  const all: T[] = [];
  requireList(list, pointer).forEach((item, index) => {
    for (const one of read(item, `${pointer}/${index}`)) all.push(one);
  });
  return all;
}

/** The spans in the first of `keys` that the row has, and in any other that holds spans. A row without any is not taken for benign. */
export function readSpanLists(row: JsonObject, keys: readonly string[], read = readSpan): DraftSpan[] {
  const key = requireKey(row, keys, "");
  const spans: DraftSpan[] = [];
  for (const other of keys) {
    if (other === key || holdsSpans(row[other]))
      for (const span of readEach(row[other], `/${other}`, read)) spans.push(span);
  }
  return spans;
}

/** A list of words, such as a text's categories, holds none. */
function holdsSpans(value: unknown): boolean {
  const list = unpack(value);
  return isArray(list) && list.some((item) => isObject(item) || isArray(item));
}

/** From `[start, end, class]` or an object. An object with several classes gives a span for each. */
export function readSpan(item: unknown, pointer: string, valueKeys: readonly string[] = SPAN_KEYS.value): DraftSpan[] {
  const span = isArray(item) ? { start: item[0], end: item[1], label: item[2] } : requireObject(item, pointer);
  const [start, end] = [readOffset(span, SPAN_KEYS.start, pointer), readOffset(span, SPAN_KEYS.end, pointer)];
  const value = readWord(span, valueKeys);
  const named = span[requireKey(span, SPAN_KEYS.class, pointer)];
  return (isArray(named) && named.length > 0 ? named : [named]).map((name) => {
    if (typeof name === "string" && name.trim() !== "") return { class: name.trim(), start, end, value, pointer };
    throw new BadRow(pointer, `the class must be a name, not ${show(name)}`);
  });
}

function readOffset(span: JsonObject, keys: readonly string[], pointer: string): number | undefined {
  const given = span[findKey(span, keys) ?? ""] ?? "";
  if (typeof given === "string" && given.trim() === "") return undefined;
  // pandas writes 12.0 in a column that has empty cells.
  const offset = typeof given === "string" && /^\s*\d+(\.0+)?\s*$/.test(given) ? Number(given) : given;
  if (typeof offset === "number" && Number.isSafeInteger(offset) && offset >= 0) return offset;
  throw new BadRow(pointer, `an offset must be a whole number, 0 or more, not ${show(given)}`);
}

/** What is known of a source, beyond its format. */
export interface ReadOptions {
  /** The field or column that holds the text, if it has an unusual name. */
  textField?: string | undefined;
  /** What each number among a row's tags stands for, from 0. */
  tagNames?: readonly string[] | undefined;
}
