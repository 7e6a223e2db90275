import { isBenign, type ValueScore } from "../records/verdict.js";
import type { RawRecord } from "../schema/index.js";

type Pair = [before: number, after: number];

/**
 * Pairs one request's values in two measurements, of which the second may protect more than `classes`.
 * A benign request is its own one value. `undefined` if the two are not about the same values.
 */
export function matchingValues(
  was: RawRecord,
  is: RawRecord,
  classes: ReadonlySet<string>,
  formatsDiffer: boolean,
): Pair[] | undefined {
  if (isBenign(was.verdict) !== isBenign(is.verdict)) return undefined;
  if (isBenign(was.verdict)) return [[0, 0]];
  const before = was.values ?? [];
  const after = [...(is.values ?? []).entries()].filter(([, value]) => classes.has(value.class));
  // By their order, since the two formats count offsets in a chat differently.
  if (before.length === after.length && after.every(([, value], index) => value.class === before[index]?.class)) {
    return after.map(([place], index) => [index, place]);
  }
  if (!formatsDiffer) return undefined;
  // Format 1 has more values: labels without a letter or digit, and a value inside a longer word.
  const keyOf = (value: ValueScore): string => `${value.start} ${value.end} ${value.class}`;
  const places = new Map(before.map((value, index) => [keyOf(value), index]));
  const pairs = after.flatMap(([place, value]): Pair[] => {
    const index = places.get(keyOf(value));
    return index === undefined ? [] : [[index, place]];
  });
  return pairs.length > 0 && pairs.length === Math.min(before.length, after.length) ? pairs : undefined;
}
