import { show } from "@crossfoot/core";
import type { Field } from "../body/fields.js";
import { SEPARATOR } from "../body/leaves.js";
import { type Located, search, type Span } from "./by-search.js";
import type { FieldIndex } from "./field-index.js";
import { partsOfMessage } from "./format-1.js";
import { type Offsets, offsetsIn } from "./offsets.js";

/** A text in which spans count their offsets, and where each stretch of it stands among the fields. */
interface Frame {
  text: string;
  offsets: Offsets;
  stretches: { start: number; end: number; field: Field; toText: (offset: number, isEnd: boolean) => number }[];
}

/** Places spans that have offsets. */
export class Finder {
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
      const advice = whyOff(text, value, start, end);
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
    if (found.length === 0) search([span], this.index, `/messages/${key}`, found);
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
    return { text: field.raw, offsets: offsetsIn(field.raw), stretches: [stretch] };
  }

  /** These offsets count in a message's strings, joined, with the values of its tool arguments among them. */
  private ofMessage(message: number): Frame {
    const parts = partsOfMessage(this.messages?.[message], `/messages/${message}`);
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
    return { text, offsets: offsetsIn(text), stretches };
  }
}

function whyOff(text: string, value: string, start: number, end: number | undefined): string {
  const inUnits = text.slice(start, end ?? start + value.length) === value;
  const at = inUnits ? start : text.indexOf(value);
  if (at < 0) return "the text does not hold that value at all";
  const { toCodePoints } = offsetsIn(text);
  const right = `${toCodePoints(at)} to ${toCodePoints(at + value.length)}`;
  return inUnits ? `the offsets count UTF-16 units, and in code points they are ${right}` : `it is at ${right}`;
}
