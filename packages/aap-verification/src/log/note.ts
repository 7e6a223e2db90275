// The signed note of c2sp.org/signed-note.
import { show } from "@crossfoot/core";
import { bytesToHex, concatBytes, hexToBytes } from "@noble/hashes/utils.js";
import { fromBase64, toBase64 } from "./bytes.js";
import { isKeyName, type PrivateKey, type PublicKey } from "./keys.js";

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
export function signatureFault({ text, signatures }: Note, keys: readonly PublicKey[]): string | undefined {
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
