// Finds a value's unsalted hash in a token. Anyone can test a guess against such a hash.
import { md5, sha1 } from "@noble/hashes/legacy.js";
import { sha224, sha256, sha384, sha512 } from "@noble/hashes/sha2.js";
import { sha3_256 } from "@noble/hashes/sha3.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { base64ToBytes, findHexPayload } from "./encodings.js";

/** The length of each digest in hex, by the name that Node gives its algorithm. */
const LENGTHS = { md5: 32, sha1: 40, sha256: 64, sha224: 56, sha384: 96, sha512: 128, "sha3-256": 64 };
type Algorithm = keyof typeof LENGTHS;
const ALL = Object.keys(LENGTHS) as Algorithm[];
const USUAL: readonly Algorithm[] = ["md5", "sha1", "sha256"];
/** Fewer hex digits would meet one of so many digests by chance, so they are held only against the usual ones' starts. */
const SHORTEST_TELLING = 8;
const DIGEST =
  /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|(?<![a-z\d])[\da-f]{6,}(?![\w+/-])|(?<![a-z\d])([\w+/-]{11,})/gi;

/** Gives a text's digest in hex. Node's `crypto.hash` is one, and is four times as quick as the portable one. */
export type Hash = (algorithm: Algorithm, text: string) => string;

/** The library is named only here, so that a command which has Node's does not load it. */
const portableHash: Hash = (algorithm, text) =>
  bytesToHex({ md5, sha1, sha256, sha224, sha384, sha512, "sha3-256": sha3_256 }[algorithm](utf8ToBytes(text)));

/** Whether a token has the MD5 or SHA of a value, or an end of it, in hex or Base64. */
export function holdsUnsaltedHash(token: string, value: string, hash: Hash = portableHash): boolean {
  // Lists of e-mail addresses and phone numbers are usually hashed in these forms.
  const plain = /^\+?[\d ().-]+$/.test(value) ? value.replace(/\D/g, "") : value.toLowerCase();
  return readDigests(token).some(
    (stated) => isDigestOf(value, stated, hash) || (plain !== value && isDigestOf(plain, stated, hash)),
  );
}

/** In lower-case hex. */
function readDigests(token: string): string[] {
  const hex = findHexPayload(token);
  if (hex !== undefined) return [hex];
  // A label in front would pass for the start of Base64.
  const runs = token.replace(/^\W*(?:[A-Za-z]+_)+(?=[\w+/-]{6})/, "").matchAll(DIGEST);
  return Array.from(runs, ([run, base64]) =>
    base64 === undefined ? run.replaceAll("-", "").toLowerCase() : bytesToHex(base64ToBytes(run)),
  );
}

function isDigestOf(value: string, stated: string, hash: Hash): boolean {
  if (stated.length < SHORTEST_TELLING) return USUAL.some((algorithm) => hash(algorithm, value).startsWith(stated));
  return ALL.some((algorithm) => {
    if (LENGTHS[algorithm] < stated.length) return false;
    const digest = hash(algorithm, value);
    return digest.startsWith(stated) || digest.endsWith(stated);
  });
}
