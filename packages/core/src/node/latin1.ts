// What `#latin1` is in Node: many times faster than its twin for browsers, ../read/latin1.ts.
export { isAscii } from "node:buffer";

/** One character for each byte, so that offsets are the same in both. Only the ASCII among them is right. */
export function decodeLatin1(bytes: Uint8Array): string {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("latin1");
}
