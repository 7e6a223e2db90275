import { fold } from "./text.js";

/** A character with its accents, or a Korean syllable however it is composed. */
const CLUSTER = /[\u1100-\u115f][\u1160-\u11ff]*|[^][\p{M}\u11a8-\u11ff\uff9e\uff9f]*/gu;

/** A folded text that knows where each of its characters came from, since folding changes lengths. */
export interface Folded {
  text: string;
  starts: number[];
  ends: number[];
}

/** Folds `source` from `start` to `end`. `drop` matches what to leave out of the result. */
export function foldedWithPlaces(source: string, start = 0, end = source.length, drop?: RegExp): Folded {
  const folded: Folded = { text: "", starts: [], ends: [] };
  const known = new Map<string, string>();
  for (const { 0: cluster, index } of source.slice(start, end).matchAll(CLUSTER)) {
    let key = known.get(cluster);
    if (key === undefined) known.set(cluster, (key = drop ? fold(cluster).replace(drop, "") : fold(cluster)));
    folded.text += key;
    for (let unit = 0; unit < key.length; unit++) {
      folded.starts.push(start + index);
      folded.ends.push(start + index + cluster.length);
    }
  }
  return folded;
}

/** The same for only the letters and digits. */
export function skeletonWithPlaces(source: string, start: number, end: number): Folded {
  return foldedWithPlaces(source, start, end, /[^\p{L}\p{N}]/gu);
}
