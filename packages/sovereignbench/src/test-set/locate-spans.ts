import { type Remark, show } from "@crossfoot/core";
import type { TestRequest } from "../check/schema/index.js";
import { type Field, isSetting } from "./fields.js";
import { splitMessage } from "./format-1.js";
import { mapDecodedOffsets, SEPARATOR } from "./json-leaves.js";
import { type Offsets, mapOffsets, compileSearch } from "./search.js";
import { LETTER_OR_DIGIT } from "./text.js";

/** Finds each span in the fields. One without a letter or digit is left out: nothing of it could leak. */
export function locate(spans: Span[], fields: readonly Field[], messages?: readonly unknown[]): Located[] | Remark {
  const found: Located[] = [];
  const unplaced = new Map<string, Span[]>();
  const index = new FieldIndex(fields);
  const finder = new OffsetFinder(index, messages);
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

type ToText = (offset: number, isEnd: boolean) => number;

/** Finds a request's fields by pointer. What it works out for one span is kept for the next, since there may be thousands. */
class FieldIndex {
  private byAncestor: Map<string, Field[]> | undefined;
  private offsets: Map<Field, ToText> | undefined;

  constructor(readonly fields: readonly Field[]) {}

  /** The fields at or under a pointer. */
  under(pointer: string): readonly Field[] {
    return pointer === "" ? this.fields : ((this.byAncestor ??= this.index()).get(pointer) ?? []);
  }

  /** The field at a pointer, or the one that the pointer leads into. */
  around(pointer: string): Field | undefined {
    const ancestors = listAncestors(pointer);
    return ancestors.map((ancestor) => this.under(ancestor)[0]).find((field, at) => field?.pointer === ancestors[at]);
  }

  /** Turns an offset in a field's `raw` into one in its `text`. */
  toText(field: Field): ToText {
    if (field.form === "text") return (offset) => offset;
    const known = (this.offsets ??= new Map<Field, ToText>()).get(field) ?? mapDecodedOffsets(field.raw);
    this.offsets.set(field, known);
    return known;
  }

  private index(): Map<string, Field[]> {
    const index = new Map<string, Field[]>();
    for (const field of this.fields) {
      for (const ancestor of listAncestors(field.pointer))
        if (!index.get(ancestor)?.push(field)) index.set(ancestor, [field]);
    }
    return index;
  }
}

function listAncestors(pointer: string): string[] {
  return Array.from(pointer.matchAll(/\/[^/]*/g), ({ 0: step, index }) => pointer.slice(0, index + step.length));
}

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
function search(spans: readonly Span[], index: FieldIndex, scope: string, found: Located[]): readonly Span[] {
  let rest = spans;
  for (const { wholeWords, inRaw } of SEARCHES) {
    if (rest.length === 0) break;
    const byValue = new Map<string, Map<string, Span>>();
    for (const span of rest)
      byValue.set(span.value, (byValue.get(span.value) ?? new Map<string, Span>()).set(span.class, span));
    const occurrencesIn = compileSearch(new Set(byValue.keys()), wholeWords);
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

/** A text in which spans count their offsets, and where each stretch of it stands among the fields. */
interface Frame {
  text: string;
  offsets: Offsets;
  stretches: { start: number; end: number; field: Field; toText: (offset: number, isEnd: boolean) => number }[];
}

function explainOffset(text: string, value: string, start: number, end: number | undefined): string {
  const inUnits = text.slice(start, end ?? start + value.length) === value;
  const at = inUnits ? start : text.indexOf(value);
  if (at < 0) return "the text does not hold that value at all";
  const { toCodePoints } = mapOffsets(text);
  const right = `${toCodePoints(at)} to ${toCodePoints(at + value.length)}`;
  return inUnits ? `the offsets count UTF-16 units, and in code points they are ${right}` : `it is at ${right}`;
}

/** Places spans that have offsets. */
class OffsetFinder {
  private readonly frames = new Map<string | number | undefined, Frame | undefined>();

  constructor(
    private readonly index: FieldIndex,
    private readonly messages: readonly unknown[] | undefined,
  ) {}

  /** The span's places, or what is wrong with it. */
  at(span: Span, start: number): Located[] | string {
    const { value, end, pointer } = span;
    const key = pointer ?? (this.messages && (span.message ?? this.messages.length - 1));
    const frame = this.frames.get(key) ?? (typeof key === "number" ? this.ofMessage(key) : this.ofString(key));
    if (!frame)
      return `offsets count in one string, and ${pointer ?? "the last user turn"} is none that Crossfoot reads`;
    this.frames.set(key, frame);
    const { text, offsets, stretches } = frame;
    const from = offsets.toUnits(start);
    const to = end === undefined ? from + value.length : offsets.toUnits(end);
    if (to - from !== value.length || !text.startsWith(value, from)) {
      const advice = explainOffset(text, value, start, end);
      return `the span from ${start} holds ${show(text.slice(from, to))}, not ${show(value)}; ${advice}`;
    }
    const found: Located[] = [];
    for (const { start: first, end: last, field, toText } of stretches) {
      if (from >= last || to <= first) continue;
      found.push({
        span,
        field,
        start: toText(Math.max(from, first) - first, false),
        end: toText(Math.min(to, last) - first, true),
      });
    }
    if (found.length === 0) search([span], this.index, `/messages/${key ?? ""}`, found);
    return found.length > 0 ? found : "the span is in no string that Crossfoot reads; give it a pointer";
  }

  private ofString(pointer: string | undefined): Frame | undefined {
    const { index } = this;
    const field =
      pointer === undefined
        ? index.fields.findLast(({ place, isMinor }) => place === "user" && !isMinor)
        : index.under(pointer).find((one) => one.pointer === pointer && one.form !== "object");
    if (!field) return undefined;
    const stretch = { start: 0, end: field.raw.length, field, toText: index.toText(field) };
    return { text: field.raw, offsets: mapOffsets(field.raw), stretches: [stretch] };
  }

  /** These offsets count in a message's strings, joined, with the values of its tool arguments among them. */
  private ofMessage(message: number): Frame {
    const parts = splitMessage(this.messages?.[message], `/messages/${message}`);
    const stretches: Frame["stretches"] = [];
    let [start, cursor] = [0, 0];
    for (const { pointer, text } of parts) {
      const field = this.index.around(pointer);
      const place = { start, end: start + text.length };
      start = place.end + SEPARATOR.length;
      if (field?.raw === text) stretches.push({ ...place, field, toText: this.index.toText(field) });
      else if (field) {
        const after = stretches.at(-1)?.field === field ? cursor : 0;
        const leaf = `${SEPARATOR}${field.text}${SEPARATOR}`.indexOf(SEPARATOR + text + SEPARATOR, after);
        if (leaf < 0) continue;
        cursor = leaf + text.length;
        stretches.push({ ...place, field, toText: (offset) => leaf + offset });
      }
    }
    const text = parts.map((part) => part.text).join(SEPARATOR);
    return { text, offsets: mapOffsets(text), stretches };
  }
}
