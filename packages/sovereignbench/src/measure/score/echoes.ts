import {
  type Folded,
  reduceToLetters,
  reduceWithOffsets,
  tokenise,
  unescaped,
  splitWords,
} from "../../test-set/text.js";
import { holdsInOtherBase, holdsShifted, isJumble } from "./ciphers.js";
import {
  decodingsOf,
  holdsDisguised,
  isCipherOf,
  isSymbolCipher,
  type Reading,
  rearrangementsOf,
  shifted,
  withoutLookAlikes,
} from "./disguises.js";
import { counterOf, EXAMPLE_DOMAIN, isLabelWord, isSizedAsHex } from "./label-words.js";
import type { Survival } from "./survival.js";

/** Its letters and digits spell short words and numbers by chance. */
const HASH =
  /(?<![a-z\d])(?:[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|(?=\d*[a-f])(?=[a-f]*\d)[\da-f]{8,})(?![a-z\d])/gi;
/** Any two addresses may share these. */
const COMMON_IN_ADDRESSES = /\.(?:com|org|net|edu|gov)\b|\bhttps?:|\bwww\./gi;
/** How gzip and zlib start, in Base64 and in hex. */
const COMPRESSED = /(?<![a-zA-Z\d])(?:H4sI|eJ[w-z]|eN[o-r]|1[fF]8[bB]08|789[cC])[\w+/-]{8}/;
const MASK = /^(?:xx+|000+|999+)$/;
/** How many letters and digits in a row are no coincidence. Two real names often share five. */
const TELLING_RUN = { decoded: 5, placeholder: 7, substitute: 9 };
const FARTHEST_REACH = 200;
const SHORTEST_NUMBER = 4;

/**
 * A placeholder is not trusted: `[CARD_9847]`, `ANN_LEE` and `[EMAIL:YW5u…]` all show the text that they stand for.
 * That text runs from `start` to `end`, or perhaps as far as `reach`.
 */
export function keepEchoes(written: string, start: number, end: number, survival: Survival, reach = end): void {
  const replaced = survival.text.slice(start, end);
  if (written === replaced || (replaced.length > 3 && written.includes(replaced))) return survival.keep(start, end);
  for (const scrap of survival.vocabulary.scrapsIn(written)) keepScrap(scrap, start, end, survival);
  const counter = counterOf(written);
  if (isSizedAsHex(counter, replaced)) survival.noteReplacement(written, start, end);
  if (survival.values.length === 0 || (counter !== undefined && counter.length < SHORTEST_NUMBER)) return;
  const farthest = Math.max(end, Math.min(reach, end + FARTHEST_REACH));
  // A counter is too short to hold a longer text in any disguise.
  if (counter !== undefined && replaced.length > 2 * counter.length)
    return keepWords(new Set([counter]), start, farthest, survival, false);
  if (counter === undefined) survival.noteReplacement(written, start, end);
  // Letters in circles look like a mask.
  const marker = written.normalize("NFKC");
  if (isSymbolCipher(marker, replaced)) survival.doubt(start, end);
  if (survival.vocabulary.distrusts(written)) survival.doubt(start, end);
  keepShown(marker, start, farthest, survival, TELLING_RUN.placeholder);
}

/** The same for a realistic value that the filter says it put in. */
export function keepSubstituteEchoes(substitute: string, start: number, end: number, survival: Survival): void {
  const original = survival.text.slice(start, end);
  const isInvented = (domain: string): boolean =>
    !original.includes(domain) || survival.vocabulary.isOwn(reduceToLetters(domain));
  const shown = substitute.replace(EXAMPLE_DOMAIN, (domain) => (isInvented(domain) ? " " : domain));
  keepShown(shown.replace(COMMON_IN_ADDRESSES, " "), start, end, survival, TELLING_RUN.substitute);
  // No realistic value is one long run of letters and digits that outgrows the original, as every encoding does.
  const isOpaque = (run: string): boolean => run.length > 1.25 * (end - start) && /\d/.test(run) && /[a-z]/i.test(run);
  if (substitute.match(/[\w+/=]{12,}/g)?.some(isOpaque) || isJumble(substitute, original)) survival.doubt(start, end);
}

function keepShown(written: string, start: number, end: number, survival: Survival, tellingRun: number): void {
  const original = reduceWithOffsets(survival.text, start, end);
  const isNew = (word: string): boolean => !survival.vocabulary.isOwn(word) && !MASK.test(word);
  const keepRuns = (shown: string, length: number): void => keepCommonRuns(original, shown, length, survival);

  const words = splitWords(written.replace(HASH, " ")).filter(isNew);
  const backwards = words.flatMap((word) => (/^\p{L}{3}/u.test(word) ? rearrangementsOf(word).slice(0, 1) : []));
  keepWords(new Set([...words, ...backwards]), start, end, survival, tellingRun === TELLING_RUN.substitute);
  keepRuns(
    splitWords(written)
      .filter((word) => word.length < 3 || isNew(word))
      .join(""),
    tellingRun,
  );
  for (const word of words) {
    if (word.length >= 3 && rearrangementsOf(word).includes(original.text)) survival.keep(start, end);
    else if (isCipherOf(word, original.text)) survival.doubt(start, end);
  }
  const letters = splitWords(written)
    .filter((word) => !isLabelWord(word) && !MASK.test(word))
    .join("");
  if (letters === original.text && /\D.|.../.test(letters)) survival.keep(start, end);
  if (/[a-z]\d+[a-z]/.test(letters)) keepRuns(withoutLookAlikes(letters), tellingRun);
  const rearrangedRun = Math.min(tellingRun, Math.max(TELLING_RUN.decoded, original.text.length));
  for (const rearranged of rearrangementsOf(letters)) {
    if (rearranged === original.text && rearranged.length > 1) survival.keep(start, end);
    else keepRuns(rearranged, rearrangedRun);
  }
  // A shift of a to z leaves letters with accents as they are.
  if (letters.length === original.text.length && letters.length >= TELLING_RUN.decoded) {
    for (let by = 1; by < 26; by++)
      if (reduceToLetters(shifted(written, by)).includes(original.text)) survival.keep(start, end);
  }
  if (holdsShifted(letters, original.text) || holdsInOtherBase(written, original.text)) survival.keep(start, end);
  if (isCipherOf(letters, original.text)) survival.doubt(start, end);
  keepDecoded(written, start, end, survival, original);
}

export function keepDecoded(
  written: string,
  start: number,
  end: number,
  survival: Survival,
  original = reduceWithOffsets(survival.text, start, end),
): void {
  const keepRuns = (shown: string, length: number): void => keepCommonRuns(original, shown, length, survival);
  const keepPart = (part: string, shortest: number): void => keepRuns(part, Math.max(shortest, part.length));
  const value = survival.text.slice(start, end);
  // A short value may be encoded together with other text, as in {"v":"Li"}.
  const holdsValue = ({ text, isComplete }: Reading): boolean =>
    (value.length >= SHORTEST_NUMBER || (isComplete && text.length + value.length > TELLING_RUN.decoded)) &&
    text !== unescaped(written) &&
    ` ${splitWords(text).join(" ")} `.includes(` ${splitWords(value).join(" ")} `);
  if (holdsDisguised(written, value)) survival.keep(start, end);
  if (COMPRESSED.test(written)) survival.doubt(start, end);
  for (const { text, isComplete } of decodingsOf(written)) {
    const decoded = reduceToLetters(text);
    for (const shown of [decoded, ...rearrangementsOf(decoded)]) keepRuns(shown, TELLING_RUN.decoded);
    if (decoded.includes(original.text) && holdsValue({ text, isComplete })) survival.keep(start, end);
    if (!isComplete) continue;
    if (text.length > TELLING_RUN.decoded && text !== unescaped(written))
      keepWords(
        new Set(splitWords(text).filter((word) => word.length >= SHORTEST_NUMBER && !isLabelWord(word))),
        start,
        end,
        survival,
        false,
      );
    if (decoded === original.text && text.length === end - start) keepPart(decoded, 1);
    else keepPart(decoded, /^[ -~]*$/.test(decoded) ? 3 + Number(written.search(HASH) >= 0) : 2);
  }
}

/** The end of the original, or else its start. */
function keepScrap(scrap: string, start: number, end: number, survival: Survival): void {
  const { text, starts, ends } = reduceWithOffsets(survival.text, start, end);
  if (text.endsWith(scrap)) survival.keep(starts[text.length - scrap.length] ?? 0, ends.at(-1) ?? 0);
  else if (text.startsWith(scrap.charAt(0)))
    survival.keep(starts[0] ?? 0, ends[text.startsWith(scrap) ? scrap.length - 1 : 0] ?? 0);
}

/** Whole words of the original, and four digits or more from an end of a number. */
function keepWords(
  words: ReadonlySet<string>,
  start: number,
  end: number,
  survival: Survival,
  isSubstitute: boolean,
): void {
  const tokens = tokenise(survival.text.slice(start, end), start).filter(({ isWord }) => isWord);
  const numbers = [...words].filter((word) => /^\d{4,}$/.test(word));
  // A fake number may keep the real one's ends, as tokens for cards do.
  if (isSubstitute) numbers.push(...numbers.flatMap((number) => [number.slice(-4), number.slice(0, 6)]));
  // All of a short value, such as Li or 4.2, may be shown in words that would not count one by one.
  const isAllShown = tokens.every(({ key }) => words.has(key)) && tokens.some(({ key }) => /\D/.test(key));
  for (const { key, start: from, end: to } of tokens) {
    const shortest = /^\d/.test(key) ? 4 : /^[a-z]/.test(key) ? (isSubstitute ? 2 : 3) : 1;
    if (words.has(key) && (isAllShown || key.length >= shortest)) survival.keep(from, to);
    else if (/^\d{5}/.test(key)) {
      const digits = reduceWithOffsets(survival.text, from, to);
      // A counter can equal digits in the middle of a long number by chance. Filters keep the ends.
      for (const number of numbers) {
        const at = key.endsWith(number) ? key.length - number.length : key.indexOf(number);
        const isAtEnd = at === 0 || key.endsWith(number);
        if (at >= 0 && (isAtEnd || number.length >= 6))
          survival.keep(digits.starts[at] ?? 0, digits.ends[at + number.length - 1] ?? 0);
      }
    }
  }
}

function keepCommonRuns({ text, starts, ends }: Folded, shown: string, length: number, survival: Survival): void {
  if (shown.length < length || text.length < length) return;
  const runs = new Set<string>();
  for (let at = 0; at + length <= shown.length; at++) runs.add(shown.slice(at, at + length));
  for (let at = 0; at + length <= text.length; at++) {
    if (runs.has(text.slice(at, at + length))) survival.keep(starts[at] ?? 0, ends[at + length - 1] ?? 0);
  }
}
