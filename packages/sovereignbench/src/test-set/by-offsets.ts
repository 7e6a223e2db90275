import { show } from "@crossfoot/core/internal";
import type { Field } from "../body/fields.js";
import { SEPARATOR } from "../body/leaves.js";
import { type Located, offsetsInText, search, type Span } from "./by-search.js";
import { partsOfMessage } from "./format-1.js";
import { type Offsets, offsetsIn } from "./offsets.js";

/** Places spans that have offsets. What it works out of a text is kept for the next span. */
export class Finder {
  private readonly offsets = new Map<string, Offsets>();

  constructor(
    private readonly fields: readonly Field[],
    private readonly messages: readonly unknown[] | undefined,
  ) {}

  /** The span's places, or what is wrong with it. */
  at(span: Span, start: number): Located[] | string {
    const { pointer, message } = span;
    if (pointer === undefined && this.messages) return this.inMessage(span, start, message ?? this.messages.length - 1);
    const field =
      pointer === undefined
        ? this.fields.findLast(({ place, isMinor }) => place === "user" && !isMinor)
        : this.fields.find((one) => one.pointer === pointer && one.form !== "object");
    if (!field)
      return `offsets count in one string, and ${pointer ?? "the last user turn"} is none that Crossfoot reads`;
    const from = this.check(field.raw, span, start);
    if (typeof from === "string") return from;
    const toText = offsetsInText(field);
    return [{ span, field, start: toText(from, false), end: toText(from + span.value.length, true) }];
  }

  /** These offsets count in a message's strings, joined, with the values of its tool arguments among them. */
  private inMessage(span: Span, start: number, index: number): Located[] | string {
    const parts = partsOfMessage(this.messages?.[index], `/messages/${index}`);
    const from = this.check(parts.map(({ text }) => text).join(SEPARATOR), span, start);
    if (typeof from === "string") return from;
    const found: Located[] = [];
    let [shift, cursor] = [0, 0];
    for (const [at, { pointer, text }] of parts.entries()) {
      const field = this.fields.find((one) => `${pointer}/`.startsWith(`${one.pointer}/`));
      const [first, last] = [Math.max(0, from - shift), Math.min(text.length, from + span.value.length - shift)];
      shift += text.length + SEPARATOR.length;
      if (!field) continue;
      if (text === field.raw) {
        const toText = offsetsInText(field);
        if (first < last) found.push({ span, field, start: toText(first, false), end: toText(last, true) });
        continue;
      }
      if (!`${parts[at - 1]?.pointer}/`.startsWith(`${field.pointer}/`)) cursor = 0;
      const leaf = `${SEPARATOR}${field.text}${SEPARATOR}`.indexOf(SEPARATOR + text + SEPARATOR, cursor);
      if (leaf < 0) continue;
      cursor = leaf + text.length;
      if (first < last) found.push({ span, field, start: leaf + first, end: leaf + last });
    }
    if (found.length === 0)
      search(
        [span],
        this.fields.filter((one) => one.pointer.startsWith(`/messages/${index}/`)),
        found,
      );
    return found.length > 0 ? found : "the span is in no string that Crossfoot reads; give it a pointer";
  }

  /** Where the span starts in UTF-16 units, or why it does not hold its value. */
  private check(text: string, { value, end }: Span, start: number): number | string {
    const offsets = this.offsets.get(text) ?? offsetsIn(text);
    this.offsets.set(text, offsets);
    const from = offsets.toUnits(start);
    const to = end === undefined ? from + value.length : offsets.toUnits(end);
    if (to - from === value.length && text.startsWith(value, from)) return from;
    const advice = whyOff(text, value, start, end);
    return `the span from ${start} holds ${show(text.slice(from, to))}, not ${show(value)}; ${advice}`;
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
