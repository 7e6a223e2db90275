export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function isArray(value: unknown): value is readonly unknown[] {
  return Array.isArray(value);
}

/** `undefined` if the text is not JSON. For what programs say to each other; a user's file goes through `read`. */
export function parseJson(text: string, reviver?: (key: string, value: unknown) => unknown): unknown {
  try {
    return JSON.parse(text, reviver);
  } catch {
    return undefined;
  }
}

/** Deep equality of JSON values; the order of keys does not matter. */
export function sameJson(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object") return false;
  if (isArray(a)) return isArray(b) && a.length === b.length && a.every((item, index) => sameJson(item, b[index]));
  if (!isObject(a) || !isObject(b)) return false;
  let keys = 0;
  for (const key in a) {
    if (!sameJson(a[key], b[key]) || !Object.hasOwn(b, key)) return false;
    keys++;
  }
  return keys === Object.keys(b).length;
}

interface JsonDifference {
  pointer: string;
  /** `undefined` is a member that only the other has. */
  actual: unknown;
  expected: unknown;
}

/** The innermost places at which two JSON values differ, in the order of the keys of `expected`. */
export function* findDifferences(actual: unknown, expected: unknown, pointer = ""): Generator<JsonDifference, void> {
  if (sameJson(actual, expected)) return;
  if ((isObject(actual) && isObject(expected)) || (isArray(actual) && isArray(expected))) {
    const [stated, due] = [
      new Map<string, unknown>(Object.entries(actual)),
      new Map<string, unknown>(Object.entries(expected)),
    ];
    for (const key of new Set([...due.keys(), ...stated.keys()])) {
      yield* findDifferences(stated.get(key), due.get(key), pointerTo(pointer, key));
    }
  } else yield { pointer, actual, expected };
}

/** The JSON Pointer to `key` within `parent`. */
export function pointerTo(parent: string, key: string | number): string {
  if (typeof key === "number" || !(key.includes("/") || key.includes("~"))) return `${parent}/${key}`;
  return `${parent}/${key.replaceAll("~", "~0").replaceAll("/", "~1")}`;
}

/** The keys that a JSON Pointer names, unescaped. */
export function pointerKeys(pointer: string): string[] {
  const keys = pointer.split("/").slice(1);
  return pointer.includes("~") ? keys.map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~")) : keys;
}
