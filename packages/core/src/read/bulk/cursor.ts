import type { JsonObject } from "../../check/json.js";
import { type Block, NOWHERE } from "./block.js";
import {
  CLOSE_ARRAY,
  CLOSE_OBJECT,
  COLON,
  COMMA,
  FALS,
  NULL,
  OPEN_ARRAY,
  OPEN_OBJECT,
  QUOTE,
  SMALL_E,
  TRUE,
} from "./codes.js";
import { createAsciiReader, createNumberReader, createStringReader } from "./scalars.js";

/** Free JSON that is nested deeper takes the plain path. */
const DEEPEST = 16;

/**
 * What generated code reads JSON with. Each reader takes the place where its value starts, and leaves `block.at` where
 * it ends. At anything that it does not expect, it fails the block and gives some value of its type.
 */
export interface Cursor {
  block: Block;
  string: (start: number) => string;
  /** A string whose closing quote, at `end`, is known to follow plain ASCII. */
  ascii: (start: number, end: number) => string;
  number: (start: number) => number;
  boolean: (start: number) => boolean;
  json: (start: number, depth: number) => unknown;
  /** Where the first member of an object starts, or -1 if there is none. */
  firstMember: (start: number) => number;
  nextMember: () => number;
  /** Where the value starts, from where its key ends. */
  pastColon: (keyEnd: number) => number;
  firstItem: (start: number) => number;
  nextItem: () => number;
  /** A finished array, as it is to be kept. */
  keep: (items: unknown[]) => unknown[];
}

export function createCursor(block: Block, keptStrings: boolean): Cursor {
  const { bytes, view } = block;
  const ascii = createAsciiReader(block, keptStrings);
  const string = createStringReader(block, ascii);
  const number = createNumberReader(block);

  const first = (start: number, opener: number, closer: number): number => {
    if (bytes[start] !== opener) return block.fail();
    const at = block.pastSpace(start + 1);
    if (bytes[at] !== closer) return at;
    block.at = at + 1;
    return -1;
  };

  const next = (closer: number): number => {
    const at = block.pastSpace(block.at);
    if (bytes[at] === COMMA) return block.pastSpace(at + 1);
    if (bytes[at] !== closer) return block.fail();
    block.at = at + 1;
    return -1;
  };

  const pastColon = (keyEnd: number): number => {
    const at = block.pastSpace(keyEnd);
    return bytes[at] === COLON ? block.pastSpace(at + 1) : NOWHERE;
  };

  const firstMember = (start: number): number => first(start, OPEN_OBJECT, CLOSE_OBJECT);
  const nextMember = (): number => next(CLOSE_OBJECT);
  const firstItem = (start: number): number => first(start, OPEN_ARRAY, CLOSE_ARRAY);
  const nextItem = (): number => next(CLOSE_ARRAY);

  const boolean = (start: number): boolean => {
    const word = view.getInt32(start, true);
    if (word === TRUE) block.at = start + 4;
    else if (word === FALS && bytes[start + 4] === SMALL_E) block.at = start + 5;
    else block.fail();
    return word === TRUE;
  };

  const json = (start: number, depth: number): unknown => {
    const byte = bytes[start];
    if (byte === QUOTE) return string(start);
    if (byte === OPEN_OBJECT && depth < DEEPEST) return object(start, depth + 1);
    if (byte === OPEN_ARRAY && depth < DEEPEST) return array(start, depth + 1);
    const word = view.getInt32(start, true);
    if (word === TRUE || word === FALS) return boolean(start);
    if (word !== NULL) return number(start);
    block.at = start + 4;
    return null;
  };

  const array = (start: number, depth: number): unknown[] => {
    const items = [];
    for (let at = firstItem(start); at >= 0; at = nextItem()) items.push(json(at, depth));
    return keep(items);
  };

  // V8 gives an array that grew room for seventeen items. A copy takes only the memory that it needs.
  const keep = (items: unknown[]): unknown[] => (keptStrings ? items.slice() : items);

  const object = (start: number, depth: number): JsonObject => {
    const members: JsonObject = {};
    for (let at = firstMember(start); at >= 0; at = nextMember()) {
      const name = string(at);
      // This refuses a duplicate key, and also an inherited one such as `__proto__`, which is not safe to assign.
      if (members[name] !== undefined) block.fail();
      else members[name] = json(pastColon(block.at), depth);
    }
    return members;
  };

  return {
    block,
    string,
    ascii,
    number,
    boolean,
    json,
    firstMember,
    nextMember,
    pastColon,
    firstItem,
    nextItem,
    keep,
  };
}
