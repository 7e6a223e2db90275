import { InputError, LIMITS } from "@crossfoot/core";
import { concatBytes } from "@noble/hashes/utils.js";

/** A file's content: whole, or as chunks that are not reused, read again each time that they are iterated. */
export type Content = string | Uint8Array | Iterable<Uint8Array>;

export interface NamedFile<T = Content> {
  /** For findings. */
  name: string;
  /** An iterable of chunks must start afresh each time that it is iterated, so not a generator object. */
  content: T;
}

const [LF, CR, SPACE] = [0x0a, 0x0d, 0x20];

export function toBase64(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/** Undefined unless `text` is the one standard spelling of its bytes, so that no changed character goes unnoticed. */
export function fromBase64(text: string): Uint8Array | undefined {
  if (text.length % 4 !== 0 || !/^[A-Za-z0-9+/]*={0,2}$/.test(text)) return undefined;
  const bytes = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  return toBase64(bytes) === text ? bytes : undefined;
}

export function sameBytes(a: Uint8Array, b: Uint8Array): boolean {
  if (a.length !== b.length) return false;
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return false;
  return true;
}

export function isBlank(line: Uint8Array): boolean {
  return line.every((byte) => byte <= SPACE);
}

/** A ledger's leaves: its lines without LF or CRLF. Spaces after the last line end are not yet a line. */
export function* splitLines(content: Content): Generator<Uint8Array, void> {
  const whole = typeof content === "string" ? new TextEncoder().encode(content) : content;
  let tail: Uint8Array = new Uint8Array();
  for (const chunk of whole instanceof Uint8Array ? [whole] : whole) {
    let start = 0;
    for (let end = chunk.indexOf(LF); end >= 0; end = chunk.indexOf(LF, (start = end + 1))) {
      const line = chunk.subarray(start, end);
      yield withoutReturn(start === 0 ? concatBytes(tail, line) : line);
    }
    tail = start === 0 ? concatBytes(tail, chunk) : chunk.subarray(start);
    if (tail.length > LIMITS.recordSize)
      throw new InputError("a line is longer than a record may be", { reason: "too-large" });
  }
  if (!isBlank(tail)) yield withoutReturn(tail);
}

function withoutReturn(line: Uint8Array): Uint8Array {
  return line.at(-1) === CR ? line.subarray(0, -1) : line;
}
