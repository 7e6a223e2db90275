import { type Remark, show } from "@crossfoot/core";
import { groupBy } from "@crossfoot/core/figures";
import type { TestRequest } from "../check/schema/index.js";
import { type Field, isSetting, mapFieldOffsets } from "./fields.js";
import { splitMessage } from "./format-1.js";
import { type OffsetMap, SEPARATOR } from "./json-leaves.js";
import { mapOffsets, type Offsets } from "./offsets.js";
import { compileSearch } from "./search.js";
import { LETTER_OR_DIGIT } from "./text.js";

export type Span = TestRequest["spans"][number];

/** A span's place in the `text` of a field. */
export interface Located {
  span: Span;
  field: Field;
  start: number;
  end: number;
}

/** A text in which spans count their offsets, and where each stretch of it stands among the fields. */
interface Frame {
  text: string;
  offsets: Offsets;
  stretches: { start: number; end: number; field: Field; toText: OffsetMap }[];
}

/** Whole words come first. A value that is nowhere a whole word is meant as it is written, escapes and all. */
const SEARCHES = [
  { wholeWords: true, inRaw: false },
  { wholeWords: false, inRaw: false },
  { wholeWords: false, inRaw: true },
];

/** Finds each span in the fields. One without a letter or digit is left out: nothing of it could leak. */
export function locateSpans(
  spans: Span[],
  fields: readonly Field[],
  messages?: readonly unknown[],
): Located[] | Remark {
  if (spans.length === 0) return [];
  const locator = new SpanLocator(fields, messages);
  const fault = (span: Span, message: string): Remark => ({ pointer: `/spans/${spans.indexOf(span)}`, message });
  for (const span of spans) {
    const { message = 0, start } = span;
    if (message >= (messages?.length ?? 1)) return fault(span, `there is no message ${message}; they count from 0`);
    const problem = start === undefined ? undefined : locator.place(span, start);
    if (problem !== undefined) return fault(span, problem);
  }
  const chooseScope = ({ start, pointer, message }: Span): string | undefined =>
    start === undefined ? (pointer ?? (message === undefined || !messages ? "" : `/messages/${message}`)) : undefined;
  for (const [scope, sought] of groupBy(spans, chooseScope)) {
    const [missing] = locator.search(sought, scope);
    if (missing) return fault(missing, `${scope || "the request"} does not hold ${show(missing.value)}`);
  }
  return locator.found.filter(({ field, start, end }) => LETTER_OR_DIGIT.test(field.text.slice(start, end)));
}

/** What it works out for one span is kept for the next, since there may be thousands. */
class SpanLocator {
  readonly found: Located[] = [];
  private readonly frames = new Map<string | number | undefined, Frame>();
  private byAncestor: Map<string, Field[]> | undefined;

  constructor(
    private readonly fields: readonly Field[],
    private readonly messages: readonly unknown[] | undefined,
  ) {}

  /** Adds the places of a span that has offsets, or says what is wrong with it. */
  place(span: Span, start: number): string | undefined {
    const { value, end, pointer } = span;
    const key = pointer ?? (this.messages && (span.message ?? this.messages.length - 1));
    const frame = this.frames.get(key) ?? (typeof key === "number" ? this.frameMessage(key) : this.frameString(key));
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
    const before = this.found.length;
    for (const { start: first, end: last, field, toText } of stretches) {
      if (from >= last || to <= first) continue;
      const [low, high] = [Math.max(from, first) - first, Math.min(to, last) - first];
      this.found.push({ span, field, start: toText(low, false), end: toText(high, true) });
    }
    if (this.found.length === before) this.search([span], `/messages/${key ?? ""}`);
    return this.found.length > before ? undefined : "the span is in no string that Crossfoot reads; give it a pointer";
  }

  /** Adds every occurrence at or under a pointer, and returns the spans that have none. */
  search(spans: readonly Span[], scope: string): readonly Span[] {
    let rest = spans;
    for (const { wholeWords, inRaw } of SEARCHES) {
      if (rest.length === 0) break;
      const byValue = new Map<string, Map<string, Span>>();
      for (const span of rest)
        byValue.set(span.value, (byValue.get(span.value) ?? new Map<string, Span>()).set(span.class, span));
      const findValues = compileSearch(new Set(byValue.keys()), wholeWords);
      const seen = new Set<string>();
      for (const field of this.listFields(scope)) {
        // "user" or "1" as a value does not mean a role or a setting, unless nothing else holds it.
        if (wholeWords && isSetting(field)) continue;
        const toText = inRaw ? mapFieldOffsets(field) : (offset: number) => offset;
        for (const [value, places] of findValues(inRaw ? field.raw : field.text)) {
          seen.add(value);
          for (const span of byValue.get(value)?.values() ?? []) {
            for (const at of places)
              this.found.push({ span, field, start: toText(at, false), end: toText(at + value.length, true) });
          }
        }
      }
      rest = rest.filter(({ value }) => !seen.has(value));
    }
    return rest;
  }

  /** The fields at or under a pointer. */
  private listFields(pointer: string): readonly Field[] {
    if (pointer === "") return this.fields;
    if (!this.byAncestor) {
      const index = (this.byAncestor = new Map<string, Field[]>());
      for (const field of this.fields) {
        for (const ancestor of listAncestors(field.pointer))
          if (!index.get(ancestor)?.push(field)) index.set(ancestor, [field]);
      }
    }
    return this.byAncestor.get(pointer) ?? [];
  }

  private frameString(pointer: string | undefined): Frame | undefined {
    const field =
      pointer === undefined
        ? this.fields.findLast(({ place, isMinor }) => place === "user" && !isMinor)
        : this.listFields(pointer).find((one) => one.pointer === pointer && one.form !== "object");
    if (!field) return undefined;
    const stretch = { start: 0, end: field.raw.length, field, toText: mapFieldOffsets(field) };
    return { text: field.raw, offsets: mapOffsets(field.raw), stretches: [stretch] };
  }

  /** These offsets count in a message's strings, joined, with the values of its tool arguments among them. */
  private frameMessage(message: number): Frame {
    const parts = splitMessage(this.messages?.[message], `/messages/${message}`);
    const stretches: Frame["stretches"] = [];
    let [start, cursor] = [0, 0];
    for (const { pointer, text } of parts) {
      // The pointer may lead into a field.
      const [field] = listAncestors(pointer).flatMap((ancestor) =>
        this.listFields(ancestor)
          .slice(0, 1)
          .filter((one) => one.pointer === ancestor),
      );
      const end = start + text.length;
      if (field?.raw === text) stretches.push({ start, end, field, toText: mapFieldOffsets(field) });
      else if (field) {
        const after = stretches.at(-1)?.field === field ? cursor : 0;
        const leaf = `${SEPARATOR}${field.text}${SEPARATOR}`.indexOf(SEPARATOR + text + SEPARATOR, after);
        if (leaf >= 0) {
          cursor = leaf + text.length;
          stretches.push({ start, end, field, toText: (offset) => leaf + offset });
        }
      }
      start = end + SEPARATOR.length;
    }
    const text = parts.map((part) => part.text).join(SEPARATOR);
    return { text, offsets: mapOffsets(text), stretches };
  }
}

function listAncestors(pointer: string): string[] {
  const ancestors: string[] = [];
  for (let at = pointer.indexOf("/", 1); at > 0; at = pointer.indexOf("/", at + 1))
    ancestors.push(pointer.slice(0, at));
  return [...ancestors, pointer];
}

function explainOffset(text: string, value: string, start: number, end: number | undefined): string {
  const inUnits = text.slice(start, end ?? start + value.length) === value;
  const at = inUnits ? start : text.indexOf(value);
  if (at < 0) return "the text does not hold that value at all";
  const { toCodePoints } = mapOffsets(text);
  const right = `${toCodePoints(at)} to ${toCodePoints(at + value.length)}`;
  return inUnits ? `the offsets count UTF-16 units, and in code points they are ${right}` : `it is at ${right}`;
}
