// What `#sha256` is in Node: several times faster than its twin for browsers, ../check/sha256.ts.
import type * as Crypto from "node:crypto";

let loaded: typeof Crypto | undefined;

/** On first use, since most checks hash nothing. */
function loadCrypto(): typeof Crypto {
  return (loaded ??= process.getBuiltinModule("node:crypto"));
}

/** Of the parts, one after another. */
export function sha256(...parts: Uint8Array[]): Uint8Array {
  const whole = (parts.length === 1 ? parts[0] : undefined) ?? Buffer.concat(parts);
  // A Buffer from Node's pool costs far less than the new one that `hash` would make.
  return Buffer.from(loadCrypto().hash("sha256", whole, "binary"), "binary");
}

/** Of bytes, or of a text's UTF-8. */
export function sha256Hex(data: string | Uint8Array): string {
  return loadCrypto().hash("sha256", data, "hex");
}

/** As `sha256Hex`, of parts that need not fit in memory together. */
export function hashChunks(parts: Iterable<string | Uint8Array>): string {
  const hash = loadCrypto().createHash("sha256");
  for (const part of parts) hash.update(part);
  return hash.digest("hex");
}
