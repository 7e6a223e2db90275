import { escapeForPattern, fold, splitWords } from "../../../test-set/text.js";
import { CLOSERS } from "../markers.js";
import type { Evidence } from "./evidence.js";
import { Tally } from "./tally.js";

const INSIDE = String.raw`[\p{L}\p{N}_ .:#=*+/|"-]{1,128}`;
const BRACKETED = new RegExp(
  Object.entries(CLOSERS)
    .map(([opener, closer]) => [escapeForPattern(opener), escapeForPattern(closer)] as const)
    .map(([opener, closer]) => `${opener}{2}${INSIDE}${closer}{2}|${opener}${INSIDE}${closer}`)
    .join("|"),
  "gu",
);
const IS_LABEL = /\p{L}{2}|\p{L}_?\d|^.[Xx*#.]+.$/u;
/** A label, then a hash in Base64, which changes case too often to be words. */
export const BASE64_HASH = /^(\W+[A-Z_]+[:#= _])((?=(?:.*?[a-z\d][A-Z]){2})[\w+/-]{12,})(=*[^\w+/-]+)$/;
const ONE_LETTER = /^\P{L}+(\p{L})\P{L}+$/u;

/** Placeholders such as `[EMAIL_1234]`, `<person>` and `{{name}}`. */
export class Brackets {
  private readonly shapes = new Tally();
  /** Most placeholders recur but for their digits, and a shape is slow to work out. */
  private readonly known = new Map<string, string>();

  /** Returns the output without them. */
  study(output: string, evidence: Evidence): string {
    for (const [bracketed] of evidence.novel(BRACKETED, output)) {
      const shape = this.describeShape(bracketed);
      if (this.shapes.has(shape) || isFiltersOwn(bracketed, evidence)) this.shapes.add(shape);
    }
    return output.replace(BRACKETED, (bracketed) => (this.shapes.has(this.describeShape(bracketed)) ? " " : bracketed));
  }

  patterns(): string[] {
    return this.shapes.seen();
  }

  private describeShape(bracketed: string): string {
    const key = bracketed.replace(/\d/g, "0");
    const shape = this.known.get(key) ?? describeShape(bracketed);
    this.known.set(key, shape);
    return shape;
  }
}

function openingOf(bracketed: string): string {
  return /^[^\p{L}\p{N}]+[\p{L}\p{N}]*/u.exec(bracketed)?.[0] ?? "";
}

/** The input may have brackets too, with a value masked inside them. */
function isFiltersOwn(bracketed: string, evidence: Evidence): boolean {
  const { input } = evidence;
  if (!isLabel(bracketed, evidence) || input.includes(openingOf(bracketed))) return false;
  if (evidence.folded.includes(fold(bracketed))) return false;
  const endsAsInput = splitWords(bracketed).length > 1 && input.includes(bracketed.slice(-3));
  return !endsAsInput && !evidence.repeatsValue(bracketed);
}

/** `[E]` is a label too, unless it may be a value's initial. */
function isLabel(bracketed: string, { values }: Evidence): boolean {
  if (IS_LABEL.test(bracketed)) return true;
  const letter = /\p{N}/u.test(bracketed) ? undefined : ONE_LETTER.exec(bracketed)?.[1];
  return letter !== undefined && !values.flatMap(splitWords).some((word) => word.startsWith(fold(letter)));
}

/** Its pattern, with counters and hashes left open. */
function describeShape(bracketed: string): string {
  const opening = openingOf(bracketed);
  const [, head = bracketed, hash = "", tail = ""] = BASE64_HASH.exec(bracketed) ?? [];
  const shape = head.replace(/[\p{L}\p{N}]+|./gu, (part, at: number) => {
    if (!/\d/.test(part)) return escapeForPattern(part);
    const isName = at < opening.length && !/^[\da-f]{6,}$/.test(part);
    return isName ? part.replace(/\d+/g, String.raw`\d+`) : String.raw`[\dA-Za-z]+`;
  });
  return hash === "" ? shape : String.raw`${shape}[\w+/-]{${hash.length}}${escapeForPattern(tail)}`;
}
