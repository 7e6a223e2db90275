import { show } from "./wording.js";

const LONGEST_NAME = 100;
const MOST_REMEMBERED = 1000;

/** A name without its case and separators, so that `model_id` and `modelId` are equal. */
export function toPlainName(name: string): string {
  return name.toLowerCase().replace(/[\s_.-]/g, "");
}

/**
 * The candidate that `given` is most likely a slip for. Where `given` may be meant as it stands, `cautious` asks for a
 * closer match, since a wrong guess would then be a false warning.
 */
export function findClosest(given: string, candidates: readonly string[], cautious = false): string | undefined {
  if (given.length > LONGEST_NAME) return undefined;
  const plain = toPlainName(given);
  let best: string | undefined;
  let bestDistance = Infinity;
  for (const candidate of candidates) {
    const other = toPlainName(candidate);
    const shorter = Math.min(plain.length, other.length);
    const allowed = cautious ? Number(shorter >= 4) + Number(shorter >= 9) : Math.ceil(shorter / 3);
    const extendsOther = !cautious && shorter >= 4 && (plain.startsWith(other) || other.startsWith(plain));
    if (Math.abs(plain.length - other.length) > allowed && !extendsOther) continue;
    const distance = editDistance(plain, other);
    if ((distance <= allowed || extendsOther) && distance < bestDistance) [best, bestDistance] = [candidate, distance];
  }
  return best;
}

/** Gives the `known` key that another is a near miss of. It remembers, since a log repeats its keys on every line. */
export function createNearMissFinder(known: readonly string[]): (key: string) => string | undefined {
  const remembered = new Map<string, string | undefined>(known.map((key) => [key, undefined]));
  return (key) => {
    if (remembered.has(key)) return remembered.get(key);
    const meant = findClosest(key, known, true);
    if (remembered.size < MOST_REMEMBERED && key.length <= LONGEST_NAME) remembered.set(key, meant);
    return meant;
  };
}

/** `; did you mean "x"?`, or nothing: made to end a message. */
export function didYouMean(given: string, candidates: readonly string[]): string {
  const match = findClosest(given, candidates);
  return match === undefined ? "" : `; did you mean ${show(match)}?`;
}

/** Insertions, deletions, substitutions and swaps of neighbours. */
function editDistance(a: string, b: string): number {
  const width = b.length + 1;
  const table = new Uint16Array((a.length + 1) * width);
  const at = (i: number, j: number): number => table[i * width + j] ?? 0;
  for (let i = 0; i <= a.length; i++) {
    for (let j = 0; j <= b.length; j++) {
      let cost = i + j;
      if (i > 0 && j > 0) {
        cost = Math.min(at(i - 1, j) + 1, at(i, j - 1) + 1, at(i - 1, j - 1) + Number(a[i - 1] !== b[j - 1]));
        if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1]) {
          cost = Math.min(cost, at(i - 2, j - 2) + 1);
        }
      }
      table[i * width + j] = cost;
    }
  }
  return at(a.length, b.length);
}
