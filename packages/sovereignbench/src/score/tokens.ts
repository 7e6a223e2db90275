import { fold } from "./text.js";

/** A run of letters, a run of digits, or one other character. Spaces are no tokens. */
export interface Token {
  start: number;
  end: number;
  /** Its folded text. */
  key: string;
  isWord: boolean;
}

/** Scripts that are written without spaces go character by character. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}`;
const TOKEN = new RegExp(
  String.raw`([${UNSPACED}]\p{M}*|\p{sc=Hangul}+|(?:(?![${UNSPACED}\p{sc=Hangul}])\p{L}\p{M}*)+|\p{N}+)|\S`,
  "gu",
);
const ASCII_TOKEN = /([a-zA-Z]+|\d+)|\S/g;

/** The tokens of `text`, with offsets moved by `shift`. */
export function tokensOf(text: string, shift = 0): Token[] {
  const pattern = /[\u0080-\uffff]/.test(text) ? TOKEN : ASCII_TOKEN;
  const tokens: Token[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const key = pattern === TOKEN ? fold(match[0]) : match[0].toLowerCase();
    tokens.push({ start: shift + match.index, end: shift + pattern.lastIndex, key, isWord: match[1] !== undefined });
  }
  return tokens;
}

export function wordsOf(text: string): string[] {
  return tokensOf(text).flatMap(({ key, isWord }) => (isWord ? key : []));
}
