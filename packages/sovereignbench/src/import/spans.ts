import { show } from "@crossfoot/core";
import type { TestRequest } from "../schema/index.js";
import { offsetsIn } from "../test-set/offsets.js";
import { requestOf } from "../test-set/request.js";
import { BadRow, type DraftSpan } from "./draft.js";

export type Span = TestRequest["spans"][number];

/** Two letters of a script that puts spaces between words, two digits, or a letter and its accent. */
const WITHIN_WORD = /^(?:[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}]{2}|\d\d|\p{L}\p{Mn})$/u;

/**
 * The spans as a test set holds them. Throws a `BadRow` for one that does not fit the text.
 * `onCut` is told of a span that cuts a word and has no value to confirm its offsets.
 */
export function checkedSpans(
  text: string,
  drafts: readonly DraftSpan[],
  onCut: (span: DraftSpan, value: string) => void,
): Span[] {
  const { toUnits, toCodePoints } = offsetsIn(text);
  const spans = drafts.map((draft): Span => {
    const { class: name, start, end, value, tags, pointer } = draft;
    if (start === undefined && end === undefined && value !== undefined) return { class: name, value, tags };
    if (start === undefined || (end ?? value) === undefined) {
      throw new BadRow(pointer, "a span needs a start and an end, or its value");
    }
    const stop = end ?? start + Array.from(value ?? "").length;
    if (stop <= start) throw new BadRow(pointer, `the span from ${start} to ${stop} is empty or runs backwards`);
    const asCodePoints = [toUnits(start), toUnits(stop)] as const;
    // Tools written in JavaScript count UTF-16 units. Only the value can show that.
    const readings = value === undefined ? [asCodePoints] : [asCodePoints, [start, stop] as const];
    const range = readings.find(([from, to]) => to <= text.length && agrees(text.slice(from, to), value));
    if (!range) throw new BadRow(pointer, misfit(text, asCodePoints, draft));
    const found = text.slice(...range);
    if (value === undefined && range.some((at) => at > 0 && WITHIN_WORD.test(text.slice(at - 1, at + 1))))
      onCut(draft, found);
    return { class: name, value: found, start: toCodePoints(range[0]), end: toCodePoints(range[1]), tags };
  });
  // The test set's own reader has the last word, so that what is imported can be measured.
  const request = requestOf({ text, spans });
  if (!("pointer" in request)) return spans;
  throw new BadRow(drafts[Number(request.pointer.split("/")[2])]?.pointer ?? "", request.message);
}

/** Nemotron-PII's values can differ from the text in case, and Label Studio writes a line break as \n. */
function agrees(found: string, value: string | undefined): boolean {
  const plain = (text: string): string => text.replaceAll("\\n", "\n").replace(/\s+/g, " ").trim().toLowerCase();
  return value === undefined || found === value || plain(found) === plain(value);
}

function misfit(text: string, [from, to]: readonly [number, number], { start, end, value }: DraftSpan): string {
  const { toCodePoints } = offsetsIn(text);
  const span = `the span from ${start ?? 0}${end === undefined ? "" : ` to ${end}`}`;
  if (value === undefined || to > text.length)
    return `${span} ends past the text, which has ${toCodePoints(text.length)} characters`;
  const at = text.indexOf(value);
  const where =
    at < 0 ? "which is not in the text" : `which is at ${toCodePoints(at)} to ${toCodePoints(at + value.length)}`;
  return `${span} holds ${show(text.slice(from, to))}, not ${show(value)}, ${where}`;
}

/** In the order of the text, and each once, although several annotators may have marked it. */
export function distinctSpans(spans: readonly Span[]): Span[] {
  const byKey = new Map<string, Span>();
  for (const span of spans) {
    const key = JSON.stringify([span.class, span.start, span.value]);
    if (!byKey.has(key)) byKey.set(key, span);
  }
  return [...byKey.values()].sort((a, b) => (a.start ?? 0) - (b.start ?? 0) || (a.end ?? 0) - (b.end ?? 0));
}
