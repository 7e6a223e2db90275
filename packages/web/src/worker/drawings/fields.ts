import { isArray, isObject, type JsonObject } from "@crossfoot/core";

const MOST_ITEMS = 20;
const LONGEST_LABEL = 80;

export function objectIn(value: unknown): JsonObject {
  return isObject(value) ? value : {};
}

export function numberIn(value: unknown): number | undefined {
  return typeof value === "number" && Number.isFinite(value) ? value : undefined;
}

export function labelIn(value: unknown): string | undefined {
  if (typeof value !== "string") return undefined;
  return value.length > LONGEST_LABEL ? `${value.slice(0, LONGEST_LABEL)}…` : value;
}

/** As many of a list's items as are worth drawing, and how many more there are. */
export function itemsIn(value: unknown): { items: JsonObject[]; more: number } {
  const all = isArray(value) ? value : [];
  return { items: all.slice(0, MOST_ITEMS).map(objectIn), more: Math.max(0, all.length - MOST_ITEMS) };
}
