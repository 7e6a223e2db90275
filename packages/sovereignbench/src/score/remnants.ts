import { skeletonWithPlaces } from "./folding.js";
import type { Survival } from "./survival.js";
import type { Token } from "./tokens.js";

/**
 * Finds the `inserted` words in the `removed` tokens that they stand in place of, as what is left of them: 0781 of a
 * card number, or the same digits grouped another way. False if some of them are new text.
 */
export function keepRemnants(removed: readonly Token[], inserted: readonly Token[], survival: Survival): boolean {
  if (inserted.length === 0) return true;
  const {
    text: letters,
    starts,
    ends,
  } = skeletonWithPlaces(survival.text, removed[0]?.start ?? 0, removed.at(-1)?.end ?? 0);
  const keep = (from: number, length: number): void => {
    if (length > 0) survival.keep(starts[from] ?? 0, ends[from + length - 1] ?? 0);
  };

  const keys = inserted.map(({ key }) => key);
  let [from, to, first] = [0, letters.length, 0];
  for (let key = keys[0]; key !== undefined && letters.startsWith(key, from); key = keys[++first]) {
    keep(from, key.length);
    from += key.length;
  }
  const rest = keys.slice(first);
  for (
    let key = rest.at(-1);
    key !== undefined && to - key.length >= from && letters.endsWith(key, to);
    key = rest.at(-1)
  ) {
    keep((to -= key.length), key.length);
    rest.pop();
  }
  const middle = letters.slice(from, to);
  const [only] = rest;
  if (only !== undefined && rest.length === 1 && only.length < middle.length) {
    // A deletion joins what stood on either side of it.
    let head = 0;
    while (head < only.length && only[head] === middle[head]) head++;
    if (head > 0 && middle.endsWith(only.slice(head))) {
      keep(from, head);
      keep(to - (only.length - head), only.length - head);
      return true;
    }
  }
  const found: [at: number, length: number][] = [];
  let next = 0;
  for (const key of rest) {
    const at = middle.indexOf(key, next);
    if (at < 0) return false;
    found.push([from + at, key.length]);
    next = at + key.length;
  }
  for (const [at, length] of found) keep(at, length);
  return true;
}
