import { parseJson } from "../../check/json.js";
import { decodeUtf8, SHORTEST_VIEW } from "../encoding.js";
import type { Block } from "./block.js";
import { BACKSLASH, CAPITAL_E, MINUS, NINE, PLUS, POINT, QUOTE, SMALL_E, SPACE, ZERO } from "./codes.js";

/** A double holds this many digits exactly, so dividing them by a power of ten gives what `JSON.parse` gives. */
const EXACT_DIGITS = 15;

/** Reads a finite JSON number. */
export function createNumberReader(block: Block): (start: number) => number {
  const { bytes, view } = block;
  const powersOfTen = Float64Array.from({ length: EXACT_DIGITS }, (_, power) => Number(`1e${power}`));
  const isExponent = (byte: number): boolean => byte === SMALL_E || byte === CAPITAL_E;

  function readLongNumber(start: number, at: number): number {
    if (isExponent(view.getUint8(at))) {
      const sign = view.getUint8(++at);
      if (sign === PLUS || sign === MINUS) at++;
      while (view.getUint8(at) >= ZERO && view.getUint8(at) <= NINE) at++;
    }
    block.at = at;
    const value = Number(block.slice(start, at));
    return Number.isFinite(value) ? value : block.fail();
  }

  return (start) => {
    const first = bytes[start] === MINUS ? start + 1 : start;
    let at = first;
    let digits = 0;
    let point = -1;
    let byte = bytes[at] ?? 0;
    for (; ; byte = bytes[++at] ?? 0) {
      if (byte >= ZERO && byte <= NINE) digits = digits * 10 + (byte - ZERO);
      else if (byte === POINT && point < 0) point = at;
      else break;
    }
    const wholeDigits = (point < 0 ? at : point) - first;
    if (wholeDigits === 0 || point === at - 1 || (wholeDigits > 1 && bytes[first] === ZERO)) return block.fail();
    if (isExponent(byte) || at - first > EXACT_DIGITS) return readLongNumber(start, at);
    block.at = at;
    const size = point < 0 ? digits : digits / (powersOfTen[at - point - 1] ?? NaN);
    return first > start ? -size : size;
  };
}

type AsciiReader = (start: number, end: number) => string;

/** Reads a JSON string. */
export function createStringReader(block: Block, ascii: AsciiReader): (start: number) => string {
  const { bytes, view } = block;

  /** One with an escape or a character beyond ASCII, or no string at all. */
  function readUnusualString(start: number): string {
    let at = start + 1;
    let hasEscape = false;
    let allBits = 0;
    for (let escaped = false; view.getUint8(at) >= SPACE && (escaped || view.getUint8(at) !== QUOTE); at++) {
      escaped = !escaped && view.getUint8(at) === BACKSLASH;
      hasEscape ||= escaped;
      allBits |= view.getUint8(at);
    }
    block.at = at + 1;
    const isAscii = allBits < 0x80;
    const isQuoted = bytes[start] === QUOTE && bytes[at] === QUOTE;
    const token = isQuoted && (isAscii ? block.slice(start, at + 1) : decodeUtf8(bytes.subarray(start, at + 1)));
    if (token && !isAscii) block.setText(start, at + 1, token);
    const value = token && (hasEscape ? parseJson(token) : token.slice(1, -1));
    if (typeof value === "string") return value;
    block.fail();
    return "";
  }

  return (start) => {
    let at = start + 1;
    let stops = markStops(view.getInt32(at, true));
    while (stops === 0) stops = markStops(view.getInt32((at += 4), true));
    // On to the byte of the lowest mark.
    at += (31 - Math.clz32(stops & -stops)) >> 3;
    return bytes[at] === QUOTE && bytes[start] === QUOTE ? ascii(start + 1, at) : readUnusualString(start);
  };
}

/**
 * Of four bytes, sets the top bit of the first that is a quote, a backslash, a control character or beyond ASCII, and
 * of none before it. A byte that is less than what is taken from it wraps round, which sets that bit.
 */
function markStops(word: number): number {
  const quotes = (word ^ 0x22222222) - 0x01010101;
  const backslashes = (word ^ 0x5c5c5c5c) - 0x01010101;
  return (quotes | backslashes | (word - 0x20202020) | word) & 0x80808080;
}

/** Takes a string of plain ASCII. Unless it is `kept`, it may be a view that holds the block's whole text in memory. */
export function createAsciiReader(block: Block, kept: boolean): AsciiReader {
  const copy = kept ? createCopier(block) : undefined;
  return (start, end) => {
    block.at = end + 1;
    return copy ? copy(start, end) : block.slice(start, end);
  };
}

/** Up to this length a copy is built from character codes. `JSON.parse` copies longer strings. */
const LONGEST_SPELT = 64;

/** Gives the ASCII between two places as a string that stands alone. */
function createCopier(block: Block): AsciiReader {
  const { view } = block;
  const recent = new Array<string>(4096).fill("");
  const codesByLength = Array.from({ length: LONGEST_SPELT + 1 }, (_, length) => Array.from({ length }, () => 0));
  return (start, end) => {
    if (end - start < SHORTEST_VIEW) {
      // Short strings, such as versions, recur, and `JSON.parse` shares them too.
      let hash = 0;
      for (let at = start; at < end; at++) hash = (Math.imul(hash, 31) + view.getUint8(at)) & 0xfff;
      const text = block.slice(start, end);
      return recent[hash] === text ? (recent[hash] ?? text) : (recent[hash] = text);
    }
    const codes = codesByLength[end - start];
    if (!codes) return JSON.parse(block.slice(start - 1, end + 1)) as string;
    for (let index = 0; index < codes.length; index++) codes[index] = view.getUint8(start + index);
    return String.fromCharCode(...codes);
  };
}
