import { closeSync, fsyncSync, openSync, readSync, statSync, writeSync } from "node:fs";
import { writeFileAtomic } from "@crossfoot/core/node";

/** The words of a slot: a key's hash, and the two halves of its line's offset counted from 1, so that zeros are empty. */
const SLOT = 3;
const PAGE_SLOTS = 256;
const PAGE_BYTES = PAGE_SLOTS * SLOT * 4;
const FEWEST_SLOTS = 4096;
const HALF = 2 ** 32;

/**
 * Where the lines with each key start in a ledger. It is a hash table, probed in order and never more than half full.
 * A stored one is read and written a page at a time, so one look-up costs the same however long the ledger is.
 */
export class OffsetTable {
  private words: Uint32Array;
  /** The pages that were read from `path`, and whether each has changed since. */
  private readonly pages = new Map<number, boolean>();

  /** @param path Of a stored table that has `entries`. */
  constructor(
    private path?: string,
    public entries = 0,
  ) {
    this.words = new Uint32Array(path === undefined ? FEWEST_SLOTS * SLOT : statSync(path).size / 4);
  }

  find(hash: number): number[] {
    const offsets: number[] = [];
    for (let slot = this.findHome(hash), offset; (offset = this.readOffset(slot)) >= 0; slot = this.next(slot)) {
      if (this.words[slot * SLOT] === hash) offsets.push(offset);
    }
    return offsets.sort((a, b) => a - b);
  }

  add(hash: number, offset: number): void {
    if (2 * ++this.entries > this.words.length / SLOT) this.grow();
    this.place(hash, offset);
  }

  save(path: string): void {
    if (this.path === undefined) {
      writeFileAtomic(path, new Uint8Array(this.words.buffer));
      return;
    }
    withFile(path, (file) => {
      for (const [page, hasChanged] of this.pages) {
        const start = page * PAGE_BYTES;
        if (hasChanged && writeSync(file, this.words, start, PAGE_BYTES, start) < PAGE_BYTES)
          throw new Error("a short write");
      }
      fsyncSync(file);
    });
  }

  private place(hash: number, offset: number): void {
    let slot = this.findHome(hash);
    while (this.readOffset(slot) >= 0) slot = this.next(slot);
    this.words[slot * SLOT] = hash;
    this.words[slot * SLOT + 1] = (offset + 1) % HALF;
    this.words[slot * SLOT + 2] = (offset + 1) / HALF;
    if (this.path !== undefined) this.pages.set(Math.floor(slot / PAGE_SLOTS), true);
  }

  private grow(): void {
    const old = this.words;
    for (let slot = 0; slot < old.length / SLOT; slot += PAGE_SLOTS) this.load(slot);
    this.path = undefined;
    this.words = new Uint32Array(2 * old.length);
    for (let slot = 0; slot < old.length / SLOT; slot++) {
      const offset = decodeOffset(old, slot);
      if (offset >= 0) this.place(old[slot * SLOT] ?? 0, offset);
    }
  }

  /** -1 if the slot is empty. */
  private readOffset(slot: number): number {
    this.load(slot);
    return decodeOffset(this.words, slot);
  }

  private load(slot: number): void {
    const page = Math.floor(slot / PAGE_SLOTS);
    if (this.path === undefined || this.pages.has(page)) return;
    withFile(this.path, (file) => readSync(file, this.words, page * PAGE_BYTES, PAGE_BYTES, page * PAGE_BYTES));
    this.pages.set(page, false);
  }

  /** The multiplication spreads ids that differ only in their last character. */
  private findHome(hash: number): number {
    return Math.floor(((Math.imul(hash, 0x9e3779b1) >>> 0) / HALF) * (this.words.length / SLOT));
  }

  private next(slot: number): number {
    return (slot + 1) % (this.words.length / SLOT);
  }
}

function decodeOffset(words: Uint32Array, slot: number): number {
  return (words[slot * SLOT + 1] ?? 0) + HALF * (words[slot * SLOT + 2] ?? 0) - 1;
}

function withFile(path: string, use: (descriptor: number) => unknown): void {
  const descriptor = openSync(path, "r+");
  try {
    use(descriptor);
  } finally {
    closeSync(descriptor);
  }
}
