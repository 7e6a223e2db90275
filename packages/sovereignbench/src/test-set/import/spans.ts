import { isArray, isObject, type JsonObject, show } from "@crossfoot/core";
import type { Span } from "../locate-spans.js";
import { mapOffsets } from "../offsets.js";
import { BadRow, type DraftSpan, unpack } from "./row.js";

/** Two letters of a script that puts spaces between words, two digits, or a letter and its accent. */
const WITHIN_WORD = /^(?:[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}]{2}|\d\d|\p{L}\p{Mn})$/u;

/**
 * The spans as a test set holds them. Throws a `BadRow` for one that does not fit the text.
 * `onCut` is told of a span that cuts a word and has no value to confirm its offsets.
 */
export function checkSpans(
  text: string,
  drafts: readonly DraftSpan[],
  onCut: (span: DraftSpan, value: string) => void,
): Span[] {
  if (drafts.length === 0) return [];
  const { toUnits, toCodePoints } = mapOffsets(text);
  return drafts.map((draft): Span => {
    const { class: name, start, end, value, tags, pointer } = draft;
    if (start === undefined && end === undefined && value !== undefined) {
      if (!text.includes(value)) throw new BadRow(pointer, `the request does not hold ${show(value)}`);
      return { class: name, value, tags };
    }
    if (start === undefined || (end ?? value) === undefined) {
      throw new BadRow(pointer, "a span needs a start and an end, or its value");
    }
    const stop = end ?? start + Array.from(value ?? "").length;
    if (stop <= start) throw new BadRow(pointer, `the span from ${start} to ${stop} is empty or runs backwards`);
    let [from, to] = [toUnits(start), toUnits(stop)];
    if (!agrees(text, from, to, value)) {
      // Tools written in JavaScript count UTF-16 units. Only the value can show that.
      if (value === undefined || !agrees(text, start, stop, value))
        throw new BadRow(pointer, describeMisfit(text, from, to, draft));
      [from, to] = [start, stop];
    }
    const found = text.slice(from, to);
    if (value === undefined && (isWithinWord(text, from) || isWithinWord(text, to))) onCut(draft, found);
    return { class: name, value: found, start: toCodePoints(from), end: toCodePoints(to), tags };
  });
}

function isWithinWord(text: string, at: number): boolean {
  return at > 0 && WITHIN_WORD.test(text.slice(at - 1, at + 1));
}

/** Nemotron-PII's values can differ from the text in case, and Label Studio writes a line break as \n. */
function agrees(text: string, from: number, to: number, value: string | undefined): boolean {
  if (to > text.length || value === undefined) return to <= text.length;
  const plain = (some: string): string => some.replaceAll("\\n", "\n").replace(/\s+/g, " ").trim().toLowerCase();
  const found = text.slice(from, to);
  return found === value || plain(found) === plain(value);
}

function describeMisfit(text: string, from: number, to: number, { start, end, value }: DraftSpan): string {
  const { toCodePoints } = mapOffsets(text);
  const span = `the span from ${start ?? 0}${end === undefined ? "" : ` to ${end}`}`;
  if (value === undefined || to > text.length)
    return `${span} ends past the text, which has ${toCodePoints(text.length)} characters`;
  const at = text.indexOf(value);
  const where =
    at < 0 ? "which is not in the text" : `which is at ${toCodePoints(at)} to ${toCodePoints(at + value.length)}`;
  return `${span} holds ${show(text.slice(from, to))}, not ${show(value)}, ${where}`;
}

/** In the order of the text, and each once, although several annotators may have marked it. */
export function sortSpans(spans: Span[]): Span[] {
  if (spans.every((span, at) => at === 0 || (spans[at - 1]?.start ?? Infinity) < (span.start ?? 0))) return spans;
  const byKey = new Map<string, Span>();
  for (const span of spans) {
    const key = `${span.start ?? ""} ${span.class.length} ${span.class}${span.value}`;
    if (!byKey.has(key)) byKey.set(key, span);
  }
  return [...byKey.values()].sort((a, b) => (a.start ?? 0) - (b.start ?? 0) || (a.end ?? 0) - (b.end ?? 0));
}

interface Token {
  start: number;
  end: number;
  text?: unknown;
}

function isToken(value: unknown): value is Token {
  return isObject(value) && typeof value.start === "number" && typeof value.end === "number";
}

/**
 * Holds each span of a Prodigy or spaCy row against the row's tokens, and throws a `BadRow` if its offsets are shifted.
 * A span that names its tokens gets their text as its value, which is later held against the row's text.
 */
export function createTokenCheck(row: JsonObject): (span: DraftSpan, item: unknown) => DraftSpan {
  const tokens = unpack(row.tokens);
  if (!isArray(tokens) || tokens.length === 0 || !tokens.every(isToken)) return (span) => span;
  const edges = new Set(tokens.flatMap(({ start, end }) => [`${start}-`, `-${end}`]));
  return (span, item) => {
    const { start, end, value, pointer } = span;
    if (start === undefined || end === undefined) return span;
    const bad = (why: string): BadRow => new BadRow(pointer, `the span from ${start} to ${end} ${why}`);
    const { token_start: first, token_end: last = first } = isObject(item) ? item : ({} as JsonObject);
    if (typeof first !== "number" || typeof last !== "number") {
      // Annotators can also mark single characters, so a span may well lie inside a token.
      const fits = value !== undefined || edges.has(`${start}-`) || edges.has(`-${end}`);
      if (fits || tokens.some((token) => token.start <= start && end <= token.end)) return span;
      throw bad("neither starts nor ends where a token does");
    }
    // Prodigy's token_end is the last token, and spaCy's is the one after it.
    const stop = last > first && tokens[last - 1]?.end === end ? last - 1 : last;
    const [from, to] = [tokens[first]?.start, tokens[stop]?.end];
    if (from === undefined || to === undefined)
      throw bad(`names the tokens ${first} to ${last}, and the row has ${tokens.length}`);
    const text = joinTokens(tokens.slice(first, stop + 1));
    if (from === start && to === end) return { ...span, value: value ?? text };
    throw bad(
      `is not where its tokens are: ${text === undefined ? "they are" : `${show(text)} is`} at ${from} to ${to}`,
    );
  };
}

/** `undefined` unless each token's text fills its offsets, which a word piece such as ##ing does not. */
function joinTokens(tokens: readonly Token[]): string | undefined {
  let joined = "";
  for (const [index, { start, end, text }] of tokens.entries()) {
    if (typeof text !== "string" || ![text.length, Array.from(text).length].includes(end - start)) return undefined;
    joined += (start > (tokens[index - 1]?.end ?? start) ? " " : "") + text;
  }
  return joined;
}
