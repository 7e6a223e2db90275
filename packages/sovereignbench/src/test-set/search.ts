// Finds values in a text, in time that stays linear however many there are.
/** Scripts without spaces, and Korean, whose particles join the word before them. */
const NO_WORD_BREAKS = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{sc=Tibetan}\p{sc=Hangul}ー`;
/** The n of a written-out \n is no letter of the word after it, though it may be a value's own, as in a Windows path. */
const LETTER = String.raw`(?![${NO_WORD_BREAKS}])(?!(?<=\\)[nrt])\p{L}`;
const INSIDE_WORD = new RegExp(String.raw`(?<=${LETTER}\p{M}{0,30})(?=${LETTER}|\p{M})|(?<=\p{N})(?=\p{N})`, "uy");
/** Up to this many values are quickest to look for one by one. */
const FEW_VALUES = 16;
/** More are looked up by their first characters, and so is a part of a long text. */
const GRAM = 4;

/** Whether an offset lies between two letters of a word, or between two digits of a number. */
function isInsideWord(text: string, at: number): boolean {
  INSIDE_WORD.lastIndex = at;
  return INSIDE_WORD.test(text);
}

/**
 * Where each of the values stands in a text. The time does not grow with the number of values.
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
  const scan = values.size > FEW_VALUES ? compileScan(values) : undefined;
  return (text) => {
    const found = new Map<string, number[]>();
    const add = (value: string, at: number): void => {
      if (wholeWords && (isInsideWord(text, at) || isInsideWord(text, at + value.length))) return;
      const places = found.get(value);
      if (!places) found.set(value, [at]);
      else if (at >= (places.at(-1) ?? 0) + value.length) places.push(at);
    };
    scan?.(text, add);
    for (const value of scan ? [] : values) {
      for (let at = text.indexOf(value); at >= 0 && at < text.length; at = text.indexOf(value, at + 1)) add(value, at);
    }
    return found;
  };
}

/** One pass over a text, which meets each occurrence of each value. */
function compileScan(values: ReadonlySet<string>): (text: string, visit: (value: string, at: number) => void) => void {
  let width = GRAM;
  for (const { length } of values) width = Math.min(width, length);
  const lengths = new Map<number, Set<number>>();
  for (const value of values) {
    const opening = hashGram(value, 0, width);
    lengths.set(opening, (lengths.get(opening) ?? new Set<number>()).add(value.length));
  }
  return (text, visit) => {
    for (let at = 0; at + width <= text.length; at++) {
      lengths.get(hashGram(text, at, width))?.forEach((length) => {
        const value = text.slice(at, at + length);
        if (value.length === length && values.has(value)) visit(value, at);
      });
    }
  };
}

const LONGEST_UNINDEXED = 20_000;

/** In 30 bits, of which the highest are mixed best. */
function hashGram(text: string, at: number, length = GRAM): number {
  let hash = 0;
  for (let next = at; next < at + length; next++) hash = Math.imul(hash ^ text.charCodeAt(next), 0x9e3779b1);
  return hash >>> 2;
}

/** `text.includes` for many questions. A long text is indexed, so that a part is sought only where its rarest gram is. */
export function compileIncludes(text: string): (part: string) => boolean {
  if (text.length <= LONGEST_UNINDEXED) return (part) => text.includes(part);
  const shift = Math.clz32(text.length);
  const toSlot = (some: string, at: number): number => hashGram(some, at) >>> shift;
  const slots = 2 ** (30 - shift);
  // For each slot, how many grams it has and where the last is. For each place, the one before it in its slot.
  const [counts, lasts, earlier] = [new Int32Array(slots), new Int32Array(slots).fill(-1), new Int32Array(text.length)];
  for (let at = 0; at + GRAM <= text.length; at++) {
    const slot = toSlot(text, at);
    counts[slot] = (counts[slot] ?? 0) + 1;
    earlier[at] = lasts[slot] ?? -1;
    lasts[slot] = at;
  }
  const search = (part: string): boolean => {
    let [rarest, fewest] = [0, Infinity];
    for (let at = 0; at + GRAM <= part.length; at++) {
      const count = counts[toSlot(part, at)] ?? 0;
      if (count < fewest) [rarest, fewest] = [at, count];
    }
    for (let at = lasts[toSlot(part, rarest)] ?? -1; at >= rarest; at = earlier[at] ?? -1)
      if (text.startsWith(part, at - rarest)) return true;
    return false;
  };
  const answers = new Map<string, boolean>();
  return (part) => {
    const answer = answers.get(part) ?? (part.length < GRAM ? text.includes(part) : search(part));
    answers.set(part, answer);
    return answer;
  };
}
