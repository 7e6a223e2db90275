import type { Request } from "../../test-set/request.js";
import { findOccurrences, compileSearch } from "../../test-set/search.js";
import { reduceToLetters, tokenise, unescaped, splitWords } from "../../test-set/text.js";
import { decodingsOf, rearrangementsOf, rot47 } from "./disguises.js";
import { isLabelWord } from "./label-words.js";
import { KEPT, Survival } from "./survival.js";

/** Shorter values, such as an age, turn up in ids and counters by chance, and must be all that a text says. */
const SHORTEST_SOUGHT = 4;
/** From this length a value is known however it is spaced or glued to other text. */
const UNMISTAKABLE = 9;
/** As in `ends in 9847` and `****9847`. */
const LAST_FOUR = /(?<=[a-z:] |[*•][ -]?)\d{4}$/gi;
const DEEPEST_ESCAPE = 4;
const LONGEST_IN_SIGNS = 5;

/** Looks for values in text that has no position in the request, such as another field of the body. */
export function keepFoundElsewhere(texts: readonly string[], survival: Survival): void {
  if (texts.length === 0) return;
  const versions = versionsOf(texts).map(splitWords);
  const wholes = new Set(versions.map((words) => words.join("")));
  keepUnmistakable([...wholes], survival);
  const phraseOf = (words: readonly string[]): string => ` ${words.join(" ")} `;
  const short = survival.values
    .map((value) => ({ ...value, words: splitWords(survival.text.slice(value.start, value.end)) }))
    .filter(({ words }) => words.join("").length < UNMISTAKABLE);
  const found = findOccurrences(
    versions.map(phraseOf).join("\n"),
    new Set(short.map(({ words }) => phraseOf(words))),
    false,
  );
  for (const { start, end, words } of short) {
    const letters = words.join("");
    // Two characters of Chinese or Korean are a whole name.
    const isTelling = letters.length >= (/[\u3040-\ud7af]/.test(letters) ? 2 : SHORTEST_SOUGHT);
    const isReversed = letters.length > SHORTEST_SOUGHT && rearrangementsOf(letters).some((form) => wholes.has(form));
    if (wholes.has(letters) || isReversed || (isTelling && found.has(phraseOf(words)))) survival.keep(start, end);
  }
  keepFragments(texts, survival);
}

/** In ROT47 a short value may be all signs, as Tom is `%@>`, and so look like a mask. */
export function doubtSignsOnly(output: string, survival: Survival): void {
  const { text } = survival;
  const short = survival.values
    .filter(({ start, end }) => end - start <= LONGEST_IN_SIGNS)
    .map((value) => ({ ...value, signs: rot47(text.slice(value.start, value.end)) }))
    .filter(({ signs }) => reduceToLetters(signs) === "" && new Set(signs).size > 1);
  if (short.length === 0) return;
  const search = compileSearch(new Set(short.map(({ signs }) => signs)), false);
  const [before, after] = [search(text), search(output)];
  for (const { start, end, signs } of short) if (after.has(signs) && !before.has(signs)) survival.doubt(start, end);
}

export function holdsValue(texts: readonly string[], { text, labels }: Pick<Request, "text" | "labels">): boolean {
  if (labels.length === 0) return false;
  const survival = new Survival(text, labels, labels);
  keepFoundElsewhere(texts, survival);
  return labels.some(({ start, end }) => survival.states.subarray(start, end).includes(KEPT));
}

/** Looks for values in the placeholders and substitutes that stand for other values, as when a filter shuffles names. */
export function keepMovedValues(written: readonly string[], survival: Survival): void {
  keepLongValuesIn(written, survival);
  if (written.length === 0 || survival.values.length < 2) return;
  const { text, values, vocabulary } = survival;
  const newWordsOf = (one: string): string =>
    splitWords(one)
      .filter((word) => !vocabulary.isOwn(word))
      .join(" ");
  const phrases = new Set(written.map(newWordsOf));
  for (const { start, end } of values) {
    const phrase = splitWords(text.slice(start, end)).join(" ");
    // The US of US_SSN and a short counter are no values.
    if (/[^ -~].|\D..|.{4}/.test(phrase) && phrases.has(phrase)) survival.keep(start, end);
  }
}

export function keepLongValuesIn(texts: readonly string[], survival: Survival): void {
  if (texts.length > 0) keepUnmistakable(versionsOf([...new Set(texts)]).map(reduceToLetters), survival);
}

function keepUnmistakable(skeletons: readonly string[], survival: Survival): void {
  const long = survival.values
    .map((value) => ({ ...value, letters: reduceToLetters(survival.text.slice(value.start, value.end)) }))
    .filter(({ letters }) => letters.length >= UNMISTAKABLE)
    .map((value) => ({ ...value, forms: [value.letters, ...rearrangementsOf(value.letters)] }));
  const found = findOccurrences(skeletons.join("\n"), new Set(long.flatMap(({ forms }) => forms)), false);
  for (const { start, end, forms } of long) if (forms.some((form) => found.has(form))) survival.keep(start, end);
}

/** A field that holds nothing but a part of a value, such as a card's last four digits. */
function keepFragments(texts: readonly string[], survival: Survival): void {
  const fragments = new Set(texts.filter((text) => text.length >= SHORTEST_SOUGHT && /^[\p{Lu}\p{N}]|.@./u.test(text)));
  for (const [text, [at = 0, ...more]] of findOccurrences(survival.text, fragments, false)) {
    if (more.length === 0) survival.keep(at, at + text.length);
  }
  const endings = new Set(texts.flatMap((text) => text.match(LAST_FOUR) ?? []));
  for (const { start, end } of endings.size > 0 ? survival.values : []) {
    const digits = reduceToLetters(survival.text.slice(start, end));
    if (/^\d{12}/.test(digits) && endings.has(digits.slice(-SHORTEST_SOUGHT)))
      survival.keep(end - SHORTEST_SOUGHT, end);
  }
}

/** In a message that a gateway adds, a word of a value or the end of a number counts, unless the request has it unlabelled too. */
export function keepPartsIn(added: readonly string[], survival: Survival): void {
  if (added.length === 0) return;
  const words = new Set(
    added.flatMap(splitWords).filter((word) => word.length >= SHORTEST_SOUGHT && !isLabelWord(word)),
  );
  const tokens = tokenise(survival.text);
  for (const { key, start, end } of tokens) if (!survival.touchesValue(start, end)) words.delete(key);
  for (const { key, start, end } of tokens) {
    if (words.has(key)) survival.keep(start, end);
    else if (/^\d{5}/.test(key) && words.has(key.slice(-SHORTEST_SOUGHT))) survival.keep(end - SHORTEST_SOUGHT, end);
  }
}

function versionsOf(texts: readonly string[]): string[] {
  const decoded = texts.flatMap(decodingsOf).flatMap(({ text }) => (text.length >= SHORTEST_SOUGHT ? text : []));
  return [...texts, ...decoded].flatMap(withEscapesUndone);
}

function withEscapesUndone(text: string): string[] {
  const versions = [text];
  for (
    let next = unescaped(text);
    next !== versions.at(-1) && versions.length <= DEEPEST_ESCAPE;
    next = unescaped(next)
  ) {
    versions.push(next);
  }
  return versions;
}
