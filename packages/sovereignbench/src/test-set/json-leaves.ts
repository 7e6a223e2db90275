// What JSON text says, as a filter left it. Core's parsers will not do: a filter that masks a number leaves a bare
// [CARD], and a parser would also drop the first of two equal keys and the last digits of a long number.
import { parseJson, watchHeap } from "@crossfoot/core";
import { countBelow } from "./offsets.js";
import { TOKEN_BYTES } from "./text.js";

/** Between the strings of a request, when they are read as one text. */
export const SEPARATOR = "\n\n";

/** A key, a string or a number in JSON text, with its escapes undone. */
export interface Leaf {
  text: string;
  /** The key that it is, or that it stands under. */
  key: string;
  isKey: boolean;
  /** As it is written, without quotes, and where that starts in the JSON text. */
  written: string;
  start: number;
  /** The string that holds that JSON text, if it is nested. */
  outer: Leaf | undefined;
}

const TOKEN =
  /"([^"\\]*(?:\\[^][^"\\]*)*)"?(\s*:)?|(?:\[(?!true|false|null)[A-Za-z][\w:# -]*\]|\{\{\w+\}\}|[^\s"{}[\]:,])+/g;
const ESCAPE = /\\(?:u[\da-fA-F]{4}|["\\/bfnrt])/g;
const CHARACTER = new RegExp(`${ESCAPE.source}|[^]`, "g");
const DEEPEST_NESTING = 8;

/** Whether a text is a JSON object, array or string. */
export function isJson(text: string): boolean {
  return /^\s*[[{"]/.test(text) && parseJson(text) !== undefined;
}

/** The leaves in order. JSON inside strings is decoded too, down to `depth` levels. */
export function readLeaves(json: string, depth = DEEPEST_NESTING, outer?: Leaf): Leaf[] {
  const leaves: Leaf[] = [];
  let key = "";
  for (const { 0: bare, 1: quoted, 2: colon, index } of json.matchAll(TOKEN)) {
    const text = quoted?.replace(ESCAPE, (escape) => JSON.parse(`"${escape}"`) as string) ?? bare;
    watchHeap(TOKEN_BYTES);
    if (colon !== undefined) key = text;
    const start = quoted === undefined ? index : index + 1;
    const leaf = { text, key, isKey: colon !== undefined, written: quoted ?? bare, start, outer };
    if (depth > 0 && isJson(text)) for (const inner of readLeaves(text, depth - 1, leaf)) leaves.push(inner);
    else if (text !== "") leaves.push(leaf);
  }
  return leaves;
}

export function joinLeaves(leaves: readonly Leaf[]): string {
  return leaves.map(({ text }) => text).join(SEPARATOR);
}

export type OffsetMap = (offset: number, isEnd: boolean) => number;

/** Turns an offset in JSON text into one in `joinLeaves`. An end inside an escape does not take its character in. */
export function mapDecodedOffsets(json: string): OffsetMap {
  const escaped = new Map<Leaf, number[]>();
  /** Where a leaf's character begins in the outermost text. Its length gives the end. */
  const findOrigin = (leaf: Leaf, at: number): number => {
    const { text, written, start, outer } = leaf;
    if (text !== written && !escaped.has(leaf))
      escaped.set(
        leaf,
        Array.from(written.matchAll(CHARACTER), ({ index }) => index),
      );
    const origin = start + (text === written ? at : (escaped.get(leaf)?.[at] ?? written.length));
    return outer ? findOrigin(outer, origin) : origin;
  };
  const starts: number[] = [];
  const ends: number[] = [];
  for (const leaf of readLeaves(json)) {
    // A separator is inside a range only if the range reaches into the leaves on both sides.
    const before = starts.at(-1);
    for (let at = 0; before !== undefined && at < SEPARATOR.length; at++) {
      starts.push(before);
      ends.push(findOrigin(leaf, 1));
    }
    for (let at = 0; at < leaf.text.length; at++) {
      starts.push(findOrigin(leaf, at));
      ends.push(findOrigin(leaf, at + 1));
    }
  }
  return (offset, isEnd) => (isEnd ? countBelow(ends, offset + 1) : countBelow(starts, offset));
}
