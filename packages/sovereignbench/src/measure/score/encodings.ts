// The common encodings, from which anyone can get a value back.
import { undoEscapes } from "../../test-set/text.js";

/** What a text says once an encoding is undone. */
export interface Decoding {
  text: string;
  /** A run was decoded from its first character to its last, so even a short result is no accident. */
  isComplete: boolean;
}

interface Alphabet {
  run: RegExp;
  bits: number;
  /** A label that is glued to the front shifts the run by up to this many characters. */
  shifts: number;
  /** By character code. */
  values: Uint8Array;
}

function defineAlphabet(run: RegExp, bits: number, shifts: number, ...spellings: string[]): Alphabet {
  const values = new Uint8Array(128);
  for (const digits of spellings)
    for (let value = 0; value < digits.length; value++) values[digits.charCodeAt(value)] = value;
  return { run, bits, shifts, values };
}

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const ALPHANUMERIC = `${LETTERS}${LETTERS.toLowerCase()}0123456789`;
const HEX = defineAlphabet(/[\da-f]{4,}/gi, 4, 2, "0123456789abcdef", "0123456789ABCDEF");
const BASE64 = defineAlphabet(/[\w+/-]{3,}/g, 6, 4, `${ALPHANUMERIC}+/`, `${ALPHANUMERIC}-_`);
const BASE32 = defineAlphabet(/[a-z2-7]{8,}/gi, 5, 1, `${LETTERS}234567`, `${LETTERS.toLowerCase()}234567`);
const BINARY = defineAlphabet(/[01]{16,}/g, 1, 1, "01");

/** Bytes written one by one, as in `61:6e:6e` or `\x61\x6e`. */
const BYTE_SEPARATOR = /(?<=(?<![\da-f])[\da-f]{2})(?:[ :,-]|\\x)(?=[\da-f]{2}(?![\da-f]))|(?<=[01]{8}) (?=[01]{8})/gi;
const CHARACTER_CODES = /\d{2,5}(?:[ ,;_-]+\d{2,5}){2,}/g;
/** Hex of this length is no other encoding. */
const LONG_HEX = /[\da-f]{16,}/gi;
/** Random bytes, as of a hash, seldom make a longer stretch of text than this. */
const SHORTEST_STRETCH = 5;
const NO_TEXT = /[^\P{C}\t\n\r]|\ufffd/u;
const [decoder, wideDecoder] = [new TextDecoder(), new TextDecoder("utf-16le")];

/** Undoes Base64, Base32, hex, binary, character codes and escapes, or one inside another. */
export function decodeToken(text: string): Decoding[] {
  const outer = decodeOnce(text);
  return [
    ...outer,
    ...outer.flatMap((inner) =>
      inner.isComplete && inner.text.length > SHORTEST_STRETCH ? decodeOnce(inner.text) : [],
    ),
  ];
}

/** The same for a run of hex, which is most often a hash and says nothing. */
export function decodeHex(run: string): Decoding[] {
  return mayHoldText(toBytes(run, HEX)) || run.length % 2 === 1 || run.startsWith("00", 2) ? decodeToken(run) : [];
}

function decodeOnce(text: string): Decoding[] {
  const packed = /[ :,\\-]/.test(text) ? text.replace(BYTE_SEPARATOR, "") : text;
  const rest = text.replace(LONG_HEX, " ");
  const plain = undoEscapes(text);
  const others = [
    ...(rest.match(CHARACTER_CODES) ?? []).map((run) =>
      run.replace(/(\d+)\D*/g, (_, code: string) => String.fromCodePoint(Number(code))),
    ),
    ...(plain === text ? [] : [plain]),
  ];
  return [
    ...decodeRuns(packed, HEX),
    ...decodeRuns(packed, BINARY),
    ...decodeRuns(rest, BASE64),
    ...decodeRuns(rest, BASE32),
    ...others.map((other) => ({ text: other, isComplete: true })),
  ];
}

function decodeRuns(text: string, alphabet: Alphabet): Decoding[] {
  const decodings: Decoding[] = [];
  for (const run of text.match(alphabet.run) ?? []) {
    for (let shift = 0; shift < alphabet.shifts; shift++) {
      const bytes = toBytes(run.slice(shift), alphabet);
      // UTF-16 has a zero byte after each Latin letter.
      const isWide = bytes[1] === 0 && bytes[3] === 0;
      if (!isWide && !mayHoldText(bytes)) continue;
      const stretches = (isWide ? wideDecoder : decoder).decode(bytes).split(NO_TEXT);
      const isComplete = shift === 0 && stretches.length === 1;
      for (const stretch of stretches)
        if (isComplete || stretch.length >= SHORTEST_STRETCH) decodings.push({ text: stretch, isComplete });
    }
  }
  return decodings;
}

/** Text that is worth decoding fills half the bytes in a row or a dozen of them, and all of a few. Most hashes stop here. */
function mayHoldText(bytes: Uint8Array): boolean {
  const enough = Math.min(12, bytes.length, Math.max(SHORTEST_STRETCH, bytes.length / 2));
  for (let at = 0, length = 0; at < bytes.length; at++) {
    const byte = bytes[at] ?? 0;
    const isUtf8 = byte >= 0xc2 ? ((bytes[at + 1] ?? 0) & 0xc0) === 0x80 : byte >= 0x80 && (bytes[at - 1] ?? 0) >= 0x80;
    length = (byte >= 0x20 && byte < 0x7f) || byte === 0x0a || isUtf8 ? length + 1 : 0;
    if (length >= enough) return true;
  }
  return false;
}

function toBytes(run: string, { bits, values }: Alphabet): Uint8Array {
  const bytes = new Uint8Array((run.length * bits) >> 3);
  for (let at = 0, held = 0, count = 0, length = 0; at < run.length; at++) {
    held = ((held << bits) | (values[run.charCodeAt(at)] ?? 0)) & 0xffff;
    if ((count += bits) >= 8) bytes[length++] = held >> (count -= 8);
  }
  return bytes;
}

/** Folded letters and digits, read backwards and in ROT13. */
export function rearrange(letters: string): string[] {
  const rotated = rotate13(letters);
  return [Array.from(letters).reverse().join(""), ...(rotated === letters ? [] : [rotated])];
}

export function rotate13(lowerCase: string): string {
  return lowerCase.replace(/[a-z]/g, (letter) => String.fromCharCode(97 + ((letter.charCodeAt(0) - 84) % 26)));
}

export function base64ToBytes(run: string): Uint8Array {
  return toBytes(run, BASE64);
}

/** The hex of a token that has no more besides than brackets and a label, as `[EMAIL:b7e0d837]` has. */
export function findHexPayload(token: string): string | undefined {
  return /^[[<{]*(?:[A-Za-z_]+[_:])?([\da-f]{8,})[\]>}]*$/.exec(token)?.[1];
}
