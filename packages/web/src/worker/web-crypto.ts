import { sha256 } from "@noble/hashes/sha2.js";

const WITHHELD =
  "the browser does not check signatures for a page on plain HTTP; open the page over HTTPS, or save it and open it from your disk";

const digest = (_algorithm: "SHA-256", bytes: Uint8Array): Promise<Uint8Array> => Promise.resolve(sha256(bytes));

/**
 * Browsers withhold Web Crypto from a page on plain HTTP. There, `work` gets a SHA-256 in its place.
 * If it asks for anything more, its result is thrown away, since it would blame the files for that.
 */
export async function withWebCrypto<Result>(work: () => Promise<Result>): Promise<Result> {
  if ("subtle" in Crypto.prototype) return work();
  const asked = new Set<string | symbol>();
  const subtle = new Proxy({}, { get: (_, name) => (name === "digest" ? digest : void asked.add(name)) });
  Object.defineProperty(crypto, "subtle", { value: subtle, configurable: true });
  const result = await work();
  if (asked.size > 0) throw new Error(WITHHELD);
  return result;
}
