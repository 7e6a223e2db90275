import { sha256 } from "@noble/hashes/sha2.js";

/** Browsers withhold Web Crypto from a page on plain HTTP, and verifying needs its SHA-256. */
export function ensureDigest(): void {
  if ("subtle" in crypto) return;
  const digest = (_algorithm: "SHA-256", bytes: Uint8Array): Promise<Uint8Array> => Promise.resolve(sha256(bytes));
  Object.defineProperty(crypto, "subtle", { value: { digest } });
}
