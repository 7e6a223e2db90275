import type { Survival } from "./survival.js";
import { LETTER_OR_DIGIT } from "./text.js";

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
    else if ((effort -= last - first) > 0) weighPlaces(piece, survival, (edges ??= edgesOf(survival)));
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

function edgesOf({ labels }: Survival): Edges {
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
