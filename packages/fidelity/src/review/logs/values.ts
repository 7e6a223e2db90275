// Takes values out of logs, which promise nothing of their types and often hold JSON in strings.
import { isArray, isObject, type JsonObject } from "@crossfoot/core";
import { parseUnambiguousJson } from "@crossfoot/core/conversation";
import { parseExactJson } from "@crossfoot/core/json";

const NOTHING: JsonObject = Object.freeze({});
/** No key is escaped like this, so it can mark where a pointer enters JSON that is held in a string. */
const STRING_BOUNDARY = "/~~";
const MOST_CACHED_WORDS = 10_000;

/** A name or an id, which some logs write as a number. */
export function toName(value: unknown): string | undefined {
  if (typeof value === "string") return value === "" ? undefined : value;
  return typeof value === "number" || typeof value === "bigint" ? String(value) : undefined;
}

export function toObject(value: unknown): JsonObject {
  return isObject(value) ? value : NOTHING;
}

export function toList(value: unknown): readonly unknown[] {
  return isArray(value) ? value : [];
}

export function isFilled(value: unknown): boolean {
  if (isArray(value)) return value.length > 0;
  return isObject(value) ? Object.keys(value).length > 0 : Boolean(value);
}

export function omit(holder: JsonObject, keys: readonly string[]): JsonObject {
  const rest: JsonObject = {};
  for (const key in holder) if (!keys.includes(key)) rest[key] = holder[key];
  return rest;
}

export function looksLikeJson(text: string): boolean {
  return /^\s*(\[\s*[\]["{]|\{\s*["}])/.test(text);
}

/** The object or array that a string holds as JSON. Anything else is returned as it is. */
export function parseEmbedded(value: unknown): unknown {
  if (typeof value !== "string") return value;
  if (looksLikeJson(value)) return parseUnambiguousJson(value) ?? value;
  // Some exports encode it twice.
  return /^"[[{]/.test(value) ? (parseEmbedded(parseExactJson(value)) ?? value) : value;
}

export function pointInsideString(pointer: string): string {
  return pointer + STRING_BOUNDARY;
}

/** The part of a pointer that a reader of the file can follow. */
export function trimPointer(pointer: string): string {
  const boundary = pointer.indexOf(STRING_BOUNDARY);
  return boundary < 0 ? pointer : pointer.slice(0, boundary);
}

/** For a function of a key, a type or a name. A log has few of those, and repeats them in every record. */
export function cacheByWord<T>(compute: (word: string) => T): (word: string) => T {
  const known = new Map<string, { value: T }>();
  return (word) => {
    let entry = known.get(word);
    if (!entry) {
      if (known.size === MOST_CACHED_WORDS) known.clear();
      known.set(word, (entry = { value: compute(word) }));
    }
    return entry.value;
  };
}

/** Gives a word the class of the first pattern that it matches. */
export function createClassifier<T>(table: readonly (readonly [T, RegExp])[]): (word: string) => T | undefined {
  return cacheByWord((word) => table.find(([, pattern]) => pattern.test(word))?.[0]);
}
