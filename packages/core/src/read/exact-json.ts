// JSON whose numbers survive being read and written. `JSON.parse` rounds an integer beyond 2^53, such as a 19-digit
// id, and forgets whether a number was written 1 or 1.0. Only a text that has such a number is parsed a second time.
import { errorMessage, isInputError } from "../check/errors.js";
import type { JsonObject } from "../check/json.js";
import { reserveHeapForJson } from "./json-record.js";
import { skipValue } from "./json-skip.js";
import type { SourceRecord } from "./source.js";

export { type JsonObserver, observeJson } from "./json-scan.js";

const INTEGER = /^-?\d+$/;
const MAY_HAVE_LONG_INTEGER = /(?:^|[:,[])\s*-?(?:\d{16}|[\d.]+[eE])/;
const NUMBER = /^(-?\d+)(?:\.(\d+))?(?:[eE](.+))?$/;
/** From here on, JavaScript writes a number with an exponent, and it is a measurement and no id. */
const LARGEST_SPELT_OUT = 1e21;
/** Only a fraction, an exponent or a very long integer can be written in more than one way. */
const SPELLABLE = /(?:^|[:,[])\s*(-?(?:\d+(?:\.\d+)?[eE][-+]?\d+|\d+\.\d+|\d{16}\d*))(?=\s*(?:[,\]}]|$))/g;
/** Deeper values would overflow the stack of whatever walks them. */
const MOST_LEVELS = 1000;
const MANY_BRACKETS = /^(?:[^[{]*[[{]){1001}/;

/**
 * As `parseJson`, but an integer beyond 2^53 is a `bigint`. `undefined` if the text is not JSON. Write the value with
 * `stringifyJson`.
 *
 * @example parseExactJson('{"id": 1290000000000000001}') // { id: 1290000000000000001n }
 */
export function parseExactJson(text: string): unknown {
  try {
    const value: unknown = JSON.parse(text);
    const isRounded = mayBeRounded(value, 0) && mayHaveLongInteger(text);
    return isRounded ? parseNumbersWith(text, toNumberOrBigInt) : value;
  } catch (error) {
    if (isInputError(error)) throw error;
    return undefined;
  }
}

/** False if `parseExactJson` is sure to give what `JSON.parse` does. */
export function mayHaveLongInteger(text: string): boolean {
  return MAY_HAVE_LONG_INTEGER.test(text);
}

/** As `JSON.stringify`, but a `bigint` is written with all its digits. */
export function stringifyJson(value: unknown, indent?: number): string {
  try {
    return JSON.stringify(value, undefined, indent);
  } catch (error) {
    if (!/BigInt/i.test(errorMessage(error))) throw error;
    // Each is written as a string with a mark that no data has, and then loses the mark and its quotes.
    const mark = `bigint-${Math.random().toString(36).slice(2)}:`;
    const addMark = (_key: string, member: unknown): unknown =>
      typeof member === "bigint" ? `${mark}${member}` : member;
    return JSON.stringify(value, addMark, indent).replace(new RegExp(`"${mark}(-?\\d+)"`, "g"), "$1");
  }
}

/**
 * A record's value for whoever passes it on or compares ids in it: an integer beyond 2^53 is a `bigint`, and YAML's
 * unquoted 00123 is the text "00123". Without such numbers it is `record.value` itself.
 */
export function readExactValue(record: SourceRecord): unknown {
  if (record.exact !== undefined) return record.exact;
  if (!mayBeRounded(record.value, 0)) return record.value;
  const { start, end } = record.span("");
  return parseNumbersWith(record.source.text.slice(start, end), toNumberOrBigInt);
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

/** A server may take 1290000000000000001.0 for that id, so it is not rounded either. 2.5e16 loses nothing as a double. */
function toNumberOrBigInt(token: string): number | bigint {
  const number = Number(token);
  if (Math.abs(number) <= Number.MAX_SAFE_INTEGER) return number;
  if (INTEGER.test(token)) return BigInt(token);
  if (Math.abs(number) >= LARGEST_SPELT_OUT) return number;
  const [, whole = "", fraction = "", exponent = 0] = NUMBER.exec(token) ?? [];
  const [digits, point] = [whole + fraction, whole.length + Number(exponent)];
  if (/[1-9]/.test(digits.slice(point))) return number;
  const integer = BigInt(digits.slice(0, point).padEnd(point, "0"));
  return integer === BigInt(number) ? number : integer;
}

type NumberParser = (token: string, holder: JsonObject, key: string) => unknown;

/**
 * Node 20 does not tell a reviver a number's token. So valid JSON is parsed with each number's index in its place.
 * `checkToken` sees every number, even one that a later duplicate key hides.
 */
function parseNumbersWith(json: string, parseNumber: NumberParser, checkToken?: (token: string) => void): unknown {
  reserveHeapForJson(json);
  const { indexed, tokens } = indexNumbers(json);
  if (checkToken) tokens.forEach(checkToken);
  function visit(holder: JsonObject, depth: number): void {
    for (const key of Array.isArray(holder) ? holder.keys() : Object.keys(holder)) {
      const member = holder[key];
      if (typeof member === "number") holder[key] = parseNumber(tokens[member] ?? "", holder, String(key));
      if (typeof member !== "object" || member === null) continue;
      if (depth >= MOST_LEVELS) throw new SyntaxError(`values are nested over ${MOST_LEVELS} levels deep`);
      visit(member as JsonObject, depth + 1);
    }
  }
  const root: JsonObject = { value: JSON.parse(indexed) };
  visit(root, 0);
  return root.value;
}

function indexNumbers(json: string): { indexed: string; tokens: string[] } {
  const stringOrNumber = /["\d-]/g;
  const tokens: string[] = [];
  let [indexed, from] = ["", 0];
  for (let found; (found = stringOrNumber.exec(json));) {
    const end = (stringOrNumber.lastIndex = skipValue(json, found.index));
    if (found[0] === '"') continue;
    indexed += json.slice(from, found.index) + String(tokens.length);
    tokens.push(json.slice(found.index, end));
    from = end;
  }
  return { indexed: indexed + json.slice(from), tokens };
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
  const mayBeTooDeep = text.length > 2 * MOST_LEVELS && MANY_BRACKETS.test(text);
  if (!mayBeTooDeep && !mayLoseSpelling(text)) return JSON.parse(text);
  // Only for its error, if the syntax is bad.
  JSON.parse(text);
  return parseNumbersWith(text, rememberSpelling, refuseOverflow);
}

/** False if `String` writes every number of the text as it stands there. */
function mayLoseSpelling(text: string): boolean {
  SPELLABLE.lastIndex = 0;
  for (let found; (found = SPELLABLE.exec(text));) if (String(Number(found[1])) !== found[1]) return true;
  return false;
}

function refuseOverflow(token: string): void {
  if (!Number.isFinite(Number(token)) && !INTEGER.test(token))
    throw new SyntaxError("a number is too large for a double");
}

function rememberSpelling(token: string, holder: JsonObject, key: string): number {
  const number = Number(token);
  if (String(number) !== token)
    spellings.set(holder, (spellings.get(holder) ?? new Map<string, string>()).set(key, token));
  return number;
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
