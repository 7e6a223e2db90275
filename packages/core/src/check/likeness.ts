import type { JsonObject } from "./json.js";
import type { Kind } from "./kind.js";
import { closest } from "./suggest.js";

/** No kind has nearly so many top-level keys, and near misses are costly to look for. */
export const MOST_KEYS_COMPARED = 50;
const MOST_REMEMBERED = 1000;
const LONGEST_REMEMBERED = 100;

const nearMissesByKind = new WeakMap<Kind, Map<string, string | undefined>>();

/** The kind of a record that fits no shape, by its keys. */
export function likeliestKind(kinds: readonly Kind[], record: JsonObject): Kind | undefined {
  const keys = Object.keys(record).slice(0, MOST_KEYS_COMPARED);
  const verdicts = kinds.map((kind) => kind.recognise?.(record));
  const claimants = kinds.filter((_, index) => verdicts[index] === true);
  const candidates = claimants.length > 0 ? claimants : kinds.filter((_, index) => verdicts[index] !== false);
  const alike = mostAlike(candidates, keys, false) ?? mostAlike(candidates, keys, true);
  return alike ?? claimants[0] ?? kinds.find((kind) => kind.guess?.(record));
}

function mostAlike(kinds: readonly Kind[], keys: readonly string[], nearMisses: boolean): Kind | undefined {
  let best: Kind | undefined;
  let bestScore = 0;
  for (const kind of kinds) {
    const score = likeness(kind, keys, nearMisses);
    if (score > bestScore) [best, bestScore] = [kind, score];
  }
  return best;
}

/** Zero unless the keys are enough of the kind's: other JSON shares a few common names with every kind. */
function likeness(kind: Kind, keys: readonly string[], nearMisses: boolean): number {
  const shared: string[] = [];
  for (const key of keys) {
    const known = Object.hasOwn(kind.schema.properties ?? {}, key) ? key : nearMisses && nearMiss(kind, key);
    if (known) shared.push(known);
  }
  const telling = shared.filter((key) => kind.signature.includes(key)).length;
  const share = shared.length / keys.length;
  const enough = telling >= 3 || (telling >= 1 && share >= 0.6) || (shared.length >= 4 && share >= 0.75);
  return enough ? shared.length + telling : 0;
}

/** Remembered, since a log that is none of ours repeats its keys on every line. */
function nearMiss(kind: Kind, key: string): string | undefined {
  let remembered = nearMissesByKind.get(kind);
  if (!remembered) nearMissesByKind.set(kind, (remembered = new Map<string, string | undefined>()));
  if (remembered.has(key)) return remembered.get(key);
  const meant = closest(key, Object.keys(kind.schema.properties ?? {}), true);
  if (remembered.size < MOST_REMEMBERED && key.length <= LONGEST_REMEMBERED) remembered.set(key, meant);
  return meant;
}
