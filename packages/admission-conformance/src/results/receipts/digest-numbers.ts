// An audit must know each of millions of receipts again, and as keys of a `Map` their digests would fill the heap.

/** The first 160 bits of a digest tell it from every other. */
const WORDS = 5;
const EMPTY = 0;

/** Numbers SHA-256 digests from 0, in the order in which they are first seen. */
export class DigestNumbers {
  size = 0;
  /** Each digest in its turn, and after the last, the one that is being looked up. */
  private words = new Int32Array(WORDS * 512);
  /** Numbers from 1, probed in order and never more than half full. */
  private slots = new Int32Array(1024);

  /** `digest` is in lowercase hex. */
  find(digest: string): number | undefined {
    const held = this.slots[this.findSlot(this.stage(digest))] ?? EMPTY;
    return held === EMPTY ? undefined : held - 1;
  }

  /** Gives the digest's number, which is the old `size` if it is new. */
  add(digest: string): number {
    const slot = this.findSlot(this.stage(digest));
    const held = this.slots[slot] ?? EMPTY;
    if (held !== EMPTY) return held - 1;
    this.slots[slot] = ++this.size;
    if (this.size * WORDS === this.words.length) this.grow();
    return this.size - 1;
  }

  /** Writes a digest after the last, and gives its place. */
  private stage(digest: string): number {
    const start = this.size * WORDS;
    for (let at = 0, word = 0; at < WORDS * 8; at++) {
      const code = digest.charCodeAt(at);
      word = (word << 4) | (code <= 57 ? code - 48 : code - 87);
      this.words[start + (at >> 3)] = word;
    }
    return start;
  }

  /** The slot of the digest at `start`, or the empty one where it belongs. */
  private findSlot(start: number): number {
    const { words, slots } = this;
    for (let slot = (words[start] ?? 0) & (slots.length - 1); ; slot = (slot + 1) & (slots.length - 1)) {
      const held = slots[slot] ?? EMPTY;
      if (held === EMPTY) return slot;
      let same = 0;
      while (same < WORDS && words[(held - 1) * WORDS + same] === words[start + same]) same++;
      if (same === WORDS) return slot;
    }
  }

  private grow(): void {
    const { words, slots } = this;
    [this.words, this.slots] = [new Int32Array(words.length * 2), new Int32Array(slots.length * 2)];
    this.words.set(words);
    for (let number = 0; number < this.size; number++) this.slots[this.findSlot(number * WORDS)] = number + 1;
  }
}
