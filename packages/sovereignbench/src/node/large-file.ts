import { readBytes } from "@crossfoot/core/node";

const TWO_GIBIBYTES = 2 ** 31;

/** Test sets and raw records are JSON Lines, and may be far larger than core's limit for one document. */
export function readLargeFile(path: string): Uint8Array {
  return readBytes(path, TWO_GIBIBYTES);
}
