import { isArray, isObject } from "./json.js";

const LONGEST_TEXT = 80;
const MOST_ITEMS = 8;

/** A user's value as a message quotes it: short, on one line, and safe for any input. */
export function show(value: unknown): string {
  if (!isArray(value)) return showFlat(value);
  return value.length > MOST_ITEMS ? `an array of ${value.length}` : `[${value.map(showFlat).join(", ")}]`;
}

function showFlat(value: unknown): string {
  if (typeof value === "string") {
    return JSON.stringify(value.length > LONGEST_TEXT ? `${value.slice(0, LONGEST_TEXT)}…` : value);
  }
  if (isArray(value)) return "an array";
  if (isObject(value)) return "an object";
  return typeof value === "function" ? "a function" : String(value);
}

/** "a, b and c". */
export function formatList(items: readonly string[], conjunction: "and" | "or" = "and"): string {
  return items.length < 2 ? (items[0] ?? "") : `${items.slice(0, -1).join(", ")} ${conjunction} ${items.at(-1) ?? ""}`;
}

/** "1 record", "1,200 records". */
export function formatCount(count: number, noun: string, plural = `${noun}s`): string {
  return `${formatInteger(count)} ${count === 1 ? noun : plural}`;
}

/** "1,200". `toLocaleString` would load ICU, which costs more than checking a small file. */
export function formatInteger(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}
