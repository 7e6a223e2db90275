// What a token or a substitute plainly shows of a value. A declaration does not excuse that.
import { watchHeap } from "@crossfoot/core";
import { addUp } from "@crossfoot/core/figures";
import { binomialCdf } from "../../check/figures.js";
import { compileIncludes } from "../../test-set/search.js";
import {
  fold,
  type Folded,
  foldWithOffsets,
  LETTER_OR_DIGIT,
  reduceToLetters,
  reduceWithOffsets,
  splitWords,
  TOKEN_BYTES,
  tokenise,
  unfoldRange,
  UNSPACED_LETTER,
} from "../../test-set/text.js";
import { decodeHex, decodeToken, rearrange, rotate13 } from "./encodings.js";
import type { KindWords } from "./labels.js";
import { isOpaque } from "./markers.js";
import type { Replacement, Survival, Unexplained } from "./survival.js";

/** Any two addresses may share these. */
const COMMON_IN_ADDRESSES = /\.(?:com|org|net|edu|gov)\b|\bhttps?:|\bwww\./gi;
/** Invented addresses have one of these, and so have those of many test sets. Each is read as one word. */
const EXAMPLE_DOMAIN = /\bexample\.(com|net|org)\b/gi;
const RUN = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|(?![A-Za-z]+_)[\w+/-]{20,}|[A-Za-z\d]{8,}/g;
const HEX_ONLY = /^[\da-f-]+$/i;
/** A run of hex with a digit in it, and the letters before or after it. */
const BESIDE_HEX = /(?<![a-z\d])(?:([a-z]{3,30})\d[\da-f]{4,}|[\da-f]{4,}\d([a-z]{3,30}))(?![a-z\d])/g;
const SHORTEST_BESIDE_HEX = 3;
/** How many letters and digits in a row are no coincidence. Two real names often share five. */
const TELLING_RUN = { complete: 4, decoded: 5, plain: 9 };
/** Inside a longer token, fewer digits say nothing. */
const SHORTEST_GLUED = 4;
/** It keeps the search linear on a long rewritten text. */
const MOST_GLUED_WORDS = 64;
const MOST_DIGIT_MATCHES = 3;
/** The chance of a false finding in a class: this over the number of its tokens, but no less than the floor. */
const LEVEL = { single: 1e-3, floor: 1e-5 };

/** Digits that a token has in common with the value in whose place it stands. */
interface DigitMatch {
  digits: string;
  /** That a random token would have as many. */
  chance: number;
  /** Among the value's digits. */
  at: number;
}

/** What the tokens of one request say, in folded letters and digits. */
interface Shown {
  words: Set<string>;
  /** Texts that count only if one is all of a value. */
  wholes: Set<string>;
  plain: string[];
  decoded: string[];
  /** Decoded from a whole token, which random characters seldom allow. */
  complete: string[];
}

/** A request is traced twice if its tokens share anything with a value: once to learn what is chance, and once to judge. */
export class TokenLeaks {
  /** For each word, how often it was written for another text though the request lacks it, and the first such text. */
  private readonly foreignWords = new Map<string, { first: string; count: number }>();
  /** By class, and by whether a match is its token's least likely one or a later one. */
  private readonly tallies = new Map<string, { tokens: number; matches: DigitMatch[] }>();
  /** For each tally, the highest chance at which shared digits count. Set by `endLearning`. */
  private limits: Map<string, number> | undefined;

  constructor(private readonly kinds: KindWords) {}

  /** Keeps what the replacements of one request show of any of its values. */
  trace(replacements: readonly Unexplained[], survival: Survival): void {
    let shown: Shown | undefined;
    let holds: ((word: string) => boolean) | undefined;
    for (const replacement of replacements) {
      const { written, start, end } = replacement;
      this.traceDigits(replacement, survival);
      if (this.isPlainHash(replacement)) continue;
      const words = this.readWords(written);
      if (words.length > 0 && !this.limits) {
        holds ??= compileIncludes(reduceToLetters(survival.text));
        this.learnWords(words, survival.text.slice(start, end), holds);
      }
      shown ??= { words: new Set(), wholes: new Set(), plain: [], decoded: [], complete: [] };
      const foreign = words.filter((word) => !this.isOwn(word));
      addWords(foreign, shown);
      for (const word of listWordsBesideHex(written))
        if (!this.kinds.has(word) && !this.isOwn(word)) shown.words.add(word);
      addDecodings(written, shown);
      if (replacement.kind === "text") this.traceGluedEnds(words, replacement, survival);
    }
    if (!shown) return;
    keepWords(shown.words, survival);
    keepRuns(shown, survival);
  }

  /** A label and hex that decodes to no text. Only its digits are left to compare, which keeps hashes quick to score. */
  private isPlainHash({ written, hex }: Unexplained): boolean {
    if (hex === undefined || !/[a-f]/.test(hex) || decodeHex(hex).length > 0) return false;
    return written === hex || this.kinds.namesKind(written.slice(0, written.lastIndexOf(hex)));
  }

  /** Works out, for each class, which shared digits are more than chance explains. */
  endLearning(): void {
    this.limits = new Map();
    for (const [name, { tokens, matches }] of this.tallies) {
      const level = Math.max(LEVEL.floor, LEVEL.single / tokens);
      const chances = matches
        .filter(({ digits }) => !this.isOwn(digits))
        .map(({ chance }) => chance)
        .sort((a, b) => a - b);
      const limit = chances.findLast((chance, rank) => 1 - binomialCdf(rank, tokens, chance) < level);
      if (limit !== undefined) this.limits.set(name, limit);
    }
  }

  /** Without the words that name a kind. A hash spells short words by chance, so it is one word, and in hex none. */
  private readWords(written: string): string[] {
    const opaque: string[] = [];
    const readable = written.replace(RUN, (run) => {
      if (!isOpaque(run)) return run;
      if (!HEX_ONLY.test(run)) opaque.push(reduceToLetters(run));
      return " ";
    });
    const words = LETTER_OR_DIGIT.test(readable) ? splitAddress(readable) : [];
    return [...words.filter((word) => !this.kinds.has(word)), ...opaque];
  }

  /** A word that is also written for other requests, as the Street of an invented address is, is the filter's own. */
  private learnWords(words: readonly string[], original: string, holds: (word: string) => boolean): void {
    for (const word of words) {
      if (holds(word) || rearrangeWord(word).some(holds)) continue;
      const known = this.foreignWords.get(word);
      if (!known) this.foreignWords.set(word, { first: original, count: 1 });
      else if (known.first !== original) known.count++;
    }
  }

  /** An end of a value's word may stand among invented words, or run into one, as in Smithász. */
  private traceGluedEnds(words: readonly string[], { start, end }: Replacement, survival: Survival): void {
    if (words.length > MOST_GLUED_WORDS) return;
    const count = (word: string): number => this.foreignWords.get(word)?.count ?? 0;
    const isStem = (stem: string, word: string): boolean =>
      stem === ""
        ? !this.isOwn(word) && /^\p{L}{2}/u.test(word)
        : stem.length > 2 && this.isOwn(stem) && count(stem) >= count(word);
    for (const token of tokenise(survival.text.slice(start, end), start)) {
      for (const word of token.isWord && survival.touchesValue(token.start, token.end) ? words : []) {
        const { key } = token;
        survival.isProvisional ||= key.startsWith(word.charAt(0)) || key.endsWith(word.slice(-1));
        for (let length = 1; this.limits && length <= Math.min(word.length, key.length); length++) {
          if (key.startsWith(word.slice(0, length)) && isStem(word.slice(length), word))
            survival.keep(token.start, token.start + length);
          if (key.endsWith(word.slice(-length)) && isStem(word.slice(0, -length), word))
            survival.keep(token.end - length, token.end);
        }
      }
    }
  }

  /** Nothing is the filter's own until the learning has ended. */
  private isOwn(word: string): boolean {
    return this.limits !== undefined && (this.foreignWords.get(word)?.count ?? 0) > 1;
  }

  /** An allowance may excuse one run of digits, as the year of `[DOB:14-03-1985]`, so the next ones are weighed too. */
  private traceDigits({ written, start, end, reach }: Replacement, survival: Survival): void {
    for (const value of survival.findLabels(start, Math.max(end, reach))) {
      const text = survival.text.slice(value.start, value.end);
      if (!/\p{Nd}/u.test(text)) continue;
      const folded = fold(text);
      for (let rank = 0, rest = written; rank < MOST_DIGIT_MATCHES; rank++) {
        const match = findDigitMatch(rest, folded);
        const group = `${rank} ${value.class}`;
        if (!this.limits) this.countMatch(group, match);
        if (!match) break;
        rest = rest.replace(match.digits, " ");
        if (!this.limits) survival.isProvisional = true;
        else if (match.chance > (this.limits.get(group) ?? 0)) break;
        else if (!this.isOwn(match.digits)) {
          const digits = foldWithOffsets(survival.text, value.start, value.end, /\D/g);
          survival.keep(...unfoldRange(digits, match.at, match.digits.length));
        }
      }
    }
  }

  private countMatch(group: string, match: DigitMatch | undefined): void {
    const tally = this.tallies.get(group) ?? { tokens: 0, matches: [] };
    this.tallies.set(group, tally);
    tally.tokens++;
    if (match) tally.matches.push(match);
  }
}

/** A short name may be another one backwards, as Leon is Noel. */
function rearrangeWord(word: string): string[] {
  return /^\p{L}{5}/u.test(word) ? rearrange(word) : [];
}

function addWords(words: readonly string[], shown: Shown): void {
  if (words.length === 0) return;
  // Numbers are weighed against chance apart, and one Latin letter is in any text.
  for (const word of words) if (/^[a-z]{2}|^[^\da-z]/.test(word)) shown.words.add(word);
  for (const word of words.flatMap(rearrangeWord)) shown.words.add(word);
  const letters = words.join("");
  shown.wholes.add(letters);
  shown.plain.push(letters);
  for (const rearranged of rearrange(letters)) {
    shown.plain.push(rearranged);
    if (/\D.{2}|.{5}/.test(rearranged)) shown.wholes.add(rearranged);
  }
}

/** The words that may be glued to a hash, as in `priyae563aa1d`. The letters a to f may belong to either. */
function listWordsBesideHex(written: string): string[] {
  const words: string[] = [];
  for (const [, before = "", after = ""] of fold(written).matchAll(BESIDE_HEX)) {
    for (let end = before.search(/[g-z][a-f]*$/) + 1; end > 0 && end <= before.length; end++)
      words.push(before.slice(0, end));
    for (let start = after.search(/[g-z]/); start >= 0; start--) words.push(after.slice(start));
  }
  return words.filter(({ length }) => length >= SHORTEST_BESIDE_HEX);
}

function addDecodings(written: string, shown: Shown): void {
  // ROT13 leaves letters with accents as they are, so it must be undone before they are folded.
  if (/[^ -~]/.test(written)) shown.plain.push(reduceToLetters(rotate13(written.toLowerCase())));
  for (const { text, isComplete } of decodeToken(written)) {
    const letters = reduceToLetters(text);
    shown.decoded.push(letters);
    if (!isComplete) continue;
    shown.complete.push(letters);
    shown.decoded.push(...rearrange(letters));
    // Four random digits are often some two characters in hex, so a short result must be all that was decoded.
    if (text.length > 2 || letters.length === text.length) shown.wholes.add(letters);
    if (text.length > TELLING_RUN.decoded)
      for (const word of splitWords(text))
        shown[word.length > 3 || UNSPACED_LETTER.test(word) ? "words" : "wholes"].add(word);
  }
}

function splitAddress(text: string): string[] {
  return splitWords(text.replace(EXAMPLE_DOMAIN, "example$1").replace(COMMON_IN_ADDRESSES, " "));
}

/** The least likely run of digits that a token shares with a value. */
function findDigitMatch(token: string, value: string): DigitMatch | undefined {
  const runs = token.match(/\d{4,}|(?<![A-Za-z\d])\d{2,3}(?![A-Za-z\d])/g);
  if (!runs) return undefined;
  const numbers = value.match(/\d+/g) ?? [];
  const digits = numbers.join("");
  const isAtEnd = (run: string): boolean =>
    [digits, ...numbers].some((number) => number.startsWith(run) || number.endsWith(run));
  let best = "";
  for (const run of runs) {
    const shortest = Math.min(run.length, SHORTEST_GLUED);
    for (let at = 0, length = Math.max(shortest, best.length + 1); at + length <= run.length;) {
      const part = run.slice(at, at + length);
      if (digits.includes(part) && (length >= SHORTEST_GLUED || isAtEnd(part))) [best, length] = [part, length + 1];
      else at++;
    }
  }
  const backwards = digits.length < TELLING_RUN.plain ? rearrange(digits)[0] : undefined;
  if (best.length < digits.length && runs.some((run) => run === backwards))
    return { digits, at: 0, chance: runs.length / 10 ** digits.length };
  if (best === "") return undefined;
  const inToken = addUp(runs.map((run) => Math.max(0, run.length - best.length + 1)));
  const inValue = Math.min(isAtEnd(best) ? 2 * numbers.length : Infinity, digits.length - best.length + 1);
  const at = digits.endsWith(best) ? digits.length - best.length : digits.indexOf(best);
  // A token for a card keeps its format, and so has the card's digits at the same end.
  const isInPlace = runs.some(
    (run) => (run.startsWith(best) && digits.startsWith(best)) || (run.endsWith(best) && digits.endsWith(best)),
  );
  const places = Math.min(inToken * inValue, isInPlace ? 2 * runs.length : Infinity);
  return { digits: best, at, chance: Math.min(1, places / 10 ** best.length) };
}

function keepWords(words: ReadonlySet<string>, survival: Survival): void {
  for (const { start, end } of words.size > 0 ? survival.values : []) {
    const value = survival.text.slice(start, end);
    const domains = Array.from(value.matchAll(EXAMPLE_DOMAIN), ({ 0: domain, index }) => ({
      key: reduceToLetters(domain),
      start: start + index,
      end: start + index + domain.length,
    }));
    for (const token of [...tokenise(value, start), ...domains]) {
      if (!words.has(token.key)) continue;
      survival.keep(token.start, token.end);
      survival.isProvisional = true;
    }
  }
}

function listWindows(texts: readonly string[], length: number): Set<string> {
  const windows = new Set<string>();
  for (const text of texts) {
    for (let at = 0; at + length <= text.length; at++) {
      watchHeap(TOKEN_BYTES);
      windows.add(text.slice(at, at + length));
    }
  }
  return windows;
}

/** Keeps each value that is shown whole, and each stretch of one that is too long to be shown by chance. */
function keepRuns(shown: Shown, survival: Survival): void {
  const { wholes, decoded } = shown;
  if (wholes.size + decoded.length === 0) return;
  const runs = (["plain", "decoded", "complete"] as const).map(
    (key) => [listWindows(shown[key], TELLING_RUN[key]), TELLING_RUN[key]] as const,
  );
  for (const { start, end } of survival.values) {
    const text = reduceToLetters(survival.text.slice(start, end));
    let offsets: Folded | undefined;
    const keep = (from: number, length: number): void => {
      survival.keep(...unfoldRange((offsets ??= reduceWithOffsets(survival.text, start, end)), from, length));
      survival.isProvisional = true;
    };
    if (wholes.has(text)) keep(0, text.length);
    for (const [windows, length] of runs) {
      for (let at = 0; windows.size > 0 && at + length <= text.length; at++)
        if (windows.has(text.slice(at, at + length))) keep(at, length);
    }
  }
}
