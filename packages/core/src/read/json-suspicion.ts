import { LIMITS } from "../check/limits.js";

/**
 * Whether `text`, which `JSON.parse` read as `value`, needs the slow scanner. False means that it has no duplicate key,
 * no infinite number and no nesting past the limit.
 *
 * Every key in the text ends in a colon after a quote or a space. If there are no more such colons than the value has
 * keys, no key was lost. A string can hold one too, which only costs a needless scan.
 */
export function isSuspect(text: string, value: unknown): boolean {
  let colons = 0;
  for (let at = text.indexOf(":"); at > 0; at = text.indexOf(":", at + 1)) {
    if (text.charCodeAt(at - 1) <= 0x22) colons++;
  }
  return colons !== countKeys(value, 0);
}

/** Larger than any count, so that it survives the sums. */
const SUSPECT = 2 ** 26;

function countKeys(value: unknown, depth: number): number {
  if (typeof value === "number") return Number.isFinite(value) ? 0 : SUSPECT;
  if (typeof value !== "object" || value === null) return 0;
  if (depth >= LIMITS.nesting) return SUSPECT;
  let keys = 0;
  if (Array.isArray(value)) {
    for (const item of value) keys += countKeys(item, depth + 1);
    return keys;
  }
  for (const key in value) {
    const member = (value as Record<string, unknown>)[key];
    keys += typeof member === "string" ? 1 : 1 + countKeys(member, depth + 1);
  }
  return keys;
}
