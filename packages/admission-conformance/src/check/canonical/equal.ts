import { isArray, isObject, type JsonObject, pointerTo, type Remark, show } from "@crossfoot/core";
import { getSpelling } from "@crossfoot/core/json";
import { describePointer } from "../values.js";
import { isIntegerToken } from "./stringify.js";

/**
 * Deep equality as VATE's reference runner has it: `1` equals `1.0`, long integers are compared digit by digit, and a
 * value that is absent equals null (but a key that is absent from an object does not).
 */
export function sameValue(a: unknown, b: unknown): boolean {
  if ((a ?? null) === (b ?? null)) return true;
  if (!areAlike(a, b)) return false;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b as object).length && keys.every((key) => sameMember(a, b as JsonObject, key));
}

/** Both are arrays, or both are objects. */
function areAlike(a: unknown, b: unknown): a is JsonObject {
  return (isArray(a) && isArray(b)) || (isObject(a) && isObject(b));
}

function sameMember(a: JsonObject, b: JsonObject, key: string): boolean {
  const value = a[key];
  if (!Object.hasOwn(a, key) || !Object.hasOwn(b, key) || !sameValue(value, b[key])) return false;
  if (typeof value !== "number" || Math.abs(value) <= Number.MAX_SAFE_INTEGER) return true;
  return spellDigits(value, a, key) === spellDigits(value, b, key);
}

function spellDigits(value: number, holder: object, key: string): string {
  const token = getSpelling(value, holder, key);
  return isIntegerToken(token) || !Number.isFinite(value) ? token : String(BigInt(value));
}

/**
 * The innermost places where two values that are not the same differ, as remarks on `actual`, which stands at `pointer`.
 * `source` is where `expected` comes from, such as "the corpus".
 */
export function describeDifferences(expected: unknown, actual: unknown, pointer: string, source: string): Remark[] {
  const [model, own] = areAlike(expected, actual) ? [expected, actual as JsonObject] : [{}, {}];
  const name = pointer && (model.case_id ?? model.path);
  const whose = name && typeof name === "string" ? `${source} on ${name}` : source;
  const inner = [...new Set([...Object.keys(model), ...Object.keys(own)])]
    .filter((key) => !sameMember(model, own, key))
    .flatMap((key) => describeDifferences(readOwn(model, key), readOwn(own, key), pointerTo(pointer, key), whose));
  if (inner.length > 0) return inner;
  const word = (value: unknown): string => (value === undefined ? "absent" : show(value));
  const message = `${describePointer(pointer)} is ${word(actual)}; going by ${source}, it should be ${word(expected)}`;
  return [{ pointer, message, expected, actual }];
}

function readOwn(holder: JsonObject, key: string): unknown {
  return Object.hasOwn(holder, key) ? holder[key] : undefined;
}
