// Values that turn up outside their own place: in a header, another field, or a message that a gateway added.
import type { Request } from "../../test-set/request.js";
import { findOccurrences } from "../../test-set/search.js";
import { reduceToLetters, splitWords, tokenise, undoEscapes } from "../../test-set/text.js";
import { decodeToken, rearrange } from "./encodings.js";
import type { KindWords } from "./labels.js";
import { KEPT, Survival } from "./survival.js";

/** Shorter values, such as an age, turn up in ids and counters by chance, and must be all that a text says. */
const SHORTEST_SOUGHT = 4;
/** From this length a value is known however it is spaced or glued to other text. */
const UNMISTAKABLE = 9;
/** As in `ends in 9847` and `****9847`. */
const LAST_FOUR = /(?<=[a-z:] |[*•][ -]?)\d{4}$/gi;
const DEEPEST_ESCAPE = 4;

/** Looks for values in text that has no position in the request, such as another field of the body. */
export function keepFoundElsewhere(texts: readonly string[], survival: Survival): void {
  const versions = listSpellings(texts).map(splitWords);
  const wholes = new Set(versions.map((words) => words.join("")));
  keepUnmistakable([...wholes], survival);
  const toPhrase = (words: readonly string[]): string => ` ${words.join(" ")} `;
  const short = survival.values
    .map((value) => ({ ...value, words: splitWords(survival.text.slice(value.start, value.end)) }))
    .filter(({ words }) => words.join("").length < UNMISTAKABLE);
  const found = findOccurrences(
    versions.map(toPhrase).join("\n"),
    new Set(short.map(({ words }) => toPhrase(words))),
    false,
  );
  for (const { start, end, words } of short) {
    const letters = words.join("");
    // Two characters of Chinese or Korean are a whole name.
    const isTelling = letters.length >= (/[\u3040-\ud7af]/.test(letters) ? 2 : SHORTEST_SOUGHT);
    const isReversed = letters.length > SHORTEST_SOUGHT && rearrange(letters).some((form) => wholes.has(form));
    if (wholes.has(letters) || isReversed || (isTelling && found.has(toPhrase(words)))) survival.keep(start, end);
  }
  keepFragments(texts, survival);
}

export function holdsValue(texts: readonly string[], { text, labels }: Pick<Request, "text" | "labels">): boolean {
  if (labels.length === 0 || texts.length === 0) return false;
  const survival = new Survival(text, labels, labels);
  keepFoundElsewhere(texts, survival);
  return labels.some(({ start, end }) => survival.states.subarray(start, end).includes(KEPT));
}

function keepUnmistakable(skeletons: readonly string[], survival: Survival): void {
  const long = survival.values
    .map((value) => ({ ...value, letters: reduceToLetters(survival.text.slice(value.start, value.end)) }))
    .filter(({ letters }) => letters.length >= UNMISTAKABLE)
    .map((value) => ({ ...value, forms: [value.letters, ...rearrange(value.letters)] }));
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
export function keepAddedParts(added: readonly string[], survival: Survival, kinds: KindWords): void {
  if (added.length === 0) return;
  const words = new Set(added.flatMap(splitWords).filter((word) => word.length >= SHORTEST_SOUGHT && !kinds.has(word)));
  const tokens = tokenise(survival.text);
  for (const { key, start, end } of tokens) if (!survival.touchesValue(start, end)) words.delete(key);
  for (const { key, start, end } of tokens) {
    if (words.has(key)) survival.keep(start, end);
    else if (/^\d{5}/.test(key) && words.has(key.slice(-SHORTEST_SOUGHT))) survival.keep(end - SHORTEST_SOUGHT, end);
  }
}

function listSpellings(texts: readonly string[]): string[] {
  const decoded = texts.flatMap(decodeToken).flatMap(({ text }) => (text.length >= SHORTEST_SOUGHT ? text : []));
  return [...texts, ...decoded].flatMap(listUnescaped);
}

function listUnescaped(text: string): string[] {
  const versions = [text];
  for (
    let next = undoEscapes(text);
    next !== versions.at(-1) && versions.length <= DEEPEST_ESCAPE;
    next = undoEscapes(next)
  ) {
    versions.push(next);
  }
  return versions;
}
