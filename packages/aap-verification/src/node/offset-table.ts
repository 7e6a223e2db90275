import { closeSync, fstatSync, fsyncSync, openSync, readFileSync, readSync, writeSync } from "node:fs";
import { writeFileAtomic } from "@crossfoot/core/node";

/** A key's hash, and the byte at which its record's line starts. */
export type Offset = readonly [hash: number, offset: number];

/** Four bytes of hash, and six of offset counted from 1, so that zeros are an empty slot. */
const SLOT = 10;
const FEWEST_SLOTS = 4096;

/** A hash table in a file, probed in order and never more than half full. A look-up reads a few slots of it. */
export class OffsetTable {
  private readonly descriptor: number;
  private readonly slots: number;

  constructor(private readonly path: string) {
    this.descriptor = openSync(path, "r+");
    this.slots = fstatSync(this.descriptor).size / SLOT;
  }

  static write(path: string, entries: readonly Offset[]): void {
    const slots = Math.max(FEWEST_SLOTS, 4 * entries.length);
    const table = Buffer.alloc(slots * SLOT);
    for (const entry of entries) {
      let slot = homeOf(entry[0], slots);
      while (decode(table, slot)) slot = (slot + 1) % slots;
      encode(entry, table, slot);
    }
    writeFileAtomic(path, table);
  }

  offsetsOf(hash: number): number[] {
    return this.probe(hash).entries.flatMap(([found, offset]) => (found === hash ? offset : []));
  }

  /** `total` counts the entries that the table then has. */
  add(entries: readonly Offset[], total: number): void {
    if (2 * total > this.slots) {
      const table = readFileSync(this.path);
      const old = Array.from({ length: this.slots }, (_, slot) => decode(table, slot)).filter(
        (entry) => entry !== undefined,
      );
      return OffsetTable.write(this.path, old.concat(entries));
    }
    const bytes = Buffer.alloc(SLOT);
    for (const entry of entries) {
      encode(entry, bytes, 0);
      if (writeSync(this.descriptor, bytes, 0, SLOT, this.probe(entry[0]).free * SLOT) < SLOT)
        throw new Error("a short write");
    }
    fsyncSync(this.descriptor);
  }

  close(): void {
    closeSync(this.descriptor);
  }

  private probe(hash: number): { entries: Offset[]; free: number } {
    const [entries, bytes] = [[] as Offset[], Buffer.alloc(SLOT)];
    for (let slot = homeOf(hash, this.slots); entries.length < this.slots; slot = (slot + 1) % this.slots) {
      readSync(this.descriptor, bytes, 0, SLOT, slot * SLOT);
      const entry = decode(bytes, 0);
      if (!entry) return { entries, free: slot };
      entries.push(entry);
    }
    throw new Error("the table is full");
  }
}

/** The multiplication spreads ids that differ only in their last character. */
function homeOf(hash: number, slots: number): number {
  return Math.floor(((Math.imul(hash, 0x9e3779b1) >>> 0) / 2 ** 32) * slots);
}

function decode(table: Buffer, slot: number): Offset | undefined {
  const offset = table.readUIntLE(slot * SLOT + 4, 6);
  return offset === 0 ? undefined : [table.readUInt32LE(slot * SLOT), offset - 1];
}

function encode([hash, offset]: Offset, table: Buffer, slot: number): void {
  table.writeUInt32LE(hash, slot * SLOT);
  table.writeUIntLE(offset + 1, slot * SLOT + 4, 6);
}
