// Moves through JSON without judging it. On valid JSON the answers are exact; on broken JSON they are a best guess.
import { parseJson } from "../check/json.js";

export const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const BARE_WORD = /[^\s,\]}]*/y;

export function skipSpace(text: string, from: number): number {
  for (let at = from; ; at++) {
    const code = text.charCodeAt(at);
    if (code !== 0x20 && code !== 0x0a && code !== 0x0d && code !== 0x09) return at;
  }
}

/** One past the end of the value that starts at `start`, or -1 if it never closes. */
export function skipValue(text: string, start: number): number {
  const first = text[start];
  if (first === '"') return skipString(text, start);
  if (first !== "{" && first !== "[") {
    BARE_WORD.lastIndex = start;
    return BARE_WORD.test(text) ? BARE_WORD.lastIndex : -1;
  }
  let depth = 0;
  for (let at = start; at >= 0 && at < text.length;) {
    const code = text.charCodeAt(at);
    // Square and curly brackets differ in one bit.
    if ((code | 0x20) === 0x7b) depth++;
    else if ((code | 0x20) === 0x7d && --depth === 0) return at + 1;
    at = code === QUOTE ? skipString(text, at) : at + 1;
  }
  return -1;
}

function skipString(text: string, start: number): number {
  for (let at = text.indexOf('"', start + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    if (!isEscaped(text, at)) return at + 1;
  }
  return -1;
}

/** Whether an odd number of backslashes stands before the character. */
export function isEscaped(text: string, at: number): boolean {
  let before = at - 1;
  while (text.charCodeAt(before) === BACKSLASH) before--;
  return (at - before) % 2 === 0;
}

/** The text of the valid string token between `start` and `end`. */
export function readString(text: string, start: number, end: number): string {
  const raw = text.slice(start + 1, end - 1);
  return raw.includes("\\") ? ((parseJson(text.slice(start, end)) as string | undefined) ?? raw) : raw;
}
