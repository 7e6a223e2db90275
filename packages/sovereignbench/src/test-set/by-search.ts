import { type Field, isSetting } from "../body/fields.js";
import type { TestRequest } from "../schema/index.js";
import type { FieldIndex } from "./field-index.js";
import { searchFor } from "./occurrences.js";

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
export function search(spans: readonly Span[], index: FieldIndex, scope: string, found: Located[]): readonly Span[] {
  let rest = spans;
  for (const { wholeWords, inRaw } of SEARCHES) {
    if (rest.length === 0) break;
    const byValue = new Map<string, Map<string, Span>>();
    for (const span of rest)
      byValue.set(span.value, (byValue.get(span.value) ?? new Map<string, Span>()).set(span.class, span));
    const occurrencesIn = searchFor(new Set(byValue.keys()), wholeWords);
    const seen = new Set<string>();
    for (const field of index.under(scope)) {
      // "user" or "1" as a value does not mean a role or a setting, unless nothing else holds it.
      if (wholeWords && isSetting(field)) continue;
      const toText = inRaw ? index.toText(field) : (offset: number) => offset;
      for (const [value, places] of occurrencesIn(inRaw ? field.raw : field.text)) {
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
