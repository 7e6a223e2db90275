/** Scripts without spaces, and Korean, whose particles join the word before them. */
const NO_WORD_BREAKS = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{sc=Tibetan}\p{sc=Hangul}ー`;
const WORD = new RegExp(String.raw`\\[nrt]|(?:(?![${NO_WORD_BREAKS}])\p{L}\p{M}*)+|\p{N}+`, "gu");
/** Values are looked up by up to this many of their first characters. */
const LONGEST_OPENING = 4;

/** Marks the offsets that lie between two letters of a word, or between two digits of a number. */
function markWordInteriors(text: string): Uint8Array {
  const inside = new Uint8Array(text.length + 1);
  for (const { 0: word, index } of text.matchAll(WORD)) {
    // The n of a written-out \n may be the value's own, as in a Windows path.
    if (!word.startsWith("\\")) inside.fill(1, index + 1, index + word.length);
  }
  return inside;
}

/**
 * Where each of the values stands in a text. It takes one pass, however many values there are.
 * With `wholeWords`, Ann is not found in Annual.
 */
export function findOccurrences(text: string, values: ReadonlySet<string>, wholeWords: boolean): Map<string, number[]> {
  return compileSearch(values, wholeWords)(text);
}

/** The same, for many texts. */
export function compileSearch(
  values: ReadonlySet<string>,
  wholeWords: boolean,
): (text: string) => Map<string, number[]> {
  let width = LONGEST_OPENING;
  for (const { length } of values) width = Math.min(width, length);
  const openingAt = (text: string, at: number): number => {
    let hash = 0;
    for (let next = at; next < at + width; next++) hash = (hash << 7) ^ text.charCodeAt(next);
    return hash & 0xfffffff;
  };
  const lengths = new Map<number, Set<number>>();
  for (const value of values) {
    const opening = openingAt(value, 0);
    lengths.set(opening, (lengths.get(opening) ?? new Set<number>()).add(value.length));
  }
  return (text) => {
    const inside = wholeWords ? markWordInteriors(text) : undefined;
    const found = new Map<string, number[]>();
    for (let at = 0; at + width <= text.length && lengths.size > 0; at++) {
      const candidates = inside?.[at] ? undefined : lengths.get(openingAt(text, at));
      if (!candidates) continue;
      for (const length of candidates) {
        if (at + length > text.length || inside?.[at + length]) continue;
        const value = text.slice(at, at + length);
        if (!values.has(value)) continue;
        const places = found.get(value);
        if (!places) found.set(value, [at]);
        else if (at >= (places.at(-1) ?? 0) + length) places.push(at);
      }
    }
    return found;
  };
}

/** Files count code points, as Python does. JavaScript's strings count UTF-16 units. */
export interface Offsets {
  toUnits: (codePoints: number) => number;
  toCodePoints: (units: number) => number;
}

const SURROGATE = /[\ud800-\udbff]/;
const PAIR = /[\ud800-\udbff][\udc00-\udfff]/g;
const SAME: Offsets = { toUnits: (offset) => offset, toCodePoints: (offset) => offset };

export function mapOffsets(text: string): Offsets {
  if (!SURROGATE.test(text)) return SAME;
  // Where each character of two units starts, counted both ways.
  const inUnits = Array.from(text.matchAll(PAIR), ({ index }) => index);
  const inCodePoints = inUnits.map((start, before) => start - before);
  return {
    toUnits: (offset) => offset + countBelow(inCodePoints, offset),
    toCodePoints: (offset) => offset - countBelow(inUnits, offset - 1),
  };
}

export function countBelow(sorted: readonly number[], limit: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((sorted[middle] ?? 0) < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

const LONGEST_UNINDEXED = 20_000;
/** Each character shifts a gram's hash by four bits, so its 32 bits tell of the last eight. */
const GRAM = 8;

/** `text.includes` for many questions. A long text is indexed, so that a missing part costs no search of all of it. */
export function compileIncludes(text: string): (part: string) => boolean {
  if (text.length <= LONGEST_UNINDEXED) return (part) => text.includes(part);
  // A Bloom filter of the text's grams, with at least four slots for each.
  const shift = Math.clz32(4 * text.length);
  const isTaken = new Uint8Array(2 ** (32 - shift));
  const everySlot = (some: string, test: (slot: number) => unknown): boolean => {
    for (let at = 0, hash = 0; at < some.length; at++) {
      hash = (hash << 4) ^ (some.charCodeAt(at) * 0x9e37);
      if (at >= GRAM - 1 && !test(Math.imul(hash, 0x9e3779b1) >>> shift)) return false;
    }
    return true;
  };
  everySlot(text, (slot) => (isTaken[slot] = 1));
  const answers = new Map<string, boolean>();
  return (part) => {
    if (!everySlot(part, (slot) => isTaken[slot])) return false;
    const answer = answers.get(part) ?? text.includes(part);
    answers.set(part, answer);
    return answer;
  };
}
