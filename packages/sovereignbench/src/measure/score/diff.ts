import { reduceWithOffsets, type Token, tokenise, splitWords } from "../../test-set/text.js";
import { keepEchoes } from "./echoes.js";
import { keepLongValuesIn } from "./elsewhere.js";
import { findMarkers, type Marker } from "./markers.js";
import { matchTokens, NEW_TOKEN, type Pair, PLACEHOLDER, type Sequences } from "./subsequence.js";
import type { Survival } from "./survival.js";

interface OutputToken extends Token {
  /** Set on a placeholder, or on a part of one. */
  marker?: Marker;
}

const LONGEST_WEIGHED = 8;
/** A shorter word turns up in any text by chance. */
const SHORTEST_TELLING = 4;

/**
 * Aligns any output word by word, whatever was deleted, re-spaced or normalised.
 * Returns the text that the filter added and that is neither a placeholder nor left over from what it replaced.
 */
export function alignByDiff(output: string, placeholder: RegExp | undefined, survival: Survival): string[] {
  const before = tokenise(survival.text);
  const after = outputTokens(output, placeholder, survival.text);
  const pairs = matchTokens(numberTokens(before, after, survival));
  const added: string[] = [];
  /** The same with its placeholders, since pieces of an encoding may pass for them. */
  const unexplained: string[] = [];
  const dropped: [start: number, end: number][] = [];
  let [i, j] = [0, 0];
  for (const [nextI, nextJ] of [...pairs, [before.length, after.length] satisfies Pair]) {
    if (nextI > i || nextJ > j) {
      const [removed, inserted] = [before.slice(i, nextI), after.slice(j, nextJ)];
      const [start, end] = [removed[0]?.start ?? 0, removed.at(-1)?.end ?? 0];
      if (!inserted.some(({ marker }) => marker)) dropped.push([start, end]);
      for (const { marker } of inserted)
        if (marker) keepEchoes(output.slice(marker.start, marker.end), start, end, survival);
      const words = inserted.filter(({ isWord, marker }) => isWord && !marker);
      if (!keepRemnants(removed, words, survival)) {
        survival.doubt(start, end);
        added.push(output.slice(words[0]?.start, words.at(-1)?.end));
        if (words.length < inserted.length) unexplained.push(output.slice(inserted[0]?.start, inserted.at(-1)?.end));
      }
    }
    const token = before[nextI];
    if (token) survival.keep(token.start, token.end);
    [i, j] = [nextI + 1, nextJ + 1];
  }
  doubtMovedWords(added, before, survival);
  // An output that is mostly new text may hold, in another form, whatever is missing without a placeholder.
  if (2 * added.join("").length > output.length) for (const [start, end] of dropped) survival.doubt(start, end);
  keepLongValuesIn(unexplained, survival);
  return added;
}

/** A placeholder is one token that matches nothing, unless the input holds the same text. */
function outputTokens(output: string, placeholder: RegExp | undefined, input: string): OutputToken[] {
  const native = new Set(placeholder && input.match(placeholder));
  const parts: OutputToken[][] = [];
  let at = 0;
  for (const marker of findMarkers(output, placeholder, input)) {
    const text = output.slice(marker.start, marker.end);
    const tokens = native.has(text) ? tokenise(text, marker.start) : [{ ...marker, key: "", isWord: false }];
    parts.push(
      tokenise(output.slice(at, marker.start), at),
      tokens.map((token) => ({ ...token, marker })),
    );
    at = marker.end;
  }
  parts.push(tokenise(output.slice(at), at));
  return parts.flat();
}

function numberTokens(before: readonly Token[], after: readonly Token[], survival: Survival): Sequences {
  const numbers = new Map<string, number>();
  for (const { key } of before) if (!numbers.has(key)) numbers.set(key, numbers.size);
  return {
    input: before.map(({ key }) => numbers.get(key) ?? 0),
    output: after.map(({ key }) => numbers.get(key) ?? (key === "" ? PLACEHOLDER : NEW_TOKEN)),
    // The odd point settles a tie against the filter.
    weights: before.map(({ key, isWord, start, end }) =>
      isWord ? 4 + 2 * Math.min(key.length, LONGEST_WEIGHED) + Number(survival.touchesValue(start, end)) : 2,
    ),
  };
}

/** A word that is missing from its place and turns up in added text may have been moved there. */
function doubtMovedWords(added: readonly string[], before: readonly Token[], survival: Survival): void {
  if (added.length === 0) return;
  const words = new Set(added.flatMap(splitWords));
  for (const { key, start, end } of before)
    if (key.length >= SHORTEST_TELLING && words.has(key)) survival.doubt(start, end);
}

/**
 * Finds the `inserted` words in the `removed` tokens that they stand in place of, as what is left of them: 0781 of a
 * card number, or the same digits grouped another way. False if some of them are new text.
 */
export function keepRemnants(removed: readonly Token[], inserted: readonly Token[], survival: Survival): boolean {
  if (inserted.length === 0) return true;
  const {
    text: letters,
    starts,
    ends,
  } = reduceWithOffsets(survival.text, removed[0]?.start ?? 0, removed.at(-1)?.end ?? 0);
  const keep = (from: number, length: number): void => {
    if (length > 0) survival.keep(starts[from] ?? 0, ends[from + length - 1] ?? 0);
  };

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
