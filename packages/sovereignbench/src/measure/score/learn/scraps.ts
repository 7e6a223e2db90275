import { reduceToLetters, splitWords } from "../../../test-set/text.js";
import { isLabelWord } from "../label-words.js";
import type { Sample } from "./evidence.js";

/** One counter can match a value's end by chance. Most of them, with this many different ones, cannot. */
const USUAL_SHARE = 0.8;
const FEWEST_DISTINCT = 3;
const MOST_STUDIED = 2000;
/** With more values, a request ends in any digit. */
const MOST_VALUES = 8;

/** A placeholder's first word, and the short words or numbers after it: `card` and `47` of `[CARD_47]`. */
export function scrapsOf(marker: string): { label: string; scraps: string[] } {
  const [label = "", ...rest] = splitWords(marker);
  return { label, scraps: rest.filter((word) => word.length <= 3 && !isLabelWord(word)) };
}

function isScrapOf(value: string, scraps: readonly string[]): boolean {
  const [letters, joined] = [reduceToLetters(value), scraps.join("")];
  const initials = splitWords(value)
    .map((word) => word.charAt(0))
    .join("");
  return initials.startsWith(joined) || scraps.every((scrap) => letters.startsWith(scrap) || letters.endsWith(scrap));
}

/** The labels of placeholders whose short parts are no counters, but initials or the ends of the values. */
export function labelsWithScraps(samples: readonly Sample[], placeholder: RegExp): Set<string> {
  const seen = new Map<string, { all: number; fitting: number; distinct: Set<string> }>();
  for (const { request, output } of samples.slice(0, MOST_STUDIED)) {
    if (request.labels.length === 0 || request.labels.length > MOST_VALUES) continue;
    const values = request.labels.map(({ start, end }) => request.text.slice(start, end));
    for (const { label, scraps } of (output.match(placeholder) ?? []).map(scrapsOf)) {
      if (scraps.length === 0) continue;
      const tally = seen.get(label) ?? { all: 0, fitting: 0, distinct: new Set<string>() };
      seen.set(label, tally);
      tally.all++;
      if (!values.some((value) => isScrapOf(value, scraps))) continue;
      tally.fitting++;
      tally.distinct.add(scraps.join(""));
    }
  }
  const telling = [...seen].filter(
    ([, { all, fitting, distinct }]) => distinct.size >= FEWEST_DISTINCT && fitting >= USUAL_SHARE * all,
  );
  return new Set(telling.map(([label]) => label));
}
