// Takes values out of logs, which promise nothing of their types and often hold JSON in strings.
import { isArray, isObject, type JsonObject } from "@crossfoot/core";
import { parseUnambiguousJson } from "@crossfoot/core/conversation";
import { parseExactJson } from "@crossfoot/core/json";
import { cacheByWord } from "@crossfoot/core/tool-rules";

const NOTHING: JsonObject = Object.freeze({});
/** No key is escaped like this, so it can mark where a pointer enters JSON that is held in a string. */
const STRING_BOUNDARY = "/~~";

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

/**
 * Whether `whole` has each value of `part`. Null is how SDKs write a value that was left out, and "40" is 40.
 *
 * @param mayLack Only the values that both have are compared.
 */
export function isPartOf(part: unknown, whole: unknown, mayLack = false): boolean {
  if (part === undefined || part === null || part === whole || (mayLack && whole === undefined)) return true;
  if (isArray(part)) {
    return isArray(whole) && part.length === whole.length && part.every((one, at) => isPartOf(one, whole[at], mayLack));
  }
  if (!isObject(part)) return toName(part) !== undefined && toName(part) === toName(whole);
  return isObject(whole) && Object.keys(part).every((key) => isPartOf(part[key], whole[key], mayLack));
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

/** Gives a key, a type or a role the class of the first pattern that it matches. */
export function createClassifier<T>(table: readonly (readonly [T, RegExp])[]): (word: string) => T | undefined {
  return cacheByWord((word) => table.find(([, pattern]) => pattern.test(word))?.[0]);
}
