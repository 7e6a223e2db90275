import { isSuspect } from "../json-suspicion.js";
import type { Converters } from "./slots.js";

const POWERS_OF_TEN = Array.from({ length: 16 }, (_, power) => Number(`1e${power}`));
const [ZERO, POINT, MINUS] = [0x30, 0x2e, 0x2d];

/** Up to 15 digits, the digits and the power of ten are both exact, so their quotient is rounded as a parser rounds. */
function number(text: string): number {
  if (text.length > 15) return Number(text);
  const negative = text.charCodeAt(0) === MINUS;
  let [digits, decimals] = [0, 0];
  for (let at = Number(negative); at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === POINT) decimals = text.length - at - 1;
    else if (code >= ZERO && code <= ZERO + 9) digits = digits * 10 + (code - ZERO);
    else return Number(text);
  }
  const size = digits / (POWERS_OF_TEN[decimals] ?? NaN);
  return negative ? -size : size;
}

function convertersWith(string: Converters["string"]): Converters {
  /** Throws for what the plain path must look into. */
  function json(text: string): unknown {
    const first = text[0];
    if (first === '"') return string(text.slice(1, -1));
    if (first === "t" || first === "f") return first === "t";
    if (first !== "{" && first !== "[") return first === "n" ? null : number(text);
    const value: unknown = JSON.parse(text);
    if (isSuspect(text, value)) throw new SyntaxError("a duplicate key or an infinite number");
    return value;
  }
  return { string, number, json };
}

/** V8 makes a longer part of a string as a view, which keeps the whole alive. */
const SHORTEST_VIEW = 13;

const MOST_SHARED = 4096;
const shortStrings = new Map<string, string>();

/** Short strings, such as versions, recur, and `JSON.parse` shares them too. */
function shared(text: string): string {
  const known = shortStrings.get(text);
  if (known !== undefined) return known;
  if (shortStrings.size === MOST_SHARED) shortStrings.clear();
  shortStrings.set(text, text);
  return text;
}

function copyOf(text: string): string {
  if (text.length < SHORTEST_VIEW) return shared(text);
  const joined = text.charAt(0) + text.slice(1);
  // Reading a character makes V8 write the two parts out as one string.
  return joined.charCodeAt(0) >= 0 ? joined : text;
}

/** For lines without a backslash, and for those with one. */
export function convertersFor(keptStrings: boolean): Record<"plain" | "escaped", Converters> {
  const plain = keptStrings ? copyOf : (text: string): string => text;
  const escaped = (text: string): string => (text.includes("\\") ? (JSON.parse(`"${text}"`) as string) : plain(text));
  return { plain: convertersWith(plain), escaped: convertersWith(escaped) };
}
