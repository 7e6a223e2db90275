import { isObject } from "crossfoot/core";

/** Turns a record into a line, as one kind of program would. */
export type Writer = (record: object, index: number) => string;

function withKeys(record: object, arrange: (keys: string[]) => string[]): string {
  return JSON.stringify(record, (_, value: unknown) =>
    isObject(value) ? Object.fromEntries(arrange(Object.keys(value)).map((key) => [key, value[key]])) : value,
  );
}

/** `json.dumps` puts a space after each comma and colon, and escapes all that is not ASCII. */
const python: Writer = (record) =>
  JSON.stringify(record, null, 1)
    .replace(/,\n */g, ", ")
    .replace(/\n */g, "")
    .replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);

export const WRITERS = {
  "no spaces": (record) => JSON.stringify(record),
  "Python's spacing": python,
  "sorted keys": (record) => withKeys(record, (keys) => keys.sort()),
  // No one order fits, so this misses the fast path.
  "a changing key order": (record, index) =>
    withKeys(record, (keys) => [...keys.slice(index % keys.length), ...keys.slice(0, index % keys.length)]),
} satisfies Record<string, Writer>;
