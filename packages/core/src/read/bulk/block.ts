import { decodeLatin1 } from "#decode";
import { NEWLINE, RETURN, SPACE, TAB } from "./codes.js";

/** Lines past this many bytes of a block take the plain path. */
const CAPACITY = 64 * 1024;
/** Zeros follow the block's bytes. Every reader stops at a zero, and comparing the longest key stays in the buffer. */
const PADDING = 256;
/** A place where all reading fails. */
export const NOWHERE = CAPACITY;

/** Some lines, as bytes to scan and as text to take strings from. Places count bytes. */
export class Block {
  /** One buffer serves every block, which lets V8 build its address into the readers. */
  readonly bytes: Uint8Array = new Uint8Array(CAPACITY + PADDING);
  readonly view: DataView = new DataView(this.bytes.buffer);
  /** What was loaded last. */
  source: Uint8Array | undefined;
  /** Where the value that was read last ends. */
  at = 0;
  /**
   * A character for each byte, right only for ASCII. One character beyond ASCII would slow the decoding of the whole
   * block and every string taken from it, so the strings that have one are decoded apart.
   */
  private ascii = "";
  /** The true text of the line, up to the place `lineKnownTo`. */
  private line = "";
  private lineKnownTo = 0;

  load(lines: Uint8Array): void {
    const loaded = lines.subarray(0, CAPACITY);
    this.source = lines;
    this.bytes.set(loaded);
    // A file's last line may lack its end.
    if (lines.length < CAPACITY) this.bytes[lines.length] = NEWLINE;
    this.ascii = decodeLatin1(loaded);
  }

  startLine(at: number): void {
    this.line = "";
    this.at = this.lineKnownTo = Math.min(at, NOWHERE);
  }

  pastSpace(from: number): number {
    let at = from;
    while (this.bytes[at] === SPACE || this.bytes[at] === TAB) at++;
    return at;
  }

  /** The ASCII between two places. */
  slice(start: number, end: number): string {
    return this.ascii.slice(start, end);
  }

  /** Takes the true text of a part of the line that is not ASCII. */
  setText(start: number, end: number, text: string): void {
    this.line += this.slice(this.lineKnownTo, start) + text;
    this.lineKnownTo = end;
  }

  /** Gives up on the line. All that is read from here on fails too, so nothing needs to unwind. */
  fail(): -1 {
    this.at = NOWHERE;
    return -1;
  }

  get failed(): boolean {
    return this.at >= NOWHERE;
  }

  /** Moves past the end of the line and gives its text, if nothing else is left of it. */
  endLine(): string | undefined {
    let end = this.pastSpace(this.at);
    if (this.bytes[end] === RETURN) end++;
    this.at = end + 1;
    return this.bytes[end] === NEWLINE ? this.line + this.slice(this.lineKnownTo, end) : undefined;
  }
}
