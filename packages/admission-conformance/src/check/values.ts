import { inputKind, isArray, isObject, formatList, pointerKeys, type Remark, type Shape, show } from "@crossfoot/core";

/**
 * JSON that should be a `T`, but has not been checked: the keys are the schema's, and any value may be missing or wrong.
 * It is safe to walk with `?.`. VATE's reference runner judges such records field by field, so ours must too.
 */
export type Unchecked<T> = {
  readonly [Key in keyof T]?: unknown extends T[Key]
    ? unknown
    : NonNullable<T[Key]> extends readonly unknown[] | string | number | boolean
      ? unknown
      : Unchecked<NonNullable<T[Key]>> | null;
};

/** The items of what should be an array of `T`; none if it is no array. */
export function listItems<T>(value: unknown): readonly (Unchecked<T> | null)[] {
  return isArray(value) ? (value as Unchecked<T>[]) : [];
}

/** `value` as the type of `shape`, or else its faults. `at` is its place in its file. */
export function readShape<T>(
  shape: Shape<T>,
  value: unknown,
  at = "",
): { value: T; faults?: undefined } | { value?: undefined; faults: Remark[] } {
  if (shape.fits(value)) return { value };
  if (!isObject(value)) return { faults: [mustBe(at, value, "an object")] };
  const result = inputKind("vate-part", "part of a VATE record", shape).check(value);
  if (result.ok) return { value: result.value };
  const errors = result.findings.filter(({ severity }) => severity === "error");
  return {
    faults: errors.map(({ pointer, message, expected, actual, atKey }) => ({
      ...{ pointer: at + pointer, expected, actual, atKey },
      message: at ? message.replace(/^the record\b/, nameField(at)) : message,
    })),
  };
}

/** A non-empty string. */
export function isText(value: unknown): value is string {
  return typeof value === "string" && value !== "";
}

export function isTextList(value: unknown): value is readonly string[] {
  return isArray(value) && value.every(isText);
}

export function isOneOf<T extends string>(value: unknown, choices: readonly T[]): value is T {
  return (choices as readonly unknown[]).includes(value);
}

/** Adds `item` to `seen`, and tells whether it was not there before. */
export function addIfNew<T>(seen: Set<T>, item: T): boolean {
  return seen.size < seen.add(item).size;
}

/** Neither absent nor null. */
export function isGiven(value: unknown): boolean {
  return value !== undefined && value !== null;
}

/** Absent, null, false, zero, or an empty string, array or object. */
export function isBlank(value: unknown): boolean {
  return !value || (typeof value === "object" && Object.keys(value).length === 0);
}

/** What lies under `keys`, or undefined if anything on the way is missing or no object. */
export function dig(value: unknown, ...keys: readonly string[]): unknown {
  let current = value;
  for (let index = 0; index < keys.length; index++) {
    const key = keys[index] ?? "";
    current = isObject(current) && Object.hasOwn(current, key) ? current[key] : undefined;
  }
  return current;
}

/** Says that the field at `pointer` holds `actual` and must be `wanted`, which is a noun phrase. */
export function mustBe(pointer: string, actual: unknown, wanted: string): Remark {
  const name = nameField(pointer);
  if (actual !== undefined) return { pointer, message: `${name} is ${show(actual)}; it must be ${wanted}`, actual };
  return {
    pointer: pointer.slice(0, Math.max(0, pointer.lastIndexOf("/"))),
    message: `${name} is missing; it must be ${wanted}`,
  };
}

export function mustBeOneOf(pointer: string, actual: unknown, choices: readonly string[]): Remark {
  return mustBe(pointer, actual, formatList(choices.map(show), "or"));
}

export function mustBeText(pointer: string, actual: unknown): Remark {
  return mustBe(pointer, actual, "a non-empty string");
}

/** Undefined if `actual` is `expected`. `whose` says where that comes from, as in "the request's". */
export function mustEqual(pointer: string, actual: unknown, whose: string, expected: unknown): Remark | undefined {
  return actual === expected ? undefined : { ...mustBe(pointer, actual, `${whose}, ${show(expected)}`), expected };
}

/** `/changes/0/op` as `changes[0].op`. */
export function describePointer(pointer: string): string {
  return pointer
    .slice(1)
    .replace(/\/(\d+)/g, "[$1]")
    .replaceAll("/", ".");
}

/** `/changes/0/op` as `op`, and `/changes/0` as `changes[0]`. */
function nameField(pointer: string): string {
  const keys = pointerKeys(pointer);
  const last = keys.at(-1) ?? "the value";
  return /^\d+$/.test(last) ? `${keys.at(-2) ?? ""}[${last}]` : last;
}

/** Unpadded base64url of ASCII text, which canonical JSON always is. `check` and the runner start sooner without `jose`. */
export function encodeBase64url(ascii: string): string {
  return btoa(ascii).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export function decodeBase64url(text: string): Uint8Array {
  return Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0));
}

/** Non-empty, unpadded base64url of a length that can be decoded. */
export function isBase64url(value: unknown): value is string {
  return typeof value === "string" && value.length % 4 !== 1 && /^[\w-]+$/.test(value);
}
