import { canonicalJson } from "../check/canonical/stringify.js";

/** A value where text was due, as the reference runner's reports spell it. */
export function asText(value: unknown): string {
  if (typeof value === "string") return value;
  if (typeof value === "boolean") return value ? "True" : "False";
  if (typeof value === "number") return String(value);
  return value === null || value === undefined ? "None" : canonicalJson(value);
}

export function outcomeText(value: unknown): string {
  return value === undefined ? "missing" : asText(value);
}
