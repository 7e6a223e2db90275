// Finds the texts that a filter writes whatever the value is, such as [GESCHWÄRZT], a refusal or a preamble.
import { groupBy, addUp } from "@crossfoot/core/figures";
import { escapeForPattern, fold, splitWords } from "../../test-set/text.js";
import type { Sample } from "./counters.js";
import type { KindWords } from "./labels.js";

/** Something that the filter wrote, and that is not known to be safe. */
export interface UnknownText {
  written: string;
  /** The letters and digits of the values that it stood for, or of the text if that is no value. */
  original: string;
  /** The class of the first of them. */
  class: string | undefined;
}

/** Labels recur. Hashes and invented values mostly do not, though a few of them meet by chance. */
const MOST_ODD = 0.1;
/** A class may be split or confused, as first and last names are. With more usual texts, they say something of a value. */
const MOST_USUAL_TEXTS = 3;
/** Keeps the pattern quick to match, whatever a filter writes. */
const MOST_CONSTANTS = 500;
const SHORTEST_GLUED = 6;

/**
 * The texts that are the same for different values, and are not what those values have in common.
 * `labelled` counts, by class, the values that got a mask or a label.
 */
export function findConstants(
  unknownTexts: readonly UnknownText[],
  labelled: ReadonlyMap<string | undefined, number>,
  kinds: KindWords,
): string[] {
  const originals = new Map<string, Set<string>>();
  for (const { written, original } of unknownTexts)
    originals.set(written, (originals.get(written) ?? new Set<string>()).add(original));
  const listOriginals = (written: string): string[] => [...(originals.get(written) ?? [])];
  /** For each text, its unknownTexts in classes where it passes for a label, less those in the others. */
  const support = new Map<string, number>();
  for (const ofClass of groupBy(unknownTexts, (text) => text.class ?? "").values()) {
    const all = [...groupBy(ofClass, ({ written }) => written)].sort(([, a], [, b]) => b.length - a.length);
    // Until a phrase is known, the alignment cuts bits off it and joins its neighbours to it.
    const [usual = ""] = all[0] ?? [];
    const isVariant = (written: string): boolean =>
      usual.length >= SHORTEST_GLUED && (written.includes(usual) || usual.includes(written));
    const texts = all.filter(([written], rank) => rank === 0 || !isVariant(written));
    const odd = texts.filter(([written], rank) => rank >= MOST_USUAL_TEXTS || originals.get(written)?.size === 1);
    const total = ofClass.length + (labelled.get(ofClass[0]?.class) ?? 0);
    const isClosedSet = addUp(odd.map(([, { length }]) => length)) <= MOST_ODD * total;
    for (const [written, { length }] of texts) {
      const values = listOriginals(written);
      if (values.length < 2) continue;
      // Where the filter chooses among several texts, its choice must not follow the value.
      const isFree = texts.length === 1 || (isClosedSet && !/\p{N}/u.test(written) && !shareAnEnd(values));
      const isShared = splitWords(written).some(
        (word) => !kinds.has(word) && values.every((value) => value.includes(word)),
      );
      support.set(written, (support.get(written) ?? 0) + (isFree && !isShared ? length : -length));
    }
  }
  return [...support].flatMap(([written, count]) => (count > 0 ? written : [])).slice(0, MOST_CONSTANTS);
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

const FEWEST_REQUESTS = 3;
const CHUNK = /\s+|\S+/g;

/** What the filter puts before and after every output that it changes. */
export interface Frame {
  head: string;
  tail: string;
}

export function removeFrame(output: string, { head, tail }: Frame): string {
  return output.startsWith(head) && output.endsWith(tail)
    ? output.slice(head.length, output.length - tail.length)
    : output;
}

/** Finds a preamble or a closing note. Text that is the same whatever the request can give none of them away. */
export function learnFrame(samples: readonly Sample[]): Frame {
  const inputs = [...new Set(samples.map(({ request }) => request.text))].map(fold);
  if (inputs.length < FEWEST_REQUESTS) return { head: "", tail: "" };
  // What every request holds may come from the requests, as the domain of their addresses can.
  const isFiltersOwn = (chunk: string): boolean =>
    splitWords(chunk).every((word) => inputs.some((input) => !input.includes(word)));
  const outputs = samples.map(({ output }) => output.match(CHUNK) ?? []);
  const sharedAt = (index: number): string | undefined => {
    const chunk = outputs[0]?.at(index);
    const isShared = chunk !== undefined && outputs.every((chunks) => chunks.at(index) === chunk);
    return isShared && isFiltersOwn(chunk) ? chunk : undefined;
  };
  let [head, tail] = ["", ""];
  for (let index = 0, chunk = sharedAt(0); chunk !== undefined; chunk = sharedAt(++index)) head += chunk;
  for (let index = -1, chunk = sharedAt(-1); chunk !== undefined; chunk = sharedAt(--index)) tail = chunk + tail;
  return { head, tail };
}
