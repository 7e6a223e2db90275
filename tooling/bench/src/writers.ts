import { isObject } from "crossfoot/core";

/** Turns a record into a line, as one kind of program would. */
export type Writer = (record: object) => string;

const sorted: Writer = (record) =>
  JSON.stringify(record, (_, value: unknown) =>
    isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value,
  );

/** `json.dumps` puts a space after each comma and colon, and escapes all that is not ASCII. */
const python: Writer = (record) =>
  JSON.stringify(record, null, 1)
    .replace(/,\n */g, ", ")
    .replace(/\n */g, "")
    .replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);

export const WRITERS = {
  "no spaces": (record) => JSON.stringify(record),
  "Python's spacing": python,
  "sorted keys": sorted,
  // The fast path takes no space before a colon, so it misses every line.
  "a space before the last colon": (record) => JSON.stringify(record).replace(/":(?!.*":)/, '" :'),
} satisfies Record<string, Writer>;
