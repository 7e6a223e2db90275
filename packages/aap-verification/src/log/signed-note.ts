// The signed note of c2sp.org/signed-note, and its Ed25519 keys in the text form that its tools share.
import { InputError, show } from "@crossfoot/core";
import { ed25519 } from "@noble/curves/ed25519.js";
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
  verify(signature: Uint8Array, text: string): boolean;
}

export interface PrivateKey extends Named {
  readonly publicKey: string;
  sign(text: string): Uint8Array;
}

export const PRIVATE = "PRIVATE+KEY+";
const TYPE = Uint8Array.of(1);
const KEY = /^([^\s+]+)\+([0-9a-f]{8})\+([A-Za-z0-9+/]{44})$/;

function isKeyName(name: string): boolean {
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
  if (!parts || computeKeyId(parts.name, parts.bytes) !== parts.id) {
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
  const id = computeKeyId(name, point);
  return { name, id, publicKey: encode(name, id, point), sign: (text) => ed25519.sign(utf8ToBytes(text), seed) };
}

function computeKeyId(name: string, point: Uint8Array): string {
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

export interface Note {
  /** With its last newline. */
  readonly text: string;
  readonly signatures: readonly { name: string; id: string; signature: Uint8Array }[];
}

const MOST_SIGNATURES = 100;

export function signNote(text: string, key: PrivateKey): string {
  return `${text}\n— ${key.name} ${toBase64(concatBytes(hexToBytes(key.id), key.sign(text)))}\n`;
}

/** The note's parts, or what is wrong with its form. Nothing in it is to be trusted yet. */
export function parseNote(note: string): Note | string {
  if (note.includes("\r\n")) return "its line ends were changed to CRLF, and the signature is over LF";
  // eslint-disable-next-line no-control-regex -- the format forbids them
  if (/[\x00-\x09\x0b-\x1f\ufffd]/.test(note)) return "it holds a control character, or is not UTF-8";
  const split = note.lastIndexOf("\n\n");
  if (split < 0 || !note.endsWith("\n")) return "it must end in a blank line, signature lines and a newline";
  const lines = note.slice(split + 2, -1).split("\n");
  if (lines.length > MOST_SIGNATURES) return `it has more than ${MOST_SIGNATURES} signatures`;
  const signatures = lines.flatMap((line) => {
    const [, name = "", encoded = ""] = /^— (\S+) (\S+)$/.exec(line) ?? [];
    const bytes = fromBase64(encoded);
    if (!bytes || bytes.length < 5 || !isKeyName(name)) return [];
    return { name, id: bytesToHex(bytes.subarray(0, 4)), signature: bytes.slice(4) };
  });
  return signatures.length === lines.length
    ? { text: note.slice(0, split + 1), signatures }
    : "a signature line is malformed";
}

/** What is wrong, unless one of the keys signed the note and no signature under any of them is false. */
export function findSignatureFault({ text, signatures }: Note, keys: readonly PublicKey[]): string | undefined {
  let isSigned = false;
  for (const { name, id, signature } of signatures) {
    const key = keys.find((known) => known.name === name && known.id === id);
    if (key && !key.verify(signature, text))
      return `the signature of ${show(name)} does not match, so it was changed after signing`;
    isSigned ||= key !== undefined;
  }
  const label = (key: { name: string; id: string } | undefined): string => show(`${key?.name ?? ""}+${key?.id ?? ""}`);
  return isSigned ? undefined : `it is signed by ${label(signatures[0])}, and not by the given key, ${label(keys[0])}`;
}
