// What `#sha256` is in Node: several times faster than ../log/sha256.ts, which is its twin for browsers.
import { hash } from "node:crypto";

/** Of the parts, one after another. */
export function sha256(...parts: Uint8Array[]): Uint8Array {
  // A Buffer from Node's pool costs far less than the new one that `hash` would make.
  return Buffer.from(hash("sha256", Buffer.concat(parts), "binary"), "binary");
}

export function sha256Hex(text: string): string {
  return hash("sha256", text);
}
