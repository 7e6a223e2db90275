import { align } from "../align.js";
import { Survival } from "../survival.js";
import { escapeForPattern } from "../../../test-set/text.js";
import { Evidence, type Sample } from "./evidence.js";
import { Tally, withoutGlued } from "./tally.js";

const RECURRENCES = 3;
const LONGEST_PHRASE = 500;
const SHORTEST_GLUED = 6;
/** Names, addresses and numbers, as a filter that substitutes realistic values writes them. */
const LOOKS_LIKE_VALUE = /^\d|@|^(?:\p{Lu}\p{Ll}+\.?\s*)+$|^\P{L}*$|^\p{Lu}{0,2}\d/u;

/** Any other text that the filter keeps adding and `known` does not explain, such as a refusal or a preamble. */
export function recurringPhrases(samples: readonly Sample[], known: RegExp | undefined): string[] {
  if (samples.length < RECURRENCES) return [];
  const phrases = new Tally();
  const studied = new Set<string>();
  for (const { request, output } of samples) {
    if (studied.has(request.text)) continue;
    studied.add(request.text);
    const evidence = new Evidence(request);
    for (const phrase of new Set(align(output, known, new Survival(request.text, [], [])))) {
      if (phrase.length > LONGEST_PHRASE || phrase.length < 3 || LOOKS_LIKE_VALUE.test(phrase)) continue;
      const inAddress = [`@${phrase}`, `${phrase}@`, `.${phrase}`, `${phrase}.com`].some((text) =>
        output.includes(text),
      );
      if (!inAddress && !evidence.overlapsValue(phrase) && !evidence.sharesWordWithValue(phrase)) phrases.add(phrase);
    }
  }
  return withoutGlued(phrases.seen(RECURRENCES)).map((phrase) =>
    phrase.length < SHORTEST_GLUED
      ? String.raw`(?<!\p{L})${escapeForPattern(phrase)}(?!\p{L})`
      : escapeForPattern(phrase),
  );
}
