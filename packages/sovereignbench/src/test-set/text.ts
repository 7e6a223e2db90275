// Letters, words and tokens of a text, compared without what re-formatting changes.
import { watchHeap } from "@crossfoot/core";

/** About what is kept for each token or character of a text. One long request can fill the heap with them. */
export const TOKEN_BYTES = 32;

export const LETTER_OR_DIGIT = /[\p{L}\p{N}]/u;

const ASCII = /^[ -~]*$/;
const ESCAPE = /\\u([\da-f]{4})|\\([nrt"\\/])|((?:%[\da-f]{2})+)|&#(x?)([\da-f]{1,6});|&(amp|lt|gt|quot|apos);/gi;
const NAMED: Readonly<Record<string, string>> = {
  n: "\n",
  r: "\r",
  t: "\t",
  amp: "&",
  lt: "<",
  gt: ">",
  quot: '"',
  apos: "'",
};

/** Scripts without spaces are folded character by character, and have only some thousands. */
const foldedCharacters = new Map<string, string>();

/** Text without what re-formatting changes: case, accents, compatibility forms and the script of digits. */
export function fold(text: string): string {
  if (ASCII.test(text)) return text.toLowerCase();
  const known = foldedCharacters.get(text);
  if (known !== undefined) return known;
  const bare = text.normalize("NFKD").toUpperCase().toLowerCase().replace(/\p{M}/gu, "").replaceAll("ς", "σ");
  // With the accents gone, composing joins only the letters of Korean syllables.
  const folded = bare.normalize("NFC").replace(/[^\P{Nd}\d]/gu, toAsciiDigit);
  if (text.length === 1) foldedCharacters.set(text, folded);
  return folded;
}

/** Unicode keeps each script's digits together, from zero up. */
function toAsciiDigit(digit: string): string {
  const code = digit.codePointAt(0) ?? 0;
  let zero = code;
  while (/\p{Nd}/u.test(String.fromCodePoint(zero - 1))) zero--;
  return String((code - zero) % 10);
}

/** The folded letters and digits of a text. */
export function reduceToLetters(text: string): string {
  return fold(text).replace(/[^\p{L}\p{N}]+/gu, "");
}

/** By UTF-16 unit, as far as it has been asked: 1 for a letter or a digit, and 2 for anything else. */
const unitKinds = new Uint8Array(0x10000);

/** Whether the UTF-16 unit at `at` belongs to a letter or a digit, of any script. */
export function isLetterOrDigit(text: string, at: number): boolean {
  if (at >= text.length) return false;
  const unit = text.charCodeAt(at);
  if (unit < 0xd800 || unit > 0xdfff) return (unitKinds[unit] ||= LETTER_OR_DIGIT.test(text.charAt(at)) ? 1 : 2) === 1;
  return LETTER_OR_DIGIT.test(String.fromCodePoint(text.codePointAt(unit >= 0xdc00 ? at - 1 : at) ?? 0));
}

/** Undoes one layer of JSON, URL and HTML escapes. */
export function undoEscapes(text: string): string {
  type Group = string | undefined;
  return text.replace(ESCAPE, (all, unit: Group, letter: Group, bytes: Group, hex: Group, code: Group, name: Group) => {
    try {
      if (bytes !== undefined) return decodeURIComponent(bytes);
      const digits = unit ?? code;
      if (digits !== undefined) return String.fromCodePoint(parseInt(digits, unit !== undefined || hex ? 16 : 10));
      return NAMED[letter ?? name ?? ""] ?? letter ?? all;
    } catch {
      return all;
    }
  });
}

export function escapeForPattern(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
}

/** A run of letters, a run of digits, or one other character. Spaces are no tokens. */
export interface Token {
  start: number;
  end: number;
  /** Its folded text. */
  key: string;
  isWord: boolean;
}

/** Scripts that are written without spaces go character by character. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}`;
export const UNSPACED_LETTER = new RegExp(`[${UNSPACED}]`, "u");

/** Its groups are a word in ASCII, which is the quickest to find and to fold, and any other word. */
const TOKEN = new RegExp(
  String.raw`([a-zA-Z]+(?![\p{L}\p{M}])|\d+(?!\p{N}))|([${UNSPACED}]\p{M}*|\p{sc=Hangul}+|(?:(?![${UNSPACED}\p{sc=Hangul}])\p{L}\p{M}*)+|\p{N}+)|\S`,
  "gu",
);

/** The tokens of `text`, with offsets moved by `shift`. */
export function tokenise(text: string, shift = 0): Token[] {
  const tokens: Token[] = [];
  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(text); match; match = TOKEN.exec(text)) {
    const key = match[1]?.toLowerCase() ?? fold(match[0]);
    const isWord = (match[1] ?? match[2]) !== undefined;
    watchHeap(TOKEN_BYTES);
    tokens.push({ start: shift + match.index, end: shift + TOKEN.lastIndex, key, isWord });
  }
  return tokens;
}

export function splitWords(text: string): string[] {
  if (ASCII.test(text)) return text.toLowerCase().match(/[a-z]+|\d+/g) ?? [];
  return tokenise(text)
    .filter(({ isWord }) => isWord)
    .map(({ key }) => key);
}

/** A character with its accents, or a Korean syllable however it is composed. */
const CLUSTER = /[\u1100-\u115f][\u1160-\u11ff]*|[^][\p{M}\u11a8-\u11ff\uff9e\uff9f]*/gu;

/** A folded text that knows where each of its characters came from, since folding changes lengths. */
export interface Folded {
  text: string;
  starts: number[];
  ends: number[];
}

/** Folds `source` from `start` to `end`. `drop` matches what to leave out of the result. */
export function foldWithOffsets(source: string, start = 0, end = source.length, drop?: RegExp): Folded {
  const folded: Folded = { text: "", starts: [], ends: [] };
  const known = new Map<string, string>();
  for (const { 0: cluster, index } of source.slice(start, end).matchAll(CLUSTER)) {
    let key = known.get(cluster);
    if (key === undefined) known.set(cluster, (key = drop ? fold(cluster).replace(drop, "") : fold(cluster)));
    watchHeap(TOKEN_BYTES);
    folded.text += key;
    for (let unit = 0; unit < key.length; unit++) {
      folded.starts.push(start + index);
      folded.ends.push(start + index + cluster.length);
    }
  }
  return folded;
}

/** The same for only the letters and digits. */
export function reduceWithOffsets(source: string, start: number, end: number): Folded {
  return foldWithOffsets(source, start, end, /[^\p{L}\p{N}]/gu);
}

/** Where a stretch of a folded text stands in its source. */
export function unfoldRange({ starts, ends }: Folded, from: number, length: number): [start: number, end: number] {
  return length > 0 ? [starts[from] ?? 0, ends[from + length - 1] ?? 0] : [0, 0];
}
