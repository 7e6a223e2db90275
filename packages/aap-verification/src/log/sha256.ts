// What `#sha256` is in a browser. Node has a faster one in ../node/sha256.ts.
import { sha256 as digest } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";

/** Of the parts, one after another. */
export function sha256(...parts: Uint8Array[]): Uint8Array {
  const hash = digest.create();
  for (const part of parts) hash.update(part);
  return hash.digest();
}

export function sha256Hex(text: string): string {
  return bytesToHex(digest(utf8ToBytes(text)));
}
