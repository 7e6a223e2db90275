// Ed25519 keys in the text form that signed-note tools share.
import { InputError, show } from "@crossfoot/core";
import { ed25519 } from "@noble/curves/ed25519.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, concatBytes, randomBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { fromBase64, toBase64 } from "./bytes.js";

export interface KeyPair {
  privateKey: string;
  publicKey: string;
}

interface Named {
  readonly name: string;
  /** Eight hex digits. */
  readonly id: string;
}

export interface PublicKey extends Named {
  verify(signature: Uint8Array, text: string): boolean;
}

export interface PrivateKey extends Named {
  readonly publicKey: string;
  sign(text: string): Uint8Array;
}

export const PRIVATE = "PRIVATE+KEY+";
const TYPE = Uint8Array.of(1);
const KEY = /^([^\s+]+)\+([0-9a-f]{8})\+([A-Za-z0-9+/]{44})$/;

export function isKeyName(name: string): boolean {
  return /^[^\s+\p{Cc}\p{Cs}]+$/u.test(name);
}

export function looksLikePublicKey(text: string): boolean {
  return KEY.test(text.trim());
}

/**
 * A new key pair for one ledger. `name` is the ledger's origin, by convention a URL without its scheme.
 *
 * @example const { privateKey, publicKey } = generateKeys("example.com/frost-watch");
 */
export function generateKeys(name: string): KeyPair {
  if (typeof name !== "string" || !isKeyName(name)) {
    const message = `a key's name has no spaces or plus signs, as in example.com/frost-watch; not ${show(name)}`;
    throw new InputError(message, { reason: "invalid-option" });
  }
  const seed = randomBytes(32);
  const { id, publicKey } = keyFromSeed(name, seed);
  return { privateKey: `${PRIVATE}${encode(name, id, seed)}`, publicKey };
}

export function readPrivateKey(text: string, file = "the private key"): PrivateKey {
  const whole = text.trim();
  const parts = whole.startsWith(PRIVATE) ? decode(whole.slice(PRIVATE.length)) : undefined;
  const key = parts && keyFromSeed(parts.name, parts.bytes);
  if (key && key.id === parts.id) return key;
  const problem = looksLikePublicKey(whole)
    ? "is a public key, and signing needs the private one"
    : "is not a signed-note private key";
  throw new InputError(`${file} ${problem}`, { hint: "`crossfoot aap keygen` writes one as PREFIX.key." });
}

export function readPublicKey(text: string, file = "the public key"): PublicKey {
  const parts = decode(text.trim());
  if (!parts || idOf(parts.name, parts.bytes) !== parts.id) {
    const problem = text.includes(PRIVATE)
      ? "is a private key, which must stay secret"
      : "is not a signed-note public key";
    throw new InputError(`${file} ${problem}`, { hint: "`crossfoot aap keygen` writes the public key as PREFIX.pub." });
  }
  const verify: PublicKey["verify"] = (signature, signed) =>
    signature.length === 64 && ed25519.verify(signature, utf8ToBytes(signed), parts.bytes, { zip215: false });
  return { name: parts.name, id: parts.id, verify };
}

function keyFromSeed(name: string, seed: Uint8Array): PrivateKey {
  const point = ed25519.getPublicKey(seed);
  const id = idOf(name, point);
  return { name, id, publicKey: encode(name, id, point), sign: (text) => ed25519.sign(utf8ToBytes(text), seed) };
}

function idOf(name: string, point: Uint8Array): string {
  return bytesToHex(sha256(concatBytes(utf8ToBytes(`${name}\n`), TYPE, point)).subarray(0, 4));
}

function encode(name: string, id: string, bytes: Uint8Array): string {
  return `${name}+${id}+${toBase64(concatBytes(TYPE, bytes))}`;
}

function decode(text: string): (Named & { bytes: Uint8Array }) | undefined {
  const [, name = "", id = "", encoded = ""] = KEY.exec(text) ?? [];
  const bytes = fromBase64(encoded);
  return bytes && bytes[0] === TYPE[0] && isKeyName(name) ? { name, id, bytes: bytes.slice(1) } : undefined;
}
