import { isDate, isDateTime, isUri } from "../formats.js";
import { type JsonObject, sameJson } from "../json.js";
import { createNearMissFinder } from "../suggest.js";
import { listParts } from "./schema.js";

export const FORMATS = { date: isDate, "date-time": isDateTime, uri: isUri } as const;

/** JSON Schema measures a string in code points. */
export function codePoints(text: string): number {
  return text.length - (text.match(/[\ud800-\udbff][\udc00-\udfff]/g)?.length ?? 0);
}

/** Whether `table` has a 1 for each character from `start` on. On ids and hashes, a pattern's branches cost twice this. */
function hasOnly(table: Uint8Array, text: string, start: number): boolean {
  let all = 1;
  for (let at = start; at < text.length; at++) all &= table[text.charCodeAt(at)] ?? 0;
  return all === 1;
}

/** The index of the first item that repeats an earlier one, or -1. */
export function findFirstRepeat(items: readonly unknown[]): number {
  if (items.length <= 16) {
    for (let later = 1; later < items.length; later++) {
      for (let earlier = 0; earlier < later; earlier++) if (sameJson(items[earlier], items[later])) return later;
    }
    return -1;
  }
  const seen = new Set<string>();
  return items.findIndex((item) => seen.size === seen.add(JSON.stringify(item, withSortedKeys)).size);
}

function withSortedKeys(_key: string, value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** A test of whether an extra key of an open object is a near miss of a known key that is absent. */
function createMisspellingTest(known: readonly string[]): (key: string, object: JsonObject) => boolean {
  const findNearMiss = createNearMissFinder(known);
  return (key, object) => {
    const meant = findNearMiss(key);
    return meant !== undefined && object[meant] === undefined;
  };
}

/** What generated check code calls, and its generator. */
export const shapeRuntime = {
  formats: FORMATS,
  codePoints,
  hasOnly,
  findFirstRepeat,
  createMisspellingTest,
  listParts,
};
