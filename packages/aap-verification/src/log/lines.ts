import { InputError, LIMITS } from "@crossfoot/core";
import { fromBase64 } from "@exodus/bytes/base64.js";
import { concatBytes } from "@noble/hashes/utils.js";

/** A file's content: whole, or as chunks that are not reused, read again each time that they are iterated. */
export type Content = string | Uint8Array | Iterable<Uint8Array>;

export interface NamedFile<T = Content> {
  /** For findings. */
  name: string;
  /** An iterable of chunks must start afresh each time that it is iterated, so not a generator object. */
  content: T;
}

export const LF = 0x0a;
const [CR, SPACE] = [0x0d, 0x20];
const LARGEST_CHUNK = 256 * 1024;

/** Undefined unless `text` is the one standard spelling of its bytes, so that no changed character goes unnoticed. */
export function parseBase64(text: string): Uint8Array | undefined {
  return attempt(() => fromBase64(text, { padding: true }));
}

export function attempt<T>(parse: () => T): T | undefined {
  try {
    return parse();
  } catch {
    return undefined;
  }
}

export function isBlank(line: Uint8Array): boolean {
  return line.every((byte) => byte <= SPACE);
}

/** The content in parts that each end with an LF, but for the last. */
export function* splitBlocks(content: Content): Generator<Uint8Array, void> {
  const whole = typeof content === "string" ? new TextEncoder().encode(content) : content;
  let tail: Uint8Array = new Uint8Array();
  for (const chunk of cutChunks(whole instanceof Uint8Array ? [whole] : whole)) {
    const bytes = tail.length > 0 ? concatBytes(tail, chunk) : chunk;
    tail = bytes.subarray(bytes.lastIndexOf(LF) + 1);
    if (tail.length > LIMITS.recordSize)
      throw new InputError(`a line is longer than ${LIMITS.recordSize / 2 ** 20} MiB, the limit`, {
        reason: "too-large",
      });
    yield bytes.subarray(0, bytes.length - tail.length);
  }
  // Spaces after the last line end are not yet a line.
  if (!isBlank(tail)) yield tail;
}

/** A file that is in memory, as from a zip, is held to the same limits as one that is streamed. */
function* cutChunks(chunks: Iterable<Uint8Array>): Generator<Uint8Array, void> {
  for (const chunk of chunks)
    for (let at = 0; at < chunk.length; at += LARGEST_CHUNK) yield chunk.subarray(at, at + LARGEST_CHUNK);
}

/** A ledger's leaves: its lines without LF or CRLF. */
export function* splitLines(content: Content): Generator<Uint8Array, void> {
  for (const block of splitBlocks(content)) {
    for (let start = 0, end; start < block.length; start = end + 1) {
      end = block.indexOf(LF, start);
      if (end < 0) end = block.length;
      yield block.subarray(start, end > start && block[end - 1] === CR ? end - 1 : end);
    }
  }
}
