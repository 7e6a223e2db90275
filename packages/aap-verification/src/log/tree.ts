// The Merkle tree of RFC 6962, section 2.1.
import { sha256 } from "@noble/hashes/sha2.js";

/** SHA-256 of one prefix byte and the parts. Node passes its native one, which is several times faster. */
export type Hash = (prefix: Uint8Array, first: Uint8Array, second?: Uint8Array) => Uint8Array;

const [NOTHING, LEAF, NODE] = [new Uint8Array(), Uint8Array.of(0), Uint8Array.of(1)];

export const portableHash: Hash = (prefix, first, second = NOTHING) =>
  sha256.create().update(prefix).update(first).update(second).digest();

/** Holds only the roots of its complete subtrees, so a million leaves take twenty hashes of memory. */
export class Tree {
  size = 0;
  private readonly peaks: Uint8Array[] = [];

  constructor(private readonly hash: Hash = portableHash) {}

  add(leaf: Uint8Array): void {
    let node = this.hash(LEAF, leaf);
    for (let below = this.size++; below % 2 === 1; below = (below - 1) / 2) {
      node = this.hash(NODE, this.peaks.pop() ?? NOTHING, node);
    }
    this.peaks.push(node);
  }

  root(): Uint8Array {
    if (this.size === 0) return this.hash(NOTHING, NOTHING);
    return this.peaks.reduceRight((right, left) => this.hash(NODE, left, right));
  }
}

/** The ranges of leaves whose roots make up the audit path of leaf `index`, from its sibling upwards. */
function pathRanges(index: number, size: number): [from: number, to: number][] {
  const ranges: [number, number][] = [];
  for (let [from, to] = [0, size]; to - from > 1;) {
    let half = 1;
    while (half * 2 < to - from) half *= 2;
    const split = from + half;
    ranges.push(index < split ? [split, to] : [from, split]);
    [from, to] = index < split ? [from, split] : [split, to];
  }
  return ranges.reverse();
}

/** The audit path of leaf `index` among the first `size` leaves. */
export function auditPath(leaves: Iterable<Uint8Array>, index: number, size: number, hash?: Hash): Uint8Array[] {
  const parts = pathRanges(index, size).map(([from, to]) => ({ from, to, tree: new Tree(hash) }));
  let at = 0;
  for (const leaf of leaves) {
    if (at === size) break;
    parts.find(({ from, to }) => from <= at && at < to)?.tree.add(leaf);
    at++;
  }
  return parts.map(({ tree }) => tree.root());
}

/** The root that a leaf and its audit path give, or undefined if the path cannot be one for that place. */
export function rootFromPath(
  leaf: Uint8Array,
  index: number,
  size: number,
  path: readonly Uint8Array[],
): Uint8Array | undefined {
  const ranges = pathRanges(index, size);
  if (index >= size || path.length !== ranges.length) return undefined;
  return path.reduce(
    (node, sibling, level) =>
      (ranges[level]?.[0] ?? 0) > index ? portableHash(NODE, node, sibling) : portableHash(NODE, sibling, node),
    portableHash(LEAF, leaf),
  );
}
