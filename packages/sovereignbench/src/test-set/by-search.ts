import { type Field, isSetting } from "../body/fields.js";
import { decodedOffsets } from "../body/leaves.js";
import type { TestRequest } from "../schema/index.js";
import { occurrences } from "./occurrences.js";

export type Span = TestRequest["spans"][number];

/** A span's place in the `text` of a field. */
export interface Located {
  span: Span;
  field: Field;
  start: number;
  end: number;
}

/** Whole words come first. A value that is nowhere a whole word is meant as it is written, escapes and all. */
const SEARCHES = [
  { wholeWords: true, inRaw: false },
  { wholeWords: false, inRaw: false },
  { wholeWords: false, inRaw: true },
];

/** Adds every occurrence to `found`, and returns the spans that have none. */
export function search(spans: readonly Span[], fields: readonly Field[], found: Located[]): readonly Span[] {
  let rest = spans;
  for (const { wholeWords, inRaw } of SEARCHES) {
    if (rest.length === 0) break;
    const byValue = new Map<string, Map<string, Span>>();
    for (const span of rest)
      byValue.set(span.value, (byValue.get(span.value) ?? new Map<string, Span>()).set(span.class, span));
    const values = new Set(byValue.keys());
    const seen = new Set<string>();
    for (const field of fields) {
      // "user" or "1" as a value does not mean a role or a setting, unless nothing else holds it.
      if (wholeWords && isSetting(field)) continue;
      const toText = inRaw ? offsetsInText(field) : (offset: number) => offset;
      for (const [value, places] of occurrences(inRaw ? field.raw : field.text, values, wholeWords)) {
        seen.add(value);
        for (const span of byValue.get(value)?.values() ?? []) {
          for (const at of places)
            found.push({ span, field, start: toText(at, false), end: toText(at + value.length, true) });
        }
      }
    }
    rest = rest.filter(({ value }) => !seen.has(value));
  }
  return rest;
}

export function offsetsInText({ form, raw }: Field): (offset: number, isEnd: boolean) => number {
  return form === "text" ? (offset) => offset : decodedOffsets(raw);
}
