// The Merkle tree of RFC 6962, section 2.1.
import { sha256 } from "@crossfoot/core/hash";

// A leaf is hashed after the byte 0, and a node after 1. A ledger takes two hashes for each line, so the buffers are reused.
const nodeInput = new Uint8Array(65).fill(1);
let leafInput = new Uint8Array(4096);

function hashLeaf(leaf: Uint8Array): Uint8Array {
  if (leaf.length >= leafInput.length) leafInput = new Uint8Array(2 * leaf.length);
  leafInput.set(leaf, 1);
  return sha256(leafInput.subarray(0, 1 + leaf.length));
}

function hashNode(left: Uint8Array, right: Uint8Array): Uint8Array {
  nodeInput.set(left, 1);
  nodeInput.set(right, 33);
  return sha256(nodeInput);
}

/** Holds only the roots of its complete subtrees, so a million leaves take twenty hashes of memory. */
export class Tree {
  size = 0;
  private readonly peaks: Uint8Array[] = [];

  add(leaf: Uint8Array): void {
    let node = hashLeaf(leaf);
    for (let below = this.size++; below % 2 === 1; below = (below - 1) / 2) {
      node = hashNode(this.peaks.pop() ?? node, node);
    }
    this.peaks.push(node);
  }

  root(): Uint8Array {
    if (this.size === 0) return sha256();
    return this.peaks.reduceRight((right, left) => hashNode(left, right));
  }
}

/** The ranges of leaves whose roots make up the audit path of leaf `index`, from its sibling upwards. */
function listPathRanges(index: number, size: number): [from: number, to: number][] {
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
export function findAuditPath(leaves: Iterable<Uint8Array>, index: number, size: number): Uint8Array[] {
  const parts = listPathRanges(index, size).map(([from, to]) => ({ from, to, tree: new Tree() }));
  let at = 0;
  for (const leaf of leaves) {
    if (at === size) break;
    parts.find(({ from, to }) => from <= at && at < to)?.tree.add(leaf);
    at++;
  }
  return parts.map(({ tree }) => tree.root());
}

/** The root that a leaf and its audit path give, or undefined if the path cannot be one for that place. */
export function computeRoot(
  leaf: Uint8Array,
  index: number,
  size: number,
  path: readonly Uint8Array[],
): Uint8Array | undefined {
  const ranges = listPathRanges(index, size);
  if (index >= size || path.length !== ranges.length) return undefined;
  return path.reduce(
    (node, sibling, level) => ((ranges[level]?.[0] ?? 0) > index ? hashNode(node, sibling) : hashNode(sibling, node)),
    hashLeaf(leaf),
  );
}
