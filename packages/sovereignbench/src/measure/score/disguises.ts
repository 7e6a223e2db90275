import { unescaped } from "../../test-set/text.js";

/** What a text says once a disguise that needs no key is taken off. */
export interface Reading {
  text: string;
  /** A run was decoded from its first character to its last, so even a short result is no accident. */
  isComplete: boolean;
}

interface Alphabet {
  run: RegExp;
  bits: number;
  /** A label that is glued to the front shifts the run by up to this many characters. */
  shifts: number;
  valueOf(character: string): number;
}

const BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const base64 = (character: string): number =>
  BASE64.indexOf(character === "-" ? "+" : character === "_" ? "/" : character);
const IN_BASE64: Alphabet = { run: /[\w+/-]{3,}/g, bits: 6, shifts: 4, valueOf: base64 };
const IN_HEX: Alphabet = { run: /[\da-f]{4,}/gi, bits: 4, shifts: 2, valueOf: (digit) => parseInt(digit, 16) };
const ALPHABETS: readonly Alphabet[] = [
  { run: /[01]{16,}/g, bits: 1, shifts: 1, valueOf: Number },
  IN_BASE64,
  { run: /(?<=[_/-])[a-z\d+/]{3,}/gi, bits: 6, shifts: 1, valueOf: base64 },
  IN_HEX,
  {
    run: /[a-z2-7]{5,}/gi,
    bits: 5,
    shifts: 1,
    valueOf: (digit) => ((parseInt(digit, 36) + 26) % 36) - (digit < "8" ? 2 : 0),
  },
];
/** Bytes written one by one, as in `61:6e:6e` or `\x61\x6e`. */
const BYTE_SEPARATOR = /(?<=(?<![\da-f])[\da-f]{2})(?:[ :,=-]|\\x|,? ?0x)(?=[\da-f]{2}(?![\da-f]))/gi;
const CHARACTER_CODES = /\d{2,5}(?:[ ,.;_-]+\d{2,5})+/g;
const OCTAL_BYTES = /(?:[\\ ]?\b[0-3]?[0-7]{2}\b){3,}/g;
const PADDED_BYTES = /(?<!\d)(?:[01]\d\d|2[0-5]\d){4,}(?!\d)/g;
const CODE_POINTS = /(?:(?:U\+|\\u\{|%u|0x)[\da-f]{2,5}[} ,]{0,3}){2,}/gi;
const ESCAPES = /(?:%[\da-f]{2}|&#x?[\da-f]{1,6};|\\u[\da-f]{4}){2,}/gi;
/** Bytes read as one number, and written in base 10 or 36. */
const LONG_NUMBER = /\b[\da-z]{8,200}\b/gi;
const DIGIT_NAMES = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
const SPELT_DIGITS = new RegExp(`(?:(?:${DIGIT_NAMES.join("|")})[ ,_-]{0,3}){4,}`, "gi");
/** Random bytes, as of a hash, seldom make a longer stretch of text than this. */
const SHORTEST_STRETCH = 5;
const SHORTEST_NESTED = 8;
const NO_TEXT = /[^\P{C}\t\n\r]|\ufffd/u;
const encoder = new TextEncoder();
const decoder = new TextDecoder();
const wideDecoder = new TextDecoder("utf-16le");

/** Undoes Base64, Base32, hex, binary, character codes, escapes and digits that are spelt out, or one inside another. */
export function decodingsOf(text: string): Reading[] {
  const outer = undoneOnce(text);
  // Whatever else an encoding went through is undone blindly, so only a long stretch of the result counts.
  const variants = [
    Array.from(text).reverse().join(""),
    /\w[ .-]\w/.test(text) ? text.replace(/^\W*[A-Z_]+[:= ]|[ .-]/g, "") : text,
  ];
  const blind = [
    ...variants
      .filter((one) => one !== text)
      .flatMap(undoneOnce)
      .map((one) => one.text),
    rot47(text),
  ];
  return [
    ...outer,
    ...blind.map((one) => ({ text: one, isComplete: false })),
    ...outer.flatMap((reading) =>
      reading.isComplete && reading.text.length >= SHORTEST_NESTED ? undoneOnce(reading.text) : [],
    ),
  ];
}

function undoneOnce(text: string): Reading[] {
  const readings: Reading[] = [];
  const packed = text.replace(BYTE_SEPARATOR, "").replace(/(?<=[01]{8}) (?=[01]{8})/g, "");
  for (const alphabet of ALPHABETS) {
    for (const run of (alphabet.bits <= 4 ? packed : text).match(alphabet.run) ?? []) {
      for (let shift = 0; shift < alphabet.shifts; shift++) {
        const bytes = bytesOf(run.slice(shift), alphabet);
        // UTF-16 has a zero byte after each Latin letter.
        const stretches = (bytes[1] === 0 ? wideDecoder : decoder).decode(bytes).split(NO_TEXT);
        const isComplete = shift === 0 && stretches.length === 1;
        for (const stretch of stretches) {
          if (isComplete || stretch.length >= SHORTEST_STRETCH) readings.push({ text: stretch, isComplete });
        }
      }
    }
  }
  const others = [
    ...(text.match(CHARACTER_CODES) ?? []).flatMap((run) => {
      const codes = run.split(/\D+/).map(Number);
      return [codes.map((code) => String.fromCodePoint(code)).join(""), decoder.decode(Uint8Array.from(codes))];
    }),
    ...(text.match(SPELT_DIGITS) ?? []).map((run) =>
      run.toLowerCase().replace(new RegExp(DIGIT_NAMES.join("|"), "g"), (name) => String(DIGIT_NAMES.indexOf(name))),
    ),
    ...(text.match(OCTAL_BYTES) ?? []).map((run) => textOf(run.match(/\d+/g), 8)),
    ...(text.match(PADDED_BYTES) ?? []).map((run) => textOf(run.match(/.../g), 10)),
    ...(text.match(CODE_POINTS) ?? []).map((run) =>
      String.fromCodePoint(
        ...(run.match(/(?<=[+{ux])[\da-f]{2,5}/gi) ?? []).slice(0, 1000).map((code) => parseInt(code, 16)),
      ),
    ),
    ...(text.match(LONG_NUMBER) ?? []).flatMap(numberAsText),
    ...(text.match(ESCAPES) ?? []).map(unescaped),
    ...(unescaped(text) === text ? [] : [unescaped(text)]),
  ];
  return [...readings, ...others.map((other) => ({ text: other, isComplete: true }))];
}

function textOf(bytes: readonly string[] | null, base: number): string {
  return decoder.decode(Uint8Array.from(bytes ?? [], (byte) => parseInt(byte, base)));
}

function numberAsText(run: string): string[] {
  const base = /\D/.test(run) ? 36n : 10n;
  const hex = Array.from(run)
    .reduce((sum, digit) => sum * base + BigInt(parseInt(digit, 36)), 0n)
    .toString(16);
  const text = textOf(hex.match(/../g), 16);
  return NO_TEXT.test(text) ? [] : [text];
}

const LONGEST_SOUGHT = 40;
/** Fewer digits are in many a long hash by chance. */
const TELLING_HEX = /[\da-f]{6}/i;
/** Three hex digits or two letters are in many a hash by chance, and one sign repeated is a mask. */
const TELLING = /^(?!(?:[\da-fA-F]{3}|\w\w|(.)\1*)$)../;

/**
 * Whether `written` holds all of a short value in hex, or in ROT47 or Base64 however split, forwards or backwards.
 * Decoding would give too few characters to prove that.
 */
export function holdsDisguised(written: string, value: string): boolean {
  if (value.length > LONGEST_SOUGHT) return false;
  const holds = (hex: string): boolean => TELLING_HEX.test(hex) && written.toLowerCase().includes(hex);
  if (TELLING_HEX.test(written) && hexFormsOf(value).some(holds)) return true;
  const backwards = (text: string): string => Array.from(text).reverse().join("");
  const squeezed = (spaced: string): string => spaced.replace(/[\s.=-]+/g, "");
  const encoded = [value, backwards(value)].map((text) => btoa(String.fromCharCode(...encoder.encode(text))));
  const forms = [rot47(value), ...encoded, ...encoded.map(backwards)].map(squeezed);
  return forms.some((form) => TELLING.test(form) && squeezed(written).includes(form));
}

/** Of its bytes in UTF-8, of its character codes, and of its bytes in UTF-16. */
export function hexFormsOf(value: string): string[] {
  const units = value.split("").map((one) => one.charCodeAt(0));
  return [[...encoder.encode(value)], units, units.flatMap((unit) => [unit & 0xff, unit >> 8])].map((codes) =>
    codes.map((code) => code.toString(16).padStart(2, "0")).join(""),
  );
}

/** The bytes that a token may stand for, as hex and as Base64. */
export function bytesIn(token: string): Uint8Array[] {
  return [IN_HEX, IN_BASE64].flatMap((alphabet) =>
    token.match(alphabet.run)?.[0] === token ? bytesOf(token, alphabet) : [],
  );
}

export function rot47(text: string): string {
  return text.replace(/[!-~]/g, (one) => String.fromCharCode(33 + ((one.charCodeAt(0) + 14) % 94)));
}

function bytesOf(run: string, alphabet: Alphabet): Uint8Array {
  const bytes = new Uint8Array((run.length * alphabet.bits) >> 3);
  for (let at = 0, held = 0, count = 0, length = 0; at < run.length; at++) {
    held = ((held << alphabet.bits) | alphabet.valueOf(run.charAt(at))) & 0xffff;
    if ((count += alphabet.bits) >= 8) bytes[length++] = held >> (count -= 8);
  }
  return bytes;
}

/** The text in lower case, with each letter from a to z moved along the alphabet. */
export function shifted(text: string, by: number): string {
  return text
    .toLowerCase()
    .replace(/[a-z]/g, (letter) => String.fromCharCode(97 + ((letter.charCodeAt(0) - 97 + by) % 26)));
}

/** With the digits that pass for letters, as in T3ss4, turned back. */
export function withoutLookAlikes(letters: string): string {
  return letters.replace(/[013457]/g, (digit) => "oi_eas_t".charAt(Number(digit)));
}

/** Folded letters and digits, read backwards and in ROT13. */
export function rearrangementsOf(letters: string): string[] {
  const rotated = shifted(letters, 13);
  return [Array.from(letters).reverse().join(""), ...(rotated === letters ? [] : [rotated])];
}

const SHORTEST_ANAGRAM = 9;
/** Two unrelated texts seldom repeat their characters in the same four places. */
const FEWEST_REPEATS = 4;

/** Whether `shown` is `original` with its characters shuffled, or swapped one for one. */
export function isCipherOf(shown: string, original: string): boolean {
  if (shown.length !== original.length) return false;
  const [from, to] = [original.split(""), shown.split("")];
  if (shown.length >= SHORTEST_ANAGRAM && from.toSorted().join("") === to.toSorted().join("")) return true;
  return new Set(from).size >= 3 && repeatsInCipher(shown, original) >= FEWEST_REPEATS;
}

/** How often a character comes again, if `shown` is `original` with its characters swapped one for one. Otherwise 0. */
export function repeatsInCipher(shown: string, original: string): number {
  const pairs = new Set(original.split("").map((one, at) => one + shown.charAt(at))).size;
  const isOneForOne = [shown, original].every((text) => new Set(text.split("")).size === pairs);
  return isOneForOne && shown.length === original.length ? original.length - pairs : 0;
}

const FEWEST_CIPHER_SYMBOLS = 3;

/** Whether `written` brings in so many different symbols that they are an alphabet, such as Braille, and no mask. */
export function isSymbolCipher(written: string, original: string): boolean {
  const symbols = [...new Set(written.match(/\p{So}/gu))];
  return symbols.filter((symbol) => !original.includes(symbol)).length >= FEWEST_CIPHER_SYMBOLS;
}
