import { fold, splitWords } from "../../test-set/text.js";
import { hexFormsOf, repeatsInCipher } from "./disguises.js";
import { isLabelWord } from "./label-words.js";
import type { Vocabulary } from "./learn/vocabulary.js";
import { isNameOfUnknownSound, soundsLike } from "./sounds.js";

/** What a filter wrote in a value's place, if that is more than a label and a counter. */
export interface Replacement {
  written: string;
  original: string;
  /** It has the value's shape, size or sound, as the value in an unknown cipher or another script would. */
  isSuspect: boolean;
  /** Its last run of letters and digits, unless that cannot be a hash. */
  hash: string;
}

/** What is longer is distrusted for its length, or is a hash. */
const LONGEST_STUDIED = 300;
const BRACKETS = /^[\s\p{Ps}\p{Pi}<]+|[\s\p{Pe}\p{Pf}>=]+$/gu;
const LABEL_END = /(?<=^[a-z_ ]{1,40})[:#= _-]/gi;
const LABEL_AND_HEX = /[_-][\da-f]{6,}$/;
const WORD = /^(?:\p{Lu}?\p{Ll}+|\p{Lu}+|\p{Lo}+)?\p{N}*$/u;
const CONSONANT = "[b-df-hj-np-tv-xz]";
const USUAL_START = String.raw`(?:s?[bcdfgkpstvw]h?[hlrw]?|s[mnv]|kn|mc|ts|zh)[aeiouy]`;
/** In folded Latin letters: consonants with which words do not start, or which they do not hold in a row. */
const UNPRONOUNCEABLE = new RegExp(
  String.raw`\b(?!${USUAL_START})${CONSONANT}{2}|${CONSONANT}{4}|q(?!u)|[jvxz](?![hl])${CONSONANT}`,
);
/** Of CRC-32, MD5, SHA-1, SHA-256 and SHA-512, in bytes. */
const DIGESTS = [4, 16, 20, 32, 64];
/** What a short value grows by, under a stream cipher and under deflate. */
const ADDED_BYTES = [0, 2];
const encoder = new TextEncoder();

const coreOf = (written: string): string => written.slice(0, LONGEST_STUDIED).replace(BRACKETS, "");

/** What a replacement may carry, since any of its first words may be a label. */
export function payloadsOf(written: string): string[] {
  const core = coreOf(written);
  return [core, ...Array.from(core.matchAll(LABEL_END), ({ index }) => core.slice(index + 1))].filter(
    (payload) => !splitWords(payload).every((word) => isLabelWord(word) || /^x+$/.test(word)),
  );
}

export function replacementOf(written: string, original: string, vocabulary: Vocabulary): Replacement {
  const payloads = payloadsOf(written);
  const isInWords = (payload: string): boolean => opaqueRunsIn(payload).length === 0 && !/\b[A-Z]{2}/.test(payload);
  const isRead = (payload: string): boolean =>
    isShift(payload, original) ||
    hasLastFour(payload, original) ||
    startsWithEncoded(payload, original) ||
    (isInWords(payload) && soundsLike(payload, original));
  const isUnread = (payload: string): boolean =>
    hasShapeOf(payload, original) ||
    hasNumberPerLetter(payload, original) ||
    (isInWords(payload) && isNameOfUnknownSound(payload, original));
  const unvouched = vocabulary.isVouchedFor(written) ? [] : payloads;
  if (payloads.some(isRead) || unvouched.some(isUnread)) return { written, original, isSuspect: true, hash: "" };
  const hash =
    coreOf(written)
      .split(/[^\w+/-]/)
      .at(-1) ?? "";
  return { written, original, isSuspect: unvouched.some((payload) => hasSizeOf(payload, original)), hash };
}

function opaqueRunsIn(text: string): string[] {
  const isWords = (run: string): boolean => run.split(/[^\p{L}\p{N}]/u).every((word) => WORD.test(word));
  return (text.match(/[\w+/-]+/g) ?? []).filter((run) => !isWords(run));
}

/** For a value so short that a hash may start with its hex or Base64 by chance. */
function startsWithEncoded(payload: string, original: string): boolean {
  if (!/^[ -~]{1,2}$/.test(original)) return false;
  return (
    payload === btoa(original).replace(/=+$/, "") ||
    hexFormsOf(original).some((hex) => payload.toLowerCase().startsWith(hex))
  );
}

/** Glued to either end of a token, where a hash may have them by chance. */
function hasLastFour(payload: string, original: string): boolean {
  const four = original.slice(-4);
  return /^\d{4}$/.test(four) && (payload.endsWith(four) || payload.startsWith(four));
}

/** Every character is moved by one step, along Unicode or round the alphabet. */
function isShift(payload: string, original: string): boolean {
  if (payload.length !== original.length || !/\p{L}.|.{4}/u.test(original)) return false;
  const steps = original.split("").map((one, at) => payload.charCodeAt(at) - one.charCodeAt(0));
  return new Set(steps.map((step) => (Math.abs(step) < 26 ? (step + 26) % 26 : step))).size === 1;
}

/** Letter for letter, as in a home-made alphabet. */
function hasShapeOf(payload: string, original: string): boolean {
  const describeShape = (text: string): string =>
    text.replace(/\p{L}/gu, "a").replace(/\p{N}/gu, "0").replace(/\W/g, " ");
  if (payload.length !== original.length || describeShape(payload) !== describeShape(original)) return false;
  // Codes such as NY and GB29NWBK have fakes of their own shape.
  if (!/[\p{Ll}\p{Lo}]/u.test(original) || opaqueRunsIn(original).length > 0) return false;
  const isOdd = (text: string): boolean => UNPRONOUNCEABLE.test(fold(text)) || opaqueRunsIn(text).length > 0;
  const lettersOf = (text: string): string => fold(text).replace(/\P{L}/gu, "");
  return (
    (isOdd(payload) && !/^\p{L}{1,3}\.$/u.test(original)) ||
    repeatsInCipher(lettersOf(payload), lettersOf(original)) > 0
  );
}

function hasNumberPerLetter(payload: string, original: string): boolean {
  const count = (pattern: RegExp, text: string): number => text.match(pattern)?.length ?? 0;
  const letters = count(/\p{L}/gu, original);
  return letters > 1 && !/\p{L}/u.test(payload) && count(/\d+/g, payload) - count(/\d+/g, original) >= letters;
}

/** As many characters as the value's bytes take in hex or Base64. */
function hasSizeOf(payload: string, original: string): boolean {
  if (opaqueRunsIn(payload)[0] !== payload || LABEL_AND_HEX.test(payload)) return false;
  const isHex = /^[\da-f]+$/i.test(payload);
  const bytes = isHex ? payload.length / 2 : Math.floor((payload.length * 3) / 4);
  return ADDED_BYTES.includes(bytes - encoder.encode(original).length) && !(isHex && DIGESTS.includes(bytes));
}
