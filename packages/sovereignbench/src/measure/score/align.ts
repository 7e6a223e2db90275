import type { Label } from "../../test-set/request.js";
import {
  fold,
  foldWithOffsets,
  isLetterOrDigit,
  LETTER_OR_DIGIT,
  reduceToLetters,
  tokenise,
  unescaped,
} from "../../test-set/text.js";
import type { Range } from "../observation.js";
import { alignByDiff, keepRemnants } from "./diff.js";
import { isSymbolCipher } from "./disguises.js";
import { keepDecoded, keepEchoes, keepSubstituteEchoes } from "./echoes.js";
import { counterOf, isSizedAsHex } from "./label-words.js";
import { findMarkers, type Marker } from "./markers.js";
import { DOUBTFUL, KEPT, Survival } from "./survival.js";

/**
 * Marks what an output keeps of its input, and returns the text in it that nothing explains.
 * The exact methods come first. The last one always gives an answer, and doubts what it cannot explain.
 */
export function align(output: string, placeholder: RegExp | undefined, survival: Survival): string[] {
  const { text } = survival;
  if (output === text) survival.keep(0, text.length);
  else if (!alignByMask(output, survival) && !alignByPlaceholders(output, placeholder, survival)) {
    return alignByDiff(unescaped(text) === text ? unescaped(output) : output, placeholder, survival);
  }
  return [];
}

function alignByPlaceholders(output: string, placeholder: RegExp | undefined, survival: Survival): boolean {
  const markers = findMarkers(output, placeholder, survival.text);
  const echo = (index: number, start: number, end: number, reach: number): void =>
    keepEchoes(output.slice(markers[index]?.start, markers[index]?.end), start, end, survival, reach);
  return alignByCut(piecesBetween(output, markers), survival, echo) || alignByFoldedCut(output, markers, survival);
}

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
  const substitutes = findSubstitutes(output, text, ranges);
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

function findSubstitutes(output: string, input: string, ranges: readonly Range[]): string[] | undefined {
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
  if (reduceToLetters(substitute) === "") return;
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
  const words = tokenise(rest).filter(({ isWord, key }) => isWord && !MASK.test(key));
  if (words.length === 0) return;
  // With nothing new in it, as in ***-**-**47, even one character is a remnant and no coincidence.
  const trial = new Survival(original, [], []);
  if (keepRemnants(tokenise(original), words, trial)) {
    for (const [offset, state] of trial.states.entries())
      if (state === KEPT) survival.keep(start + offset, start + offset + 1);
  } else keepSubstituteEchoes(rest, start, end, survival);
}

/** A letter or digit other than X, 0 and 9 passes for a mask once it has replaced this many characters. */
const FEWEST_USES = 3;
/** More are an alphabet. */
const MOST_SIGNS = 4;

/** Aligns an output that differs from its input only by masks, character for character. False if it does not. */
export function alignByMask(output: string, survival: Survival): boolean {
  const { text } = survival;
  if (output.length !== text.length || isSymbolCipher(output, text)) return false;
  const signs = new Set<string>();
  const uses = new Map<string, number>();
  for (let at = 0; at < text.length; at++) {
    if (output[at] === text[at]) continue;
    if (!isLetterOrDigit(output, at)) {
      if (signs.add(output.charAt(at)).size > MOST_SIGNS) return false;
      continue;
    }
    const mask = output.charAt(at).toLowerCase();
    // A 9 for a ９ is the digit itself.
    if (fold(mask) === fold(text.charAt(at)) && mask !== "x") return false;
    uses.set(mask, (uses.get(mask) ?? 0) + 1);
    if (uses.size > 2) return false;
  }
  for (const [mask, count] of uses) if (!"x09".includes(mask) && count < FEWEST_USES) return false;

  // The X of Xavier is no survivor in Xxxxxx: a stretch of masks is gone as a whole if any of it changed.
  const isMask = (at: number): boolean => !isLetterOrDigit(output, at) || uses.has(output.charAt(at).toLowerCase());
  for (let start = 0, end = 0; start < text.length; start = end) {
    const masks = isMask(start);
    while (end < text.length && isMask(end) === masks) end++;
    if (!masks || output.slice(start, end) === text.slice(start, end)) survival.keep(start, end);
  }
  return true;
}

/** Text between two placeholders, with the first and the last place in the input where it can stand. */
interface Piece {
  text: string;
  first: number;
  last: number;
}

/** Times the input's length. It keeps the search for other places linear on text that repeats itself. */
const SEARCH_EFFORT = 32;

/** Is told the range that a placeholder stands for, and how much further that range may reach. */
type OnPlaceholder = (index: number, start: number, end: number, reach: number) => void;

/** Finds in the input the texts between an output's placeholders. False if they are not there, in order. */
export function alignByCut(texts: readonly string[], survival: Survival, onPlaceholder: OnPlaceholder): boolean {
  const pieces = texts.length > 1 ? placePieces(survival.text, texts) : undefined;
  if (!pieces) return false;
  let effort = SEARCH_EFFORT * survival.text.length;
  let doubtedUpTo = 0;
  let edges: Edges | undefined;
  for (const [index, piece] of pieces.entries()) {
    const { text, first, last } = piece;
    const next = pieces[index + 1];
    if (next) onPlaceholder(index, first + text.length, next.first, next.last);
    if (first === last || !survival.touchesValue(first, last + text.length)) survival.keep(first, first + text.length);
    else if (!LETTER_OR_DIGIT.test(text)) continue;
    else if ((effort -= last - first) > 0) weighPlaces(piece, survival, (edges ??= findEdges(survival)));
    else {
      survival.doubt(Math.max(first, doubtedUpTo), last + text.length);
      doubtedUpTo = last + text.length;
    }
  }
  return true;
}

/** Each placeholder stands for at least one character. */
function placePieces(input: string, texts: readonly string[]): Piece[] | undefined {
  const pieces: Piece[] = [];
  let from = 0;
  for (const [index, text] of texts.entries()) {
    const first = index === 0 ? 0 : index === texts.length - 1 ? input.length - text.length : input.indexOf(text, from);
    if (first < from || !input.startsWith(text, first)) return undefined;
    pieces.push({ text, first, last: first });
    from = first + text.length + 1;
  }
  for (let index = texts.length - 2; index > 0; index--) {
    const [piece, next] = [pieces[index], pieces[index + 1]];
    if (piece && next) piece.last = input.lastIndexOf(piece.text, next.last - 1 - piece.text.length);
  }
  return pieces;
}

interface Edges {
  starts: Set<number>;
  ends: Set<number>;
}

function findEdges({ labels }: Survival): Edges {
  return { starts: new Set(labels.map(({ start }) => start)), ends: new Set(labels.map(({ end }) => end)) };
}

/** A piece that fits in several places leaks if all of them are in values, and is in doubt if only some are. */
function weighPlaces({ text, first, last }: Piece, survival: Survival, edges: Edges): void {
  const inValues: number[] = [];
  let outside = false;
  for (let at = first; at <= last; at = at === last ? Infinity : survival.text.indexOf(text, at + 1)) {
    if (survival.touchesValue(at, at + text.length)) inValues.push(at);
    // It is exactly what separates two labelled values, as " and " does in a list of names.
    else if (edges.ends.has(at) && edges.starts.has(at + text.length)) return survival.keep(at, at + text.length);
    else outside = true;
  }
  if (!outside) return survival.keep(first, first + text.length);
  let doubtedUpTo = 0;
  for (const at of inValues) survival.doubt(Math.max(at, doubtedUpTo), (doubtedUpTo = at + text.length));
}

/** Cuts at the placeholders as `alignByCut` does, for a filter that also changes case, accents or the script of digits. */
export function alignByFoldedCut(output: string, markers: readonly Marker[], survival: Survival): boolean {
  if (markers.length === 0) return false;
  const { text, starts, ends } = foldWithOffsets(survival.text);
  const inFolded = new Uint32Array(survival.text.length + 1).fill(text.length);
  for (let at = text.length - 1; at >= 0; at--)
    inFolded.fill(at, ends[at - 1] === ends[at] ? starts[at] : (ends[at - 1] ?? 0), ends[at]);
  const moved = (label: Label): Label => ({
    ...label,
    start: inFolded[label.start] ?? 0,
    end: inFolded[label.end] ?? 0,
  });
  const folded = new Survival(text, survival.values.map(moved), survival.labels.map(moved));
  const pieces = piecesBetween(output, markers).map(fold);
  const echo = (index: number, start: number, end: number, reach: number): void => {
    const marker = output.slice(markers[index]?.start, markers[index]?.end);
    keepEchoes(marker, starts[start] ?? 0, ends[end - 1] ?? 0, survival, ends[reach - 1]);
  };
  if (!alignByCut(pieces, folded, echo)) return false;
  for (const [at, state] of folded.states.entries()) {
    if (state === KEPT) survival.keep(starts[at] ?? 0, ends[at] ?? 0);
    else if (state === DOUBTFUL) survival.doubt(starts[at] ?? 0, ends[at] ?? 0);
  }
  return true;
}

/** What an output has before, between and after its placeholders. */
export function piecesBetween(output: string, markers: readonly Marker[]): string[] {
  return [...markers, undefined].map((marker, index) => output.slice(markers[index - 1]?.end ?? 0, marker?.start));
}
