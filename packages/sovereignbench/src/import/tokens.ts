import { isArray, isObject, type JsonObject, show } from "@crossfoot/core";
import { BadRow, type DraftSpan } from "./draft.js";
import { unpacked } from "./fields.js";

interface Token {
  start: number;
  end: number;
  text?: unknown;
}

function isToken(value: unknown): value is Token {
  return isObject(value) && typeof value.start === "number" && typeof value.end === "number";
}

/**
 * Holds each span of a Prodigy or spaCy row against the row's tokens, and throws a `BadRow` if its offsets are shifted.
 * A span that names its tokens gets their text as its value, which is later held against the row's text.
 */
export function tokenCheckOf(row: JsonObject): (span: DraftSpan, item: unknown) => DraftSpan {
  const tokens = unpacked(row.tokens);
  if (!isArray(tokens) || tokens.length === 0 || !tokens.every(isToken)) return (span) => span;
  const edges = new Set(tokens.flatMap(({ start, end }) => [`${start}-`, `-${end}`]));
  return (span, item) => {
    const { start, end, value, pointer } = span;
    if (start === undefined || end === undefined) return span;
    const bad = (why: string): BadRow => new BadRow(pointer, `the span from ${start} to ${end} ${why}`);
    const { token_start: first, token_end: last = first } = isObject(item) ? item : ({} as JsonObject);
    if (typeof first !== "number" || typeof last !== "number") {
      // Annotators can also mark single characters, so a span may well lie inside a token.
      const fits = value !== undefined || edges.has(`${start}-`) || edges.has(`-${end}`);
      if (fits || tokens.some((token) => token.start <= start && end <= token.end)) return span;
      throw bad("neither starts nor ends where a token does");
    }
    // Prodigy's token_end is the last token, and spaCy's is the one after it.
    const stop = last > first && tokens[last - 1]?.end === end ? last - 1 : last;
    const [from, to] = [tokens[first]?.start, tokens[stop]?.end];
    if (from === undefined || to === undefined)
      throw bad(`names the tokens ${first} to ${last}, and the row has ${tokens.length}`);
    const text = textOf(tokens.slice(first, stop + 1));
    if (from === start && to === end) return { ...span, value: value ?? text };
    throw bad(
      `is not where its tokens are: ${text === undefined ? "they are" : `${show(text)} is`} at ${from} to ${to}`,
    );
  };
}

/** `undefined` unless each token's text fills its offsets, which a word piece such as ##ing does not. */
function textOf(tokens: readonly Token[]): string | undefined {
  let joined = "";
  for (const [index, { start, end, text }] of tokens.entries()) {
    if (typeof text !== "string" || ![text.length, Array.from(text).length].includes(end - start)) return undefined;
    joined += (start > (tokens[index - 1]?.end ?? start) ? " " : "") + text;
  }
  return joined;
}
