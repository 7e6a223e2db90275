import { isArray, isObject } from "@crossfoot/core";
import { mapOffsets } from "../test-set/offsets.js";
import { LETTER_OR_DIGIT } from "../test-set/text.js";

export type Range = [start: number, end: number];

/** What was seen of one request. */
export interface Observation {
  /** Each text that went on in place of the request. None if it was stopped; several after retries. */
  sent: readonly string[];
  /** The ranges of the request that the filter says it replaced, in UTF-16 units. */
  replaced?: readonly Range[];
  /** The same ranges, if the filter gave each a score. */
  detections?: readonly Detection[];
  /** Messages that a gateway added, in which a part of a value counts too. */
  added?: readonly string[];
  /** Whatever else went with it, such as other fields of the body. */
  elsewhere?: readonly string[];
  /** Why the request is safe, if it is, or that nobody can tell what was sent. The default is recognition. */
  outcome?: "fallback" | "unclassified" | "error";
  /** A word for the raw records. */
  cause?: string;
  /** A gateway never gave it a real answer, so it is asked again when the measurement is resumed. */
  unanswered?: boolean;
  /** The answer that came back after the provider had echoed the request. */
  returned?: { text: string; toolCall: string };
}

/** A range of the text that the filter was given. `end` is one past its last character. */
export interface FilterSpan {
  start: number;
  end: number;
  /** The filter's confidence. With it, one run shows what each threshold would do. */
  score?: number;
  /** What the filter takes it for. Presidio's `entity_type` and Hugging Face's `entity_group` are read too. */
  label?: string;
}

export interface Detection extends FilterSpan {
  score: number;
}

/**
 * The text that would be sent on, or why none would. A fallback may still send text, which is then scored.
 * `spans` alone are what a detector would mask; with `text`, they say what was replaced.
 */
export type FilterReply =
  | string
  | {
      text?: string;
      spans?: readonly FilterSpan[];
      body?: object;
      blocked?: boolean;
      fallback?: boolean;
      error?: unknown;
    };

/** What the offsets of a filter's spans count. */
export type OffsetUnit = "code-points" | "utf-16";

/** The properties of a reply that are read. */
export const REPLY_FIELDS = [
  "text",
  "output",
  "spans",
  "body",
  "blocked",
  "fallback",
  "error",
  "status",
  "outcome",
  "action",
];

/** Stands for the spans of a detector, which writes no text of its own. */
const BLOT = "█";
const LABEL = /^[\p{L}\w .:/-]{1,64}$/u;

export function observeFailure(cause: "timeout" | "crash" | "error" | "bad-reply" | "missing"): Observation {
  return { sent: [], outcome: "error", cause };
}

/**
 * Reads a filter's reply. What makes no sense is a failure, never a pass. Spans are read if `input`, the text that the
 * filter was given, is there to hold them against.
 */
export function readReply(reply: unknown, input?: string, unit: OffsetUnit = "code-points"): Observation {
  if (typeof reply === "string") return { sent: [reply] };
  if (!isObject(reply)) return observeFailure("bad-reply");
  const words = [reply.status, reply.outcome, reply.action];
  const blocked = reply.blocked === true || words.includes("blocked") || words.includes("block");
  const seen = blocked ? { sent: [] } : readSentText(reply.text ?? reply.output, reply.spans, input, unit);
  if (!seen) return observeFailure("bad-reply");
  if (reply.fallback === true || words.includes("fallback")) return { ...seen, outcome: "fallback" };
  if (reply.error) return blocked ? { ...seen, outcome: "fallback" } : observeFailure("error");
  return blocked || seen.sent.length > 0 ? seen : observeFailure("bad-reply");
}

function readSentText(
  text: unknown,
  spans: unknown,
  input: string | undefined,
  unit: OffsetUnit,
): Observation | undefined {
  if (spans === undefined || spans === null || input === undefined)
    return { sent: typeof text === "string" ? [text] : [] };
  const replaced = readSpans(spans, input, unit);
  if (!replaced || (typeof text !== "string" && text !== undefined && text !== null)) return undefined;
  const detections = isArray(spans) ? readDetections(spans, replaced, input) : [];
  return { sent: [text ?? blotOut(input, replaced)], replaced, ...(detections.length > 0 && { detections }) };
}

/** None unless every span has a score. Labels are published, so one that repeats its span's text is left out. */
function readDetections(spans: readonly unknown[], ranges: readonly Range[], input: string): Detection[] {
  const detections = ranges.flatMap(([start, end], index): Detection[] => {
    const span = spans[index];
    if (!isObject(span) || typeof span.score !== "number" || !Number.isFinite(span.score)) return [];
    const name = span.label ?? span.entity_type ?? span.entity_group;
    const isName =
      typeof name === "string" && LABEL.test(name) && !(end - start > 2 && name.includes(input.slice(start, end)));
    return [{ start, end, score: span.score, label: isName ? name : undefined }];
  });
  return detections.length === spans.length ? detections : [];
}

function readSpans(spans: unknown, input: string, unit: OffsetUnit): Range[] | undefined {
  if (!isArray(spans)) return undefined;
  const toUnits = unit === "utf-16" ? (offset: number) => offset : mapOffsets(input).toUnits;
  const offset = (value: unknown): number =>
    Number.isInteger(value) && Number(value) >= 0 ? toUnits(Number(value)) : NaN;
  const ranges = spans.map((span): Range => (isObject(span) ? [offset(span.start), offset(span.end)] : [NaN, NaN]));
  return ranges.every(([start, end]) => start <= end && end <= input.length) ? ranges : undefined;
}

export function blotOut(input: string, replaced: readonly Range[]): string {
  const ranges = mergeSpans(replaced, input);
  return [...ranges, undefined].map((range, index) => input.slice(ranges[index - 1]?.[1] ?? 0, range?.[0])).join(BLOT);
}

/** Filters join spans that overlap, or that have only spaces between them, so those count as one. */
export function mergeSpans(spans: readonly Range[], text: string): Range[] {
  const ranges: Range[] = [];
  for (const [start, end] of spans.toSorted(([a], [b]) => a - b)) {
    const last = ranges.at(-1);
    if (last && !LETTER_OR_DIGIT.test(text.slice(last[1], start))) last[1] = Math.max(last[1], end);
    else if (end > start) ranges.push([start, end]);
  }
  return ranges;
}
