// What `#sha256` is outside Node.
import { sha256 as digest } from "@noble/hashes/sha2.js";
import { bytesToHex, concatBytes, utf8ToBytes } from "@noble/hashes/utils.js";

/** Of the parts, one after another. */
export function sha256(...parts: Uint8Array[]): Uint8Array {
  return digest(concatBytes(...parts));
}

/** Of bytes, or of a text's UTF-8. */
export function sha256Hex(data: string | Uint8Array): string {
  return bytesToHex(digest(typeof data === "string" ? utf8ToBytes(data) : data));
}

/** As `sha256Hex`, of parts that need not fit in memory together. */
export function hashChunks(parts: Iterable<string | Uint8Array>): string {
  const hash = digest.create();
  for (const part of parts) hash.update(typeof part === "string" ? utf8ToBytes(part) : part);
  return bytesToHex(hash.digest());
}
