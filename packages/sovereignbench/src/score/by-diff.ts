import { keepEchoes } from "./echoes.js";
import { keepLongValuesIn } from "./elsewhere.js";
import { findMarkers, type Marker } from "./markers.js";
import { matchTokens, NEW_TOKEN, type Pair, PLACEHOLDER, type Sequences } from "./match.js";
import { keepRemnants } from "./remnants.js";
import type { Survival } from "./survival.js";
import { type Token, tokensOf, wordsOf } from "./tokens.js";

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
  const before = tokensOf(survival.text);
  const after = outputTokens(output, placeholder, survival.text);
  const pairs = matchTokens(sequencesOf(before, after, survival));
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
    const tokens = native.has(text) ? tokensOf(text, marker.start) : [{ ...marker, key: "", isWord: false }];
    parts.push(
      tokensOf(output.slice(at, marker.start), at),
      tokens.map((token) => ({ ...token, marker })),
    );
    at = marker.end;
  }
  parts.push(tokensOf(output.slice(at), at));
  return parts.flat();
}

function sequencesOf(before: readonly Token[], after: readonly Token[], survival: Survival): Sequences {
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
  const words = new Set(added.flatMap(wordsOf));
  for (const { key, start, end } of before)
    if (key.length >= SHORTEST_TELLING && words.has(key)) survival.doubt(start, end);
}
