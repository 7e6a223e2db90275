import { parseJson } from "@crossfoot/core";
import { countBelow } from "./search.js";

/** Between the strings of a request, when they are read as one text. */
export const SEPARATOR = "\n\n";

/** A key, a string or a number in JSON text, with its escapes undone. */
export interface Leaf {
  text: string;
  /** The key that it is, or that it stands under. */
  key: string;
  isKey: boolean;
  /** Where one of its characters begins in the JSON text. Its length gives the end. */
  findOrigin(at: number): number;
}

/** A filter that masks a number leaves a bare `[CARD]`, so the text need not be valid JSON. */
const TOKEN =
  /"([^"\\]*(?:\\[^][^"\\]*)*)"?(\s*:)?|(?:\[(?!true|false|null)[A-Za-z][\w:# -]*\]|\{\{\w+\}\}|[^\s"{}[\]:,])+/g;
const ESCAPE = /\\(?:u([\da-fA-F]{4})|(["\\/bfnrt]))/g;
const CHARACTER = new RegExp(`${ESCAPE.source}|[^]`, "g");
const CONTROLS: Readonly<Record<string, string>> = { b: "\b", f: "\f", n: "\n", r: "\r", t: "\t" };
const DEEPEST_NESTING = 8;

/** Whether a text is a JSON object, array or string. */
export function isJson(text: string): boolean {
  return /^\s*[[{"]/.test(text) && parseJson(text) !== undefined;
}

/** The leaves of JSON text, in order. Unlike a parser, it keeps duplicate keys and every digit of a number. */
export function readShallowLeaves(json: string): Leaf[] {
  const leaves: Leaf[] = [];
  let key = "";
  for (const { 0: bare, 1: quoted, 2: colon, index } of json.matchAll(TOKEN)) {
    const leaf =
      quoted === undefined ? { text: bare, findOrigin: (at: number) => index + at } : read(quoted, index + 1);
    if (colon !== undefined) key = leaf.text;
    if (leaf.text !== "") leaves.push({ ...leaf, key, isKey: colon !== undefined });
  }
  return leaves;
}

function read(quoted: string, start: number): Pick<Leaf, "text" | "findOrigin"> {
  const text = quoted.replace(ESCAPE, (_, unit: string | undefined, letter: string) =>
    unit === undefined ? (CONTROLS[letter] ?? letter) : String.fromCharCode(parseInt(unit, 16)),
  );
  let origins: number[] | undefined;
  const findOrigin = (at: number): number =>
    (origins ??= Array.from(quoted.matchAll(CHARACTER), ({ index }) => index))[at] ?? quoted.length;
  return { text, findOrigin: (at) => start + (text === quoted ? at : findOrigin(at)) };
}

/** The same, with JSON inside strings decoded too. */
export function readLeaves(json: string, depth = DEEPEST_NESTING): Leaf[] {
  return readShallowLeaves(json).flatMap((outer) =>
    depth > 0 && isJson(outer.text)
      ? readLeaves(outer.text, depth - 1).map((leaf) => ({
          ...leaf,
          findOrigin: (at: number) => outer.findOrigin(leaf.findOrigin(at)),
        }))
      : outer,
  );
}

export function joinLeaves(leaves: readonly Leaf[]): string {
  return leaves.map(({ text }) => text).join(SEPARATOR);
}

/** Turns an offset in JSON text into one in `joinLeaves`. An end inside an escape does not take its character in. */
export function mapDecodedOffsets(json: string): (offset: number, isEnd: boolean) => number {
  const starts: number[] = [];
  const ends: number[] = [];
  for (const leaf of readLeaves(json)) {
    // A separator is inside a range only if the range reaches into the leaves on both sides.
    const [before, after] = [starts.at(-1), leaf.findOrigin(1)];
    for (let at = 0; before !== undefined && at < SEPARATOR.length; at++) {
      starts.push(before);
      ends.push(after);
    }
    for (let at = 0; at < leaf.text.length; at++) {
      starts.push(leaf.findOrigin(at));
      ends.push(leaf.findOrigin(at + 1));
    }
  }
  return (offset, isEnd) => (isEnd ? countBelow(ends, offset + 1) : countBelow(starts, offset));
}
