// JSON whose numbers survive being read and written. `JSON.parse` rounds an integer beyond 2^53, such as a 19-digit
// id, and forgets whether a number was written 1 or 1.0. Only a text that has such a number takes the slower parser.
import { isLosslessNumber, LosslessNumber, parse, stringify } from "lossless-json";
import { errorMessage } from "../check/errors.js";
import type { JsonObject } from "../check/json.js";
import type { SourceRecord } from "./source.js";

export { type JsonObserver, observeJson } from "./json-scan.js";

const INTEGER = /^-?\d+$/;
const MAY_HAVE_LONG_INTEGER = /(?:^|[:,[])\s*-?\d{16}/;
/** Only a fraction, an exponent or a very long integer can be written in more than one way. */
const SPELLABLE = /(?:^|[:,[])\s*(-?(?:\d+(?:\.\d+)?[eE][-+]?\d+|\d+\.\d+|\d{16}\d*))(?=\s*(?:[,\]}]|$))/g;
/** Deeper values would overflow the stack of whatever walks them. */
const MOST_LEVELS = 1000;
const MANY_BRACKETS = /^(?:[^[{]*[[{]){1001}/;
const TOO_DEEP = `values are nested over ${MOST_LEVELS} levels deep`;

/**
 * As `parseJson`, but an integer beyond 2^53 is a `bigint`. `undefined` if the text is not JSON. Write the value with
 * `stringifyJson`.
 *
 * @example parseExactJson('{"id": 1290000000000000001}') // { id: 1290000000000000001n }
 */
export function parseExactJson(text: string): unknown {
  try {
    const value: unknown = JSON.parse(text);
    const isRounded = mayBeRounded(value, 0) && MAY_HAVE_LONG_INTEGER.test(text);
    return isRounded ? parseWith(text, toNumberOrBigInt) : value;
  } catch {
    return undefined;
  }
}

/** As `JSON.stringify`, but a `bigint` is written with all its digits. */
export function stringifyJson(value: unknown, indent?: number): string {
  try {
    return JSON.stringify(value, undefined, indent);
  } catch (error) {
    if (!/BigInt/i.test(errorMessage(error))) throw error;
    return stringify(value, undefined, indent) ?? "null";
  }
}

/**
 * A record's value for whoever passes it on or compares ids in it: an integer beyond 2^53 is a `bigint`, and YAML's
 * unquoted 00123 is the text "00123". Without such numbers it is `record.value` itself.
 */
export function exactValue(record: SourceRecord): unknown {
  if (record.exact !== undefined) return record.exact;
  if (!mayBeRounded(record.value, 0)) return record.value;
  const { start, end } = record.span("");
  return parseWith(record.source.text.slice(start, end), toNumberOrBigInt);
}

/** A copy with each `bigint` as the nearest number, which is what a kind's schema and rules take. */
export function roundIntegers(value: unknown): unknown {
  return JSON.parse(stringifyJson(value));
}

/** Whether a value holds a number beyond 2^53, or is too deep to tell. */
function mayBeRounded(value: unknown, depth: number): boolean {
  if (typeof value === "number") return Math.abs(value) > Number.MAX_SAFE_INTEGER;
  if (typeof value !== "object" || value === null) return false;
  if (depth >= MOST_LEVELS) return true;
  if (Array.isArray(value)) return value.some((item) => mayBeRounded(item, depth + 1));
  for (const key in value) {
    const member = (value as JsonObject)[key];
    if (typeof member !== "string" && mayBeRounded(member, depth + 1)) return true;
  }
  return false;
}

function toNumberOrBigInt(token: string): number | bigint {
  const number = Number(token);
  return Number.isSafeInteger(number) || !INTEGER.test(token) ? number : BigInt(token);
}

/** Of duplicate keys the last counts, as in `JSON.parse`. */
function parseWith(text: string, parseNumber: (token: string) => unknown): unknown {
  return parse(text, undefined, { parseNumber, onDuplicateKey: ({ newValue }) => newValue });
}

/** The token of each number that `String` would write otherwise, under the array or object that holds it. */
const spellings = new WeakMap<object, Map<string, string>>();

/**
 * `JSON.parse` that remembers how numbers were written, for digests that tell 1.0 from 1. The result is plain data.
 * The memory belongs to the array or object that holds the number, so copy that with `copyWith`.
 *
 * @throws SyntaxError for bad syntax, a float too large for a double, or nesting past 1,000 levels.
 * @example
 * const value = parseSpelledJson('{"a": 1.0}');
 * getSpelling(value.a, value, "a"); // "1.0"
 */
export function parseSpelledJson(text: string): unknown {
  const value: unknown = JSON.parse(text);
  if (!mayLoseSpelling(text) && (text.length <= 2 * MOST_LEVELS || !MANY_BRACKETS.test(text))) return value;
  try {
    return unbox(parseWith(text, boxNumber), 0);
  } catch (error) {
    throw error instanceof SyntaxError ? error : new SyntaxError(TOO_DEEP);
  }
}

/** False if `String` writes every number of the text as it stands there. */
function mayLoseSpelling(text: string): boolean {
  SPELLABLE.lastIndex = 0;
  for (let found; (found = SPELLABLE.exec(text));) if (String(Number(found[1])) !== found[1]) return true;
  return false;
}

function boxNumber(token: string): number | LosslessNumber {
  const number = Number(token);
  if (!Number.isFinite(number) && !INTEGER.test(token)) throw new SyntaxError("a number is too large for a double");
  return String(number) === token ? number : new LosslessNumber(token);
}

function unbox(value: unknown, depth: number): unknown {
  if (isLosslessNumber(value)) return Number(value.value);
  if (typeof value !== "object" || value === null) return value;
  if (depth >= MOST_LEVELS) throw new SyntaxError(TOO_DEEP);
  const holder = value as JsonObject;
  for (const [key, member] of Object.entries(holder)) {
    if (isLosslessNumber(member)) {
      spellings.set(holder, (spellings.get(holder) ?? new Map<string, string>()).set(key, member.value));
    }
    holder[key] = unbox(member, depth + 1);
  }
  return holder;
}

/** The JSON token of `value`, which stands at `holder[key]`: as it was read, unless it has been changed since. */
export function getSpelling(value: number, holder?: object, key?: string | number): string {
  const token = holder && spellings.get(holder)?.get(String(key));
  return token !== undefined && Object.is(Number(token), value) ? token : String(value);
}

/** A copy of `holder` with `changes`, whose other numbers are still spelt as they were read. */
export function copyWith<T extends object>(holder: T, changes: Partial<T>): T {
  const copy = { ...holder, ...changes };
  const known = spellings.get(holder);
  if (known) spellings.set(copy, new Map(known));
  return copy;
}
