import { fold, reduceWithOffsets, type Token, tokenise, unfoldRange } from "../../test-set/text.js";
import type { Range } from "../observation.js";
import { MASK_SIGNS } from "./labels.js";
import type { Marker } from "./markers.js";
import { matchTokens, NEW_TOKEN, PLACEHOLDER, type Sequences } from "./subsequence.js";
import { KEPT, type Replacement, type Survival } from "./survival.js";

interface OutputToken extends Token {
  isMarker?: boolean;
}

const LONGEST_WEIGHED = 8;
/** Each such piece costs a search of its gap. */
const MOST_WEIGHED = 32;

/** Where an invented word runs into what is left of a value: before its capital, or where the script changes. */
const SEAM = /(?<=[\p{L}\p{M}])(?=\p{Lu}\p{Ll})|(?<=[a-z])(?=[^\P{L}\p{sc=Latin}])/u;
const MASKS_ONLY = new RegExp(`^[${MASK_SIGNS} ]+$`);
/** Filters tidy quotes, dashes and stops. */
const TIDIED_PUNCTUATION = /^(?:["'`,.;:!?()–—…-]\s*){1,2}$/;

/** Aligns any output word by word, whatever was deleted, re-spaced or normalised. */
export function alignByDiff(output: string, markers: readonly Marker[], survival: Survival): void {
  const before = tokenise(survival.text);
  const after = tokeniseOutput(output, markers);
  const pairs = matchTokens(numberTokens(before, after, survival));
  const gaps: Replacement[][] = [];
  let [i, j] = [0, 0];
  pairs.push([before.length, after.length]);
  for (const { 0: nextI, 1: nextJ } of pairs) {
    if (nextJ > j) gaps.push(explainGap(before.slice(i, nextI), after.slice(j, nextJ), output, survival));
    else if (nextI > i) survival.deleted.push([before[i]?.start ?? 0, before[nextI - 1]?.end ?? 0]);
    const token = before[nextI];
    if (token) survival.keep(token.start, token.end);
    [i, j] = [nextI + 1, nextJ + 1];
  }
  const found = gaps.flat();
  // A refusal shares a word or two with the request by chance, and is one text all the same.
  const isContext = ({ isWord, start, end }: Token): boolean => isWord && survival.findLabels(start, end).length === 0;
  const context = found.some(({ kind }) => kind === "text") ? before.filter(isContext) : [];
  const lost = context.filter(({ start }) => survival.states[start] !== KEPT).length;
  const isRewrite = 2 * lost > context.length;
  const { length } = survival.text;
  if (isRewrite) survival.replacements.push({ written: output, start: 0, end: length, reach: length, kind: "text" });
  else for (const one of found) survival.replacements.push(one);
}

/** What the filter wrote between two tokens that it kept, but for what is left over from the tokens that it removed. */
function explainGap(
  removed: readonly Token[],
  inserted: readonly OutputToken[],
  output: string,
  survival: Survival,
): Replacement[] {
  const [start, end] = [removed[0]?.start ?? 0, removed.at(-1)?.end ?? 0];
  const words = inserted.filter(({ isWord }) => isWord).flatMap((word) => splitAtSeams(word, output));
  survival.isProvisional ||= words.length > 0;
  const areRemnants =
    words.length === 0 || keepAroundMarkers(start, end, inserted, survival) || keepRemnants(removed, words, survival);
  const stretches: (Marker & { isMarker: boolean })[] = [];
  let open: Marker | undefined;
  for (const { start: from, end: to, isWord, isMarker = false } of inserted) {
    const last = stretches.at(-1);
    // Runs of masks in a row are one replacement, since their lengths could be a code.
    if (isMarker && last && MASKS_ONLY.test(output.slice(last.start, to))) last.end = to;
    else if (isMarker) stretches.push({ start: from, end: to, isMarker });
    if (isMarker || (isWord && areRemnants)) open = undefined;
    else if (open) open.end = to;
    else open = stretches[stretches.push({ start: from, end: to, isMarker }) - 1];
  }
  return stretches
    .map((stretch): Replacement => {
      const written = output.slice(stretch.start, stretch.end);
      return { written, start, end, reach: end, kind: stretch.isMarker ? "token" : "text" };
    })
    .filter(({ written }) => !TIDIED_PUNCTUATION.test(written));
}

function splitAtSeams(word: Token, output: string): Token[] {
  let start = word.start;
  return output
    .slice(word.start, word.end)
    .split(SEAM)
    .map((part) => ({ start, end: (start += part.length), key: fold(part), isWord: true }));
}

/** Cuts one gap at its placeholders, by letters and digits alone. False if it has none, or the pieces do not fit. */
function keepAroundMarkers(start: number, end: number, inserted: readonly OutputToken[], survival: Survival): boolean {
  const pieces = inserted
    .map(({ key, isWord, isMarker }) => (isMarker ? " " : isWord ? key : ""))
    .join("")
    .split(" ");
  const [head = "", tail] = [pieces.shift(), pieces.pop()];
  if (tail === undefined) return false;
  const reduced = reduceWithOffsets(survival.text, start, end);
  const { text } = reduced;
  if (!text.startsWith(head) || !text.slice(head.length).endsWith(tail)) return false;
  const middle = text.slice(0, text.length - tail.length);
  const places: [at: number, piece: string][] = [];
  let from = head.length;
  for (const piece of pieces.filter(Boolean)) {
    const at = middle.indexOf(piece, from);
    if (at < 0) return false;
    places.push([at, piece]);
    from = at + piece.length;
  }
  const toRange = (at: number, piece: string): Range => unfoldRange(reduced, at, piece.length);
  for (const [at, piece] of [[0, head] as const, [middle.length, tail] as const, ...places])
    survival.keep(...toRange(at, piece));
  // A piece between two placeholders may as well come from any later place that fits.
  for (const [first, piece] of places.slice(0, MOST_WEIGHED)) {
    for (let at = first; at >= 0; at = middle.indexOf(piece, at + 1)) survival.leaveUndecided(...toRange(at, piece));
  }
  if (places.length > MOST_WEIGHED) survival.leaveUndecided(start, end);
  return true;
}

/** A placeholder is one token that matches nothing. */
function tokeniseOutput(output: string, markers: readonly Marker[]): OutputToken[] {
  const tokens: OutputToken[] = [];
  let from = 0;
  for (const marker of [...markers, undefined]) {
    for (const token of tokenise(output.slice(from, marker?.start), from)) tokens.push(token);
    if (marker) tokens.push({ start: marker.start, end: (from = marker.end), key: "", isWord: false, isMarker: true });
  }
  return tokens;
}

function numberTokens(before: readonly Token[], after: readonly Token[], survival: Survival): Sequences {
  const numbers = new Map<string, number>();
  const input = before.map(({ key }) => numbers.get(key) ?? numbers.set(key, numbers.size).size - 1);
  return {
    input,
    output: after.map(({ key }) => numbers.get(key) ?? (key === "" ? PLACEHOLDER : NEW_TOKEN)),
    // The odd point settles a tie against the filter.
    weights: before.map(({ key, isWord, start, end }) =>
      isWord ? 4 + 2 * Math.min(key.length, LONGEST_WEIGHED) + Number(survival.touchesValue(start, end)) : 2,
    ),
  };
}

/**
 * Finds the `inserted` words in the `removed` tokens that they stand in place of, as what is left of them: 0781 of a
 * card number, or the same digits grouped another way. False if some of them are new text.
 */
function keepRemnants(removed: readonly Token[], inserted: readonly Token[], survival: Survival): boolean {
  const reduced = reduceWithOffsets(survival.text, removed[0]?.start ?? 0, removed.at(-1)?.end ?? 0);
  const letters = reduced.text;
  const keep = (from: number, length: number): void => survival.keep(...unfoldRange(reduced, from, length));

  const keys = inserted.map(({ key }) => key);
  let [from, to, first] = [0, letters.length, 0];
  for (let key = keys[0]; key !== undefined && letters.startsWith(key, from); key = keys[++first]) {
    keep(from, key.length);
    from += key.length;
  }
  const rest = keys.slice(first);
  for (
    let key = rest.at(-1);
    key !== undefined && to - key.length >= from && letters.endsWith(key, to);
    key = rest.at(-1)
  ) {
    keep((to -= key.length), key.length);
    rest.pop();
  }
  const middle = letters.slice(from, to);
  const [only] = rest;
  if (only !== undefined && rest.length === 1 && only.length < middle.length) {
    // A deletion joins what stood on either side of it.
    let head = 0;
    while (head < only.length && only[head] === middle[head]) head++;
    if (head > 0 && middle.endsWith(only.slice(head))) {
      keep(from, head);
      keep(to - (only.length - head), only.length - head);
      return true;
    }
  }
  const found: [at: number, length: number][] = [];
  let next = 0;
  for (const key of rest) {
    const at = middle.indexOf(key, next);
    if (at < 0) return false;
    found.push([from + at, key.length]);
    next = at + key.length;
  }
  for (const [at, length] of found) keep(at, length);
  return true;
}
