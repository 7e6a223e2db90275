// The replay keys that have been used, in a hash table on disk: there may be millions, and none is needed in memory.
// The file is a row of tiers, each four times the last. A key lies in its bucket of the first tier that had room.
import { hash } from "node:crypto";
import { closeSync, constants, fdatasyncSync, openSync, readSync, writeSync } from "node:fs";

const DIGEST_BYTES = 24;
/** A digest, and the time until which it is kept as a double. A slot never straddles two sectors. */
const SLOT_BYTES = 32;
const BUCKET_BYTES = 32 * SLOT_BYTES;
const FIRST_TIER_BUCKETS = 256;
/** An empty slot has the time 0, and ends a search. One that was freed must not. */
const FREED = -1;

export class UsedKeys {
  private readonly descriptor: number;
  private readonly bucket = Buffer.alloc(BUCKET_BYTES);

  /** @param isNew If false, a missing file is an error: to go on without it would let every request run again. */
  constructor(path: string, isNew: boolean) {
    this.descriptor = openSync(path, constants.O_RDWR | (isNew ? constants.O_CREAT : 0), 0o600);
  }

  has(key: string): boolean {
    return this.search(digestKey(key), 0).isPresent;
  }

  /** Takes the place of a key that expired before `expired`, if there is one on the way. */
  add(key: string, keepUntil: number, expired: number): void {
    const digest = digestKey(key);
    this.write(this.search(digest, expired).position, digest, Math.max(1, keepUntil));
  }

  remove(key: string): void {
    const { position, isPresent } = this.search(digestKey(key), 0);
    if (isPresent) this.write(position, Buffer.alloc(DIGEST_BYTES), FREED);
  }

  sync(): void {
    fdatasyncSync(this.descriptor);
  }

  close(): void {
    closeSync(this.descriptor);
  }

  /** Where the key is, or else where it can go. */
  private search(digest: Buffer, expired: number): { position: number; isPresent: boolean } {
    const { bucket } = this;
    let reusable: number | undefined;
    for (let first = 0, count = FIRST_TIER_BUCKETS; ; first += count, count *= 4) {
      const start = (first + (digest.readUInt32LE(0) % count)) * BUCKET_BYTES;
      bucket.fill(0, readSync(this.descriptor, bucket, 0, BUCKET_BYTES, start));
      const found = bucket.indexOf(digest);
      if (found >= 0) return { position: start + found, isPresent: true };
      for (let at = 0; at < BUCKET_BYTES; at += SLOT_BYTES) {
        const keepUntil = bucket.readDoubleLE(at + DIGEST_BYTES);
        if (keepUntil === 0) return { position: reusable ?? start + at, isPresent: false };
        if (keepUntil < expired) reusable ??= start + at;
      }
    }
  }

  private write(position: number, digest: Buffer, keepUntil: number): void {
    const slot = Buffer.concat([digest], SLOT_BYTES);
    slot.writeDoubleLE(keepUntil, DIGEST_BYTES);
    writeSync(this.descriptor, slot, 0, SLOT_BYTES, position);
  }
}

function digestKey(key: string): Buffer {
  return hash("sha256", key, "buffer").subarray(0, DIGEST_BYTES);
}
