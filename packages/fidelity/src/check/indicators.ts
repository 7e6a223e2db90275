// The standard gives its indicators no machine spelling, so names are matched loosely.
import { CATEGORIES, type Category } from "./categories.js";

interface Indicator {
  readonly name: string;
  readonly category: Category;
  /** A bit of its own, so that a set of indicators fits in a number. */
  readonly bit: number;
}

export const INDICATOR_NAMES: readonly string[] = CATEGORIES.flatMap(({ indicators }) => indicators);

const MOST_SPELLINGS = 200;
const LONGEST_SPELLING = 60;

const spellings = new Map<string, Indicator>();
for (const category of CATEGORIES) {
  for (const name of category.indicators) {
    const indicator = { name, category, bit: 1 << INDICATOR_NAMES.indexOf(name) };
    const bare = bareName(name);
    spellings.set(bare, indicator).set(bare.replace("judgment", "judgement"), indicator);
  }
}

/** A name without case, spaces, dashes or ASCII punctuation. */
export function bareName(name: string): string {
  return name.toLowerCase().replace(/[\s!-/:-@[-`{-~\u00ad\u00b7\u200b-\u2015\u2212]/g, "");
}

/** The standard's indicator of this name, in any spelling. A file repeats its spellings, so they are remembered. */
export function findIndicator(name: string): Indicator | undefined {
  const remembered = spellings.get(name);
  if (remembered) return remembered;
  const indicator = spellings.get(bareName(name));
  if (indicator && spellings.size < MOST_SPELLINGS && name.length < LONGEST_SPELLING) spellings.set(name, indicator);
  return indicator;
}

/** The same for every spelling of a name, whether or not the indicator is the standard's. */
export function indicatorKey(name: string): string {
  return findIndicator(name)?.name ?? bareName(name);
}
