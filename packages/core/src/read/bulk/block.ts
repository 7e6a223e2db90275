import { NEWLINE, RETURN, SPACE, TAB } from "./codes.js";

/** Lines past this many bytes of a block take the plain path. */
const CAPACITY = 64 * 1024;
/** Zeros follow the block's bytes. Every reader stops at a zero, and comparing the longest key stays in the buffer. */
const PADDING = 256;
/** A place where all reading fails. */
export const NOWHERE = CAPACITY;

/** Some lines of valid UTF-8, as bytes to scan and as text to take strings from. Places count bytes. */
export class Block {
  /** One buffer serves every block, which lets V8 build its address into the readers. */
  readonly bytes: Uint8Array = new Uint8Array(CAPACITY + PADDING);
  readonly view: DataView = new DataView(this.bytes.buffer);
  /** What was loaded last. */
  source: Uint8Array | undefined;
  text = "";
  /** Where the value that was read last ends. */
  at = 0;
  /** How many more bytes than UTF-16 units lie before `at`. */
  drift = 0;
  private size = 0;

  load(bytes: Uint8Array, text: string): void {
    this.size = Math.min(bytes.length, CAPACITY);
    this.bytes.set(bytes.subarray(0, CAPACITY));
    // A file's last line may lack its end.
    if (bytes.length < CAPACITY) this.bytes[bytes.length] = NEWLINE;
    this.source = bytes;
    this.text = text;
    this.at = this.drift = 0;
  }

  /** Moves on to that offset of the text. False if it is past the bytes that were loaded. */
  seek(offset: number): boolean {
    if (this.text.length === this.source?.length) this.at = offset;
    for (; this.at < this.size && (this.at - this.drift < offset || this.driftAt(this.at) > 0); this.at++) {
      this.drift += this.driftAt(this.at);
    }
    return this.at < this.size;
  }

  /** What a byte adds to `drift`: 1 if it continues a character, and -1 if it starts one of two UTF-16 units. */
  driftAt(at: number): number {
    const byte = this.view.getUint8(at);
    return byte >= 0xf0 ? -1 : Number(byte >> 6 === 0b10);
  }

  pastSpace(from: number): number {
    let at = from;
    while (this.bytes[at] === SPACE || this.bytes[at] === TAB) at++;
    return at;
  }

  /** The text between two places, with only ASCII between them and `at`. */
  slice(start: number, end: number): string {
    return this.text.slice(start - this.drift, end - this.drift);
  }

  /** Gives up on the line. All that is read from here on fails too, so nothing needs to unwind. */
  fail(): -1 {
    this.at = NOWHERE;
    return -1;
  }

  get failed(): boolean {
    return this.at >= NOWHERE;
  }

  /** Moves past the end of the line, if nothing else is left of it. */
  endLine(): boolean {
    this.at = this.pastSpace(this.at);
    if (this.bytes[this.at] === RETURN) this.at++;
    return this.bytes[this.at++] === NEWLINE;
  }
}
