// The signed note of c2sp.org/signed-note, and its Ed25519 keys in the text form that its tools share.
import { InputError, optionError, show } from "@crossfoot/core";
import { sha256 } from "@crossfoot/core/hash";
import { toBase64 } from "@exodus/bytes/base64.js";
import { ed25519 } from "@noble/curves/ed25519.js";
import { bytesToHex, concatBytes, hexToBytes, randomBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { parseBase64 } from "./lines.js";

export interface KeyPair {
  privateKey: string;
  publicKey: string;
}

interface Key {
  readonly name: string;
  /** Eight hex digits. */
  readonly id: string;
  /** A public key's point, or a private key's seed. */
  readonly bytes: Uint8Array;
}

export type PublicKey = Key;
export type PrivateKey = Key & { readonly publicKey: PublicKey };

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
  if (typeof name !== "string" || !isKeyName(name))
    throw optionError(`a key's name has no spaces or plus signs, as in example.com/frost-watch; not ${show(name)}`);
  const key = derivePrivateKey(name, randomBytes(32));
  return { privateKey: `${PRIVATE}${formatKey(key)}`, publicKey: formatKey(key.publicKey) };
}

export function readPrivateKey(text: string, file = "the private key"): PrivateKey {
  const stated = text.trim().startsWith(PRIVATE) ? parseKey(text.trim().slice(PRIVATE.length)) : undefined;
  const key = stated && derivePrivateKey(stated.name, stated.bytes);
  if (key && key.id === stated.id) return key;
  const problem = looksLikePublicKey(text)
    ? "a public key, and signing needs the private one"
    : "not a signed-note private key";
  throw new InputError(`${file} is ${problem}`, { hint: "`crossfoot aap keygen` writes one as PREFIX.key." });
}

export function readPublicKey(text: string, file = "the public key"): PublicKey {
  const key = parseKey(text.trim());
  if (key && computeKeyId(key.name, key.bytes) === key.id) return key;
  const problem = text.includes(PRIVATE) ? "a private key, which must stay secret" : "not a signed-note public key";
  throw new InputError(`${file} is ${problem}`, {
    hint: "`crossfoot aap keygen` writes the public key as PREFIX.pub.",
  });
}

function derivePrivateKey(name: string, seed: Uint8Array): PrivateKey {
  const point = ed25519.getPublicKey(seed);
  const id = computeKeyId(name, point);
  return { name, id, bytes: seed, publicKey: { name, id, bytes: point } };
}

function computeKeyId(name: string, point: Uint8Array): string {
  return bytesToHex(sha256(utf8ToBytes(`${name}\n`), TYPE, point).subarray(0, 4));
}

function formatKey({ name, id, bytes }: Key): string {
  return `${name}+${id}+${toBase64(concatBytes(TYPE, bytes))}`;
}

function parseKey(text: string): Key | undefined {
  const [, name = "", id = "", encoded = ""] = KEY.exec(text) ?? [];
  const bytes = parseBase64(encoded);
  return bytes && bytes[0] === TYPE[0] && isKeyName(name) ? { name, id, bytes: bytes.slice(1) } : undefined;
}

export interface Note {
  /** With its last newline. */
  readonly text: string;
  readonly signatures: readonly { name: string; id: string; signature: Uint8Array }[];
}

const MOST_SIGNATURES = 100;

export function signNote(text: string, key: PrivateKey): string {
  const signature = ed25519.sign(utf8ToBytes(text), key.bytes);
  return `${text}\n— ${key.name} ${toBase64(concatBytes(hexToBytes(key.id), signature))}\n`;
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
    const bytes = parseBase64(encoded);
    if (!bytes || bytes.length < 5 || !isKeyName(name)) return [];
    return { name, id: bytesToHex(bytes.subarray(0, 4)), signature: bytes.slice(4) };
  });
  if (signatures.length < lines.length) return "a signature line is malformed";
  return { text: note.slice(0, split + 1), signatures };
}

/** What is wrong, unless one of the keys signed the note and no signature under any of them is false. */
export function findSignatureFault({ text, signatures }: Note, keys: readonly PublicKey[]): string | undefined {
  let isSigned = false;
  for (const { name, id, signature } of signatures) {
    const key = keys.find((known) => known.name === name && known.id === id);
    if (!key) continue;
    isSigned = signature.length === 64 && ed25519.verify(signature, utf8ToBytes(text), key.bytes, { zip215: false });
    if (!isSigned) return `the signature of ${show(name)} does not match, so it was changed after signing`;
  }
  const label = (key: { name: string; id: string } | undefined): string => show(`${key?.name ?? ""}+${key?.id ?? ""}`);
  return isSigned ? undefined : `it is signed by ${label(signatures[0])}, and not by the given key, ${label(keys[0])}`;
}
