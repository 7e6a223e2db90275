// What `#decode` is outside Node.
export { decodeUtf8 as decodeLongUtf8 } from "./encoding.js";

const decoder = new TextDecoder("latin1");

/** One character for each byte, so that offsets are the same in both. Only the ASCII among them is right. */
export function decodeLatin1(bytes: Uint8Array): string {
  return decoder.decode(bytes);
}

export function isAscii(bytes: Uint8Array): boolean {
  return bytes.every((byte) => byte < 0x80);
}
