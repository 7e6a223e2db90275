import { setSpelling } from "./spellings.js";

/** Deeper values would overflow the stack of whatever walks them. */
const MAX_NESTING = 1000;
const MANY_BRACKETS = /^(?:[^[{]*[[{]){1001}/;
const MAY_LOSE_SPELLING = /(?:^|[:,[])\s*-?(?:\d+(?:\.\d+)?[eE][-+]?\d+|\d+\.\d+|\d{16}\d*)\s*(?:[,\]}]|$)/;
const TOKEN = /["[\]{},]|-?\d[-+.\deE]*/g;

type Holder = Record<string | number, unknown>;

interface Frame {
  /** Absent within a value that a later duplicate key replaced. */
  holder: Holder | undefined;
  /** An index within an array; within an object, undefined until the member's key is read. */
  key: string | number | undefined;
}

/**
 * `JSON.parse` that remembers how numbers were written, so that `canonicalJson` can tell `1.0` from `1`. The result is
 * plain data. The memory belongs to the array or object that holds the number: a copy of that holder has none.
 *
 * @throws SyntaxError for bad syntax, a float too large for a double, or nesting past 1,000 levels.
 * @example
 * canonicalJson(parseExactJson('{"b": 1.0, "a": 1}')); // {"a":1,"b":1.0}
 */
export function parseExactJson(text: string): unknown {
  const value: unknown = JSON.parse(text);
  if (MAY_LOSE_SPELLING.test(text) || (text.length > 2 * MAX_NESTING && MANY_BRACKETS.test(text)))
    recordSpellings(text, value);
  return value;
}

/** Walks valid JSON text beside its parsed value. Of duplicate keys the last is walked last, so it wins here too. */
function recordSpellings(text: string, root: unknown): void {
  const outer: Frame[] = [];
  let frame: Frame = { holder: { 0: root }, key: 0 };
  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(text); match; match = TOKEN.exec(text)) {
    const [token] = match;
    if (token === '"') {
      TOKEN.lastIndex = endOfString(text, match.index);
      frame.key ??= JSON.parse(text.slice(match.index, TOKEN.lastIndex)) as string;
    } else if (token === ",") {
      frame.key = typeof frame.key === "number" ? frame.key + 1 : undefined;
    } else if (token === "[" || token === "{") {
      if (outer.push(frame) > MAX_NESTING) throw new SyntaxError(`values are nested over ${MAX_NESTING} levels deep`);
      frame = { holder: childOf(frame), key: token === "[" ? 0 : undefined };
    } else if (token === "]" || token === "}") {
      frame = outer.pop() ?? frame;
    } else if (/[.eE]/.test(token) && !Number.isFinite(Number(token))) {
      throw new SyntaxError(`the number at position ${match.index} is too large for a double`);
    } else if (frame.holder && frame.key !== undefined) {
      setSpelling(frame.holder, frame.key, token);
    }
  }
}

function childOf({ holder, key }: Frame): Holder | undefined {
  const child = holder && key !== undefined && Object.hasOwn(holder, key) ? holder[key] : undefined;
  return typeof child === "object" && child !== null ? (child as Holder) : undefined;
}

function endOfString(text: string, start: number): number {
  for (let quote = text.indexOf('"', start + 1); ; quote = text.indexOf('"', quote + 1)) {
    let backslashes = 0;
    while (text[quote - backslashes - 1] === "\\") backslashes++;
    if (backslashes % 2 === 0) return quote + 1;
  }
}
