// Ed25519 keys in the text form that signed-note tools share.
import { InputError } from "@crossfoot/core";
import { show } from "@crossfoot/core/internal";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, concatBytes, hexToBytes, randomBytes, utf8ToBytes } from "@noble/hashes/utils.js";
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
  verify(signature: Uint8Array<ArrayBuffer>, text: string): Promise<boolean>;
}

export interface PrivateKey extends Named {
  readonly publicKey: string;
  sign(text: string): Promise<Uint8Array>;
}

export const PRIVATE = "PRIVATE+KEY+";
const ALGORITHM = "Ed25519";
const TYPE = Uint8Array.of(1);
const KEY = /^([^\s+]+)\+([0-9a-f]{8})\+([A-Za-z0-9+/]{44})$/;
const PKCS8_HEADER = "302e020100300506032b657004220420";

export function isKeyName(name: string): boolean {
  return /^[^\s+\p{Cc}\p{Cs}]+$/u.test(name);
}

export function looksLikePublicKey(text: string): boolean {
  return KEY.test(text.trim());
}

/**
 * A new key pair for one ledger. `name` is the ledger's origin, by convention a URL without its scheme.
 *
 * @example const { privateKey, publicKey } = await generateKeys("example.com/frost-watch");
 */
export async function generateKeys(name: string): Promise<KeyPair> {
  if (typeof name !== "string" || !isKeyName(name)) {
    const message = `a key's name has no spaces or plus signs, as in example.com/frost-watch; not ${show(name)}`;
    throw new InputError(message, { reason: "invalid-option" });
  }
  const seed = randomBytes(32);
  const { id, publicKey } = await keyFromSeed(name, seed);
  return { privateKey: `${PRIVATE}${encode(name, id, seed)}`, publicKey };
}

export async function readPrivateKey(text: string, file = "the private key"): Promise<PrivateKey> {
  const whole = text.trim();
  const parts = whole.startsWith(PRIVATE) ? decode(whole.slice(PRIVATE.length)) : undefined;
  const key = parts && (await keyFromSeed(parts.name, parts.bytes));
  if (key && key.id === parts.id) return key;
  const problem = looksLikePublicKey(whole)
    ? "is a public key, and signing needs the private one"
    : "is not a signed-note private key";
  throw new InputError(`${file} ${problem}`, { hint: "`crossfoot aap keygen` writes one as PREFIX.key." });
}

export async function readPublicKey(text: string, file = "the public key"): Promise<PublicKey> {
  const parts = decode(text.trim());
  if (!parts || idOf(parts.name, parts.bytes) !== parts.id) {
    const problem = text.includes(PRIVATE)
      ? "is a private key, which must stay secret"
      : "is not a signed-note public key";
    throw new InputError(`${file} ${problem}`, { hint: "`crossfoot aap keygen` writes the public key as PREFIX.pub." });
  }
  const key = await crypto.subtle.importKey("raw", parts.bytes, ALGORITHM, false, ["verify"]);
  const verify: PublicKey["verify"] = (signature, signed) =>
    crypto.subtle.verify(ALGORITHM, key, signature, bytesOf(signed));
  return { name: parts.name, id: parts.id, verify };
}

async function keyFromSeed(name: string, seed: Uint8Array): Promise<PrivateKey> {
  const pkcs8 = new Uint8Array(concatBytes(hexToBytes(PKCS8_HEADER), seed));
  const key = await crypto.subtle.importKey("pkcs8", pkcs8, ALGORITHM, true, ["sign"]);
  const { x = "" } = await crypto.subtle.exportKey("jwk", key);
  const point = fromBase64(`${x.replaceAll("-", "+").replaceAll("_", "/")}=`) ?? new Uint8Array();
  const id = idOf(name, point);
  const sign: PrivateKey["sign"] = async (text) =>
    new Uint8Array(await crypto.subtle.sign(ALGORITHM, key, bytesOf(text)));
  return { name, id, publicKey: encode(name, id, point), sign };
}

function bytesOf(text: string): Uint8Array<ArrayBuffer> {
  return new Uint8Array(utf8ToBytes(text));
}

function idOf(name: string, point: Uint8Array): string {
  return bytesToHex(sha256(concatBytes(utf8ToBytes(`${name}\n`), TYPE, point)).subarray(0, 4));
}

function encode(name: string, id: string, bytes: Uint8Array): string {
  return `${name}+${id}+${toBase64(concatBytes(TYPE, bytes))}`;
}

function decode(text: string): (Named & { bytes: Uint8Array<ArrayBuffer> }) | undefined {
  const [, name = "", id = "", encoded = ""] = KEY.exec(text) ?? [];
  const bytes = fromBase64(encoded);
  return bytes && bytes[0] === TYPE[0] && isKeyName(name) ? { name, id, bytes: bytes.slice(1) } : undefined;
}
