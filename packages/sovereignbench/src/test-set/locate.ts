import { type Remark, show } from "@crossfoot/core";
import type { Field } from "../body/fields.js";
import { LETTER_OR_DIGIT } from "../score/text.js";
import { Finder } from "./by-offsets.js";
import { type Located, search, type Span } from "./by-search.js";
import { FieldIndex } from "./field-index.js";

/** Finds each span in the fields. One without a letter or digit is left out: nothing of it could leak. */
export function locate(spans: Span[], fields: readonly Field[], messages?: readonly unknown[]): Located[] | Remark {
  const found: Located[] = [];
  const unplaced = new Map<string, Span[]>();
  const index = new FieldIndex(fields);
  const finder = new Finder(index, messages);
  const fault = (span: Span, message: string): Remark => ({ pointer: `/spans/${spans.indexOf(span)}`, message });
  for (const span of spans) {
    const { pointer, message, start } = span;
    if (message !== undefined && message >= (messages?.length ?? 1)) {
      return fault(span, `there is no message ${message}; they count from 0`);
    }
    if (start === undefined) {
      const scope = pointer ?? (message === undefined || !messages ? "" : `/messages/${message}`);
      if (!unplaced.get(scope)?.push(span)) unplaced.set(scope, [span]);
      continue;
    }
    const places = finder.at(span, start);
    if (typeof places === "string") return fault(span, places);
    found.push(...places);
  }
  for (const [scope, sought] of unplaced) {
    const [missing] = search(sought, index, scope, found);
    if (missing) return fault(missing, `${scope || "the request"} does not hold ${show(missing.value)}`);
  }
  return found.filter(({ field, start, end }) => LETTER_OR_DIGIT.test(field.text.slice(start, end)));
}
