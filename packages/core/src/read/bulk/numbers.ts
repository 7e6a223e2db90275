import type { Block } from "./block.js";
import { CAPITAL_E, MINUS, NINE, PLUS, POINT, SMALL_E, ZERO } from "./codes.js";

/** A double holds this many digits exactly, so dividing them by a power of ten gives what `JSON.parse` gives. */
const EXACT_DIGITS = 15;

/** Reads a finite JSON number. */
export function numberReader(block: Block): (start: number) => number {
  const { bytes, view } = block;
  const powersOfTen = Float64Array.from({ length: EXACT_DIGITS }, (_, power) => Number(`1e${power}`));
  const isExponent = (byte: number): boolean => byte === SMALL_E || byte === CAPITAL_E;

  function longNumber(start: number, at: number): number {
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
    if (isExponent(byte) || at - first > EXACT_DIGITS) return longNumber(start, at);
    block.at = at;
    const size = point < 0 ? digits : digits / (powersOfTen[at - point - 1] ?? NaN);
    return first > start ? -size : size;
  };
}
