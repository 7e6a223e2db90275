import type { Label } from "../../test-set/request.js";
import { fold, foldWithOffsets, isLetterOrDigit, LETTER_OR_DIGIT, undoEscapes } from "../../test-set/text.js";
import { mergeSpans, type Range } from "../observation.js";
import { alignByDiff } from "./diff.js";
import { isMask, MASK_SIGNS } from "./labels.js";
import type { Marker, MarkerFinder } from "./markers.js";
import { Survival } from "./survival.js";

/**
 * Marks what an output keeps of its input, and notes all that the filter wrote in place of the rest.
 * The exact methods come first. The last one always gives an answer.
 */
export function align(output: string, finder: MarkerFinder, survival: Survival): void {
  const markers = tryExactAlignment(output, finder, survival);
  if (!markers) return;
  const { text } = survival;
  const plain = undoEscapes(text) === text ? undoEscapes(output) : output;
  alignByDiff(plain, plain === output ? markers : finder.find(plain, text), survival);
}

/** `undefined` if an exact method has aligned the output. Otherwise its placeholders, for the last method. */
function tryExactAlignment(output: string, finder: MarkerFinder, survival: Survival): Marker[] | undefined {
  const { text } = survival;
  if (output === text) survival.keep(0, text.length);
  if (output === text || alignByMask(output, survival)) return undefined;
  const markers = finder.find(output, text);
  if (markers.length === 0) return markers;
  const pieces = [...markers, undefined].map((marker, index) =>
    output.slice(markers[index - 1]?.end ?? 0, marker?.start),
  );
  const tokens = markers.map(({ start, end }) => output.slice(start, end));
  return alignByCut(pieces, tokens, survival) || alignByFoldedCut(pieces, tokens, survival) ? undefined : markers;
}

/**
 * Aligns an output by the ranges that the filter says it replaced. False unless the output bears them out: all the
 * text between the ranges must be there, in order.
 */
export function alignBySpans(
  output: string,
  spans: readonly Range[],
  finder: MarkerFinder,
  survival: Survival,
): boolean {
  const { text } = survival;
  const ranges = mergeSpans(spans, text);
  const substitutes = findSubstitutes(output, text, ranges);
  if (!substitutes) return false;
  let at = 0;
  for (const [index, [start, end]] of ranges.entries()) {
    survival.keep(at, start);
    alignSubstitute(substitutes[index] ?? "", [start, end], finder, survival);
    at = end;
  }
  survival.keep(at, text.length);
  return true;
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
function alignSubstitute(written: string, [start, end]: Range, finder: MarkerFinder, survival: Survival): void {
  const original = survival.text.slice(start, end);
  if (written !== original && !LETTER_OR_DIGIT.test(written) && isMask(written, original)) return;
  const whole = [{ class: "", start: 0, end: original.length }];
  const part = new Survival(original, whole, whole);
  const markers = tryExactAlignment(written, finder, part);
  if (markers) {
    alignByDiff(written, markers, part);
    // Two invented values share a sign or a digit by chance, so new text is judged as a whole.
    if (part.replacements.some(({ kind }) => kind !== "token")) {
      survival.replacements.push({ written, start, end, reach: end, kind: "text" });
      return;
    }
  }
  copyResults(part, survival, (at) => start + at);
}

/** Moves what was found in another spelling of the request, or in a part of it, to its place in the request. */
function copyResults(from: Survival, to: Survival, toStart: (at: number) => number, toEnd = toStart): void {
  for (const [at, state] of from.states.entries()) if (state > 0) to.raise(state, toStart(at), toEnd(at + 1));
  for (const { start, end, reach, ...rest } of from.replacements) {
    to.replacements.push({ ...rest, start: toStart(start), end: toEnd(end), reach: toEnd(reach) });
  }
  to.isProvisional ||= from.isProvisional;
}

const USUAL_MASKS = `${MASK_SIGNS}x09 `;
/** Any other character passes for a mask once it has replaced this many different ones. */
const FEWEST_REPLACED = 3;

/** Aligns an output that differs from its input only by one mask for letters and one for digits. False if it does not. */
function alignByMask(output: string, survival: Survival): boolean {
  const { text } = survival;
  if (output.length !== text.length) return false;
  const masks: Partial<Record<"letter" | "digit" | "sign", string>> = {};
  const replaced = new Map<string, Set<string>>();
  for (let at = 0; at < text.length; at++) {
    if (output.charCodeAt(at) === text.charCodeAt(at)) continue;
    const [mask, original] = [output.charAt(at).toLowerCase(), text.charAt(at)];
    const kind = /\p{N}/u.test(original) ? "digit" : /[\p{L}\p{M}\ud800-\udfff]/u.test(original) ? "letter" : "sign";
    // A 9 for a ９ is the digit itself.
    if ((masks[kind] ??= mask) !== mask || (fold(mask) === fold(original) && mask !== "x")) return false;
    replaced.set(mask, (replaced.get(mask) ?? new Set<string>()).add(original));
  }
  for (const [mask, { size }] of replaced) if (!USUAL_MASKS.includes(mask) && size < FEWEST_REPLACED) return false;
  // The X of Xavier is no survivor in Xxxxxx: a stretch of masks is gone as a whole if any of it changed.
  const hasLetterMask = [...replaced.keys()].some((mask) => !MASK_SIGNS.includes(mask));
  const isMasked = (at: number): boolean =>
    !isLetterOrDigit(output, at) || (hasLetterMask && replaced.has(output.charAt(at).toLowerCase()));
  for (let start = 0, end = 0; start < text.length; start = end) {
    const isRun = isMasked(start);
    while (end < text.length && isMasked(end) === isRun) end++;
    if (!isRun || output.slice(start, end) === text.slice(start, end)) survival.keep(start, end);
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
/** Beyond this, the next placeholder answers for the text. */
const FARTHEST_REACH = 200;

/** Finds in the input the texts between an output's placeholders. False if they are not there, in order. */
function alignByCut(texts: readonly string[], tokens: readonly string[], survival: Survival): boolean {
  const pieces = placePieces(survival.text, texts);
  if (!pieces) return false;
  let effort = SEARCH_EFFORT * survival.text.length;
  let undecidedUpTo = 0;
  let edges: Edges | undefined;
  for (const [index, piece] of pieces.entries()) {
    const { text, first, last } = piece;
    const next = pieces[index + 1];
    if (next) {
      const [written = "", reach] = [tokens[index], Math.min(next.last, next.first + FARTHEST_REACH)];
      survival.replacements.push({ written, start: first + text.length, end: next.first, reach, kind: "token" });
    }
    if (first === last || !survival.touchesValue(first, last + text.length)) survival.keep(first, first + text.length);
    else if (!LETTER_OR_DIGIT.test(text)) continue;
    else if ((effort -= last - first) > 0) weighPlaces(piece, survival, (edges ??= findEdges(survival)));
    else {
      survival.leaveUndecided(Math.max(first, undecidedUpTo), last + text.length);
      undecidedUpTo = last + text.length;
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
  let undecidedUpTo = 0;
  for (const at of inValues) survival.leaveUndecided(Math.max(at, undecidedUpTo), (undecidedUpTo = at + text.length));
}

/** Cuts at the placeholders as `alignByCut` does, for a filter that also changes case, accents or the script of digits. */
function alignByFoldedCut(pieces: readonly string[], tokens: readonly string[], survival: Survival): boolean {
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
  if (!alignByCut(pieces.map(fold), tokens, folded)) return false;
  const toEnd = (at: number): number => ends[at - 1] ?? 0;
  copyResults(folded, survival, (at) => starts[at] ?? 0, toEnd);
  return true;
}
