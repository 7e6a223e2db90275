import type { Survival } from "./survival.js";
import { base64In, skeleton, unescaped } from "./text.js";
import { wordsOf } from "./tokens.js";

/** Shorter values, such as an age, turn up in ids and counters by chance, and must be all that a text says. */
const SHORTEST_SOUGHT = 4;
/** From this length a value is known however it is spaced or glued to other text. */
const UNMISTAKABLE = 9;
const DEEPEST_ESCAPE = 4;

/** Looks for values in text that has no position in the request, such as another field of the body. */
export function keepFoundElsewhere(texts: readonly string[], survival: Survival): void {
  if (texts.length === 0) return;
  const versions = [...texts, ...texts.flatMap(base64In)].flatMap(withEscapesUndone).map(wordsOf);
  const wholes = new Set(versions.map((words) => words.join("")));
  const joined = [...wholes].join("\n");
  const spaced = versions.map((words) => ` ${words.join(" ")} `).join("\n");
  const known = new Map<string, boolean>();
  for (const { start, end } of survival.values) {
    const value = survival.text.slice(start, end);
    let found = known.get(value);
    if (found === undefined) {
      const letters = skeleton(value);
      if (letters.length >= UNMISTAKABLE) found = joined.includes(letters);
      else
        found =
          wholes.has(letters) ||
          (letters.length >= SHORTEST_SOUGHT && spaced.includes(` ${wordsOf(value).join(" ")} `));
      known.set(value, found);
    }
    if (found) survival.keep(start, end);
  }
  keepFragments(texts, survival);
}

/** A field that holds nothing but a part of a value, such as a card's last four digits. */
function keepFragments(texts: readonly string[], survival: Survival): void {
  for (const text of texts) {
    if (text.length < SHORTEST_SOUGHT || !/^[\p{Lu}\p{N}]/u.test(text)) continue;
    const at = survival.text.indexOf(text);
    if (at >= 0 && !survival.text.includes(text, at + 1)) survival.keep(at, at + text.length);
  }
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
