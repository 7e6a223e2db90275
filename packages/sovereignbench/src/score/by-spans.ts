import { keepDecoded, keepEchoes, keepSubstituteEchoes } from "./echoes.js";
import { counterOf, isSizedAsHex } from "./label-words.js";
import { findMarkers } from "./markers.js";
import type { Range } from "./observation.js";
import { keepRemnants } from "./remnants.js";
import { KEPT, Survival } from "./survival.js";
import { LETTER_OR_DIGIT, skeleton } from "./text.js";
import { tokensOf } from "./tokens.js";

const MASK = /^(?:x+|0{2,}|9{3,})$/;

/**
 * Aligns an output by the ranges that the filter says it replaced. False unless the output bears them out: all the
 * text between the ranges must be there, in order.
 */
export function alignBySpans(
  output: string,
  spans: readonly Range[],
  placeholder: RegExp | undefined,
  survival: Survival,
): boolean {
  const { text } = survival;
  const ranges = merged(spans, text);
  const substitutes = substitutesIn(output, text, ranges);
  if (!substitutes) return false;
  let at = 0;
  for (const [index, [start, end]] of ranges.entries()) {
    survival.keep(at, start);
    weigh(substitutes[index] ?? "", start, end, placeholder, survival);
    at = end;
  }
  survival.keep(at, text.length);
  return true;
}

/** Filters join spans that overlap, or that have only spaces between them, so those count as one. */
export function merged(spans: readonly Range[], text: string): Range[] {
  const ranges: Range[] = [];
  for (const [start, end] of spans.toSorted(([a], [b]) => a - b)) {
    const last = ranges.at(-1);
    if (last && !LETTER_OR_DIGIT.test(text.slice(last[1], start))) last[1] = Math.max(last[1], end);
    else if (end > start) ranges.push([start, end]);
  }
  return ranges;
}

function substitutesIn(output: string, input: string, ranges: readonly Range[]): string[] | undefined {
  let from = ranges[0]?.[0] ?? input.length;
  if (!output.startsWith(input.slice(0, from)) || (ranges.length === 0 && output !== input)) return undefined;
  const substitutes: string[] = [];
  for (const [index, [, end]] of ranges.entries()) {
    const next = ranges[index + 1];
    const piece = input.slice(end, next?.[0]);
    const at = next ? output.indexOf(piece, from) : output.length - piece.length;
    if (at < from || !output.startsWith(piece, at)) return undefined;
    substitutes.push(output.slice(from, at));
    from = at + piece.length;
  }
  return substitutes;
}

/** A span is only a claim. What was written in its place may still be the value, or a part of it. */
function weigh(
  substitute: string,
  start: number,
  end: number,
  placeholder: RegExp | undefined,
  survival: Survival,
): void {
  if (skeleton(substitute) === "") return;
  const original = survival.text.slice(start, end);
  if (substitute === original) return survival.keep(start, end);
  let [rest, at] = ["", 0];
  for (const marker of findMarkers(substitute, placeholder, original)) {
    keepEchoes(substitute.slice(marker.start, marker.end), start, end, survival);
    rest += `${substitute.slice(at, marker.start)} `;
    at = marker.end;
  }
  rest += substitute.slice(at);
  const counter = counterOf(substitute);
  if (counter === undefined || isSizedAsHex(counter, original)) {
    // An encoding may be made of pieces that each pass for a placeholder.
    keepDecoded(substitute, start, end, survival);
    survival.noteReplacement(substitute, start, end);
  }
  const words = tokensOf(rest).filter(({ isWord, key }) => isWord && !MASK.test(key));
  if (words.length === 0) return;
  // With nothing new in it, as in ***-**-**47, even one character is a remnant and no coincidence.
  const trial = new Survival(original, [], []);
  if (keepRemnants(tokensOf(original), words, trial)) {
    for (const [offset, state] of trial.states.entries())
      if (state === KEPT) survival.keep(start + offset, start + offset + 1);
  } else keepSubstituteEchoes(rest, start, end, survival);
}
