// What `#decode` is in Node: several times faster than its twin for browsers, ../read/decode.ts.
import { transcode } from "node:buffer";

export { isAscii } from "node:buffer";

/** One character for each byte, so that offsets are the same in both. Only the ASCII among them is right. */
export function decodeLatin1(bytes: Uint8Array): string {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("latin1");
}

/** As `decodeUtf8`, which is the quicker for a short text and the slower for a long one. */
export function decodeLongUtf8(bytes: Uint8Array): string | undefined {
  try {
    return transcode(bytes, "utf8", "utf16le").toString("utf16le");
  } catch {
    return undefined;
  }
}
