// Finds the texts that a filter writes whatever the value is, such as [GESCHWÄRZT] or a refusal.
import { groupBy } from "../../test-set/search.js";
import { escapeForPattern, splitWords } from "../../test-set/text.js";
import type { KindWords } from "./labels.js";

/** Something that the filter wrote, and that is not known to be safe. */
export interface Sighting {
  written: string;
  /** The letters and digits of the values that it stood for, or of the text if that is no value. */
  original: string;
  /** The class of the first of them. */
  class: string | undefined;
}

/** Labels recur. Hashes and invented values mostly do not, though a few of them meet by chance. */
const MOST_UNIQUE = 0.1;
/** Keeps the pattern quick to match, whatever a filter writes. */
const MOST_CONSTANTS = 500;
const SHORTEST_GLUED = 6;

/**
 * The texts that are the same for different values, and are not what those values have in common.
 * `labelled` counts, by class, the values that got a mask or a label.
 */
export function findConstants(
  sightings: readonly Sighting[],
  labelled: ReadonlyMap<string | undefined, number>,
  kinds: KindWords,
): string[] {
  const originals = new Map<string, Set<string>>();
  for (const { written, original } of sightings)
    originals.set(written, (originals.get(written) ?? new Set<string>()).add(original));
  const listOriginals = (written: string): string[] => [...(originals.get(written) ?? [])];
  const [constants, refuted] = [new Set<string>(), new Set<string>()];
  for (const ofClass of groupBy(sightings, (sighting) => sighting.class ?? "").values()) {
    const texts = [...new Set(ofClass.map(({ written }) => written))];
    const unique = ofClass.filter(({ written }) => originals.get(written)?.size === 1).length;
    const isClosedSet = unique <= MOST_UNIQUE * (ofClass.length + (labelled.get(ofClass[0]?.class) ?? 0));
    for (const written of texts) {
      const values = listOriginals(written);
      if (values.length < 2) continue;
      // Where the filter chooses among several texts, its choice must not follow the value.
      const isFree = texts.length === 1 || (isClosedSet && !/\p{N}/u.test(written) && !shareAnEnd(values));
      const isShared = splitWords(written).some(
        (word) => !kinds.has(word) && values.every((value) => value.includes(word)),
      );
      (isFree && !isShared ? constants : refuted).add(written);
    }
  }
  // A label that is sound for one class is not spoilt by another class's hashes. A number may be.
  return [...constants].filter((written) => !refuted.has(written) || !/\p{N}/u.test(written)).slice(0, MOST_CONSTANTS);
}

function shareAnEnd(values: readonly string[]): boolean {
  return [0, -1].some((at) => new Set(values.map((value) => value.at(at))).size === 1);
}

/** A global pattern for the texts. A short word must stand alone, or it would be found inside the request's words. */
export function matchAny(texts: Iterable<string>): RegExp | undefined {
  const patterns = [...texts]
    .sort((a, b) => b.length - a.length)
    .map((text) =>
      text.length < SHORTEST_GLUED && /^[A-Za-z\d]+$/.test(text) ? String.raw`\b${text}\b` : escapeForPattern(text),
    );
  return patterns.length > 0 ? new RegExp(patterns.join("|"), "g") : undefined;
}
