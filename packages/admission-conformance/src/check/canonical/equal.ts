import { isArray, isObject, pointerTo, type Remark, show } from "@crossfoot/core";
import { describePointer } from "../values.js";
import { getSpelling } from "@crossfoot/core/json";
import { isIntegerToken } from "./stringify.js";

type Holder = Record<string, unknown>;

/**
 * Deep equality as VATE's reference runner has it: `1` equals `1.0` and `true`, long integers are compared digit by
 * digit, and a value that is absent equals null (but a key that is absent from an object does not).
 */
export function sameValue(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || a === null || b === null) return plain(a) === plain(b);
  if (Array.isArray(a) !== Array.isArray(b)) return false;
  const keys = Object.keys(a);
  if (keys.length !== Object.keys(b).length) return false;
  return keys.every((key) => Object.hasOwn(b, key) && sameMember(a, b, key));
}

/** Whether `a[key]` equals `b[key]`. */
export function sameMember(a: object, b: object, key: string): boolean {
  const first = (a as Holder)[key];
  if (!sameValue(first, (b as Holder)[key])) return false;
  if (typeof first !== "number" || Math.abs(first) <= Number.MAX_SAFE_INTEGER) return true;
  return spellDigits(first, a, key) === spellDigits(first, b, key);
}

function plain(value: unknown): unknown {
  return typeof value === "boolean" ? Number(value) : (value ?? null);
}

function spellDigits(value: number, holder: object, key: string): string {
  const token = getSpelling(value, holder, key);
  return isIntegerToken(token) || !Number.isFinite(value) ? token : String(BigInt(value));
}

/**
 * The innermost places where two values that are not the same differ, as remarks on `actual`, which stands at `pointer`.
 * `source` is where `expected` comes from, such as "the corpus".
 */
export function describeDifferences(
  expected: unknown,
  actual: unknown,
  pointer: string,
  source: string,
  isSame: typeof sameMember,
): Remark[] {
  const areAlike = (isArray(expected) && isArray(actual)) || (isObject(expected) && isObject(actual));
  const [model, own] = (areAlike ? [expected, actual] : [{}, {}]) as [Holder, Holder];
  const read = (holder: Holder, key: string): unknown => (Object.hasOwn(holder, key) ? holder[key] : undefined);
  const name = pointer && (model.case_id ?? model.path);
  const inner = [...new Set([...Object.keys(model), ...Object.keys(own)])]
    .filter((key) => Object.hasOwn(model, key) !== Object.hasOwn(own, key) || !isSame(model, own, key))
    .flatMap((key) => {
      const whose = name && typeof name === "string" ? `${source} on ${name}` : source;
      return describeDifferences(read(model, key), read(own, key), pointerTo(pointer, key), whose, isSame);
    });
  if (inner.length > 0) return inner;
  const word = (value: unknown): string => (value === undefined ? "absent" : show(value));
  const message = `${describePointer(pointer)} is ${word(actual)}; going by ${source}, it should be ${word(expected)}`;
  return [{ pointer, message, expected, actual }];
}
