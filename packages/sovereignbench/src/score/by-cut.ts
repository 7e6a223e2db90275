import { keepEchoes, type Marker } from "./markers.js";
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

/** Cuts an output at its placeholders and finds the pieces in the input. False if they are not there, in order. */
export function alignByCut(output: string, markers: readonly Marker[], survival: Survival): boolean {
  const pieces = markers.length > 0 ? placePieces(survival.text, output, markers) : undefined;
  if (!pieces) return false;
  let effort = SEARCH_EFFORT * survival.text.length;
  let doubtedUpTo = 0;
  let edges: Edges | undefined;
  for (const [index, piece] of pieces.entries()) {
    const { text, first, last } = piece;
    const [marker, next] = [markers[index], pieces[index + 1]];
    if (marker && next) keepEchoes(output.slice(marker.start, marker.end), first + text.length, next.first, survival);
    if (first === last) survival.keep(first, first + text.length);
    else if (!LETTER_OR_DIGIT.test(text) || !survival.touchesValue(first, last + text.length)) continue;
    else if ((effort -= last - first) > 0) weighPlaces(piece, survival, (edges ??= edgesOf(survival)));
    else {
      survival.doubt(Math.max(first, doubtedUpTo), last + text.length);
      doubtedUpTo = last + text.length;
    }
  }
  return true;
}

/** Each placeholder stands for at least one character. */
function placePieces(input: string, output: string, markers: readonly Marker[]): Piece[] | undefined {
  const pieces: Piece[] = [];
  for (let index = 0, from = 0; index <= markers.length; index++) {
    const text = output.slice(markers[index - 1]?.end ?? 0, markers[index]?.start);
    const first = index === 0 ? 0 : index === markers.length ? input.length - text.length : input.indexOf(text, from);
    if (first < from || !input.startsWith(text, first)) return undefined;
    pieces.push({ text, first, last: first });
    from = first + text.length + 1;
  }
  for (let index = markers.length - 1; index > 0; index--) {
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
    else if (edges.ends.has(at) && edges.starts.has(at + text.length)) return;
    else outside = true;
  }
  if (!outside) return survival.keep(first, first + text.length);
  let doubtedUpTo = 0;
  for (const at of inValues) survival.doubt(Math.max(at, doubtedUpTo), (doubtedUpTo = at + text.length));
}
