// Finds what looks like a placeholder, so that the rest of an output can be aligned. Being found earns no trust.
import { errorMessage, optionError, show } from "@crossfoot/core";
import { compileIncludes } from "../../test-set/search.js";
import { escapeForPattern } from "../../test-set/text.js";
import { BRACKETS, type KindWords, MASK_SIGNS } from "./labels.js";

/** Where a placeholder stands in an output. */
export interface Marker {
  start: number;
  end: number;
}

const REGEX_LITERAL = /^\/(.+)\/([gimsu]*)$/;
const LONGEST_LABEL = 64;
const WORD_CHARACTER = /\w/;
const INSIDE = String.raw`[^\n${escapeForPattern(Object.entries(BRACKETS).flat().join(""))}]{1,400}`;
export const BRACKETED = Object.entries(BRACKETS)
  .map(([opener, closer]) => [escapeForPattern(opener), escapeForPattern(closer)] as const)
  .map(([opener, closer]) => `${opener}{2}${INSIDE}${closer}{2}|${opener}${INSIDE}${closer}`)
  .join("|");
const MASKS = String.raw`[${MASK_SIGNS}]+|X{2,}|x{3,}|\b(?:0{4,}|X|N/A)\b`;
/** `{20,}` would overflow the engine's stack on a request with a file of megabytes in it. */
const IDENTIFIER = String.raw`(?<![\w+/-])[\w+/-]{20}[\w+/-]*={0,2}|\b[A-Za-z]+_(?=[A-Za-z]*\d)[A-Za-z\d]+\b|(?<![\da-f])[\da-f]{8,}`;
/** Letters and digits that alternate as no word or number does. */
const SWITCH = /[a-z](?=[A-Z\d])|[A-Z](?=\d)|\d(?=[a-zA-Z])/g;
const FEWEST_SWITCHES = 3;
/** An identifier that starts or ends with this much of the request is the request's own text, changed within. */
const TELLING_END = 8;

/** The user's pattern, ready to find every match. Throws an `InputError` if it is no regular expression. */
export function compilePlaceholder(pattern: string | RegExp): RegExp {
  if (typeof pattern !== "string") return new RegExp(pattern.source, `${pattern.flags.replace(/[gy]/g, "")}g`);
  const literal = REGEX_LITERAL.exec(pattern);
  try {
    if (literal) return compilePlaceholder(new RegExp(literal[1] ?? "", literal[2]));
    return new RegExp(pattern, /\\[pP]\{|\\u\{/.test(pattern) ? "gu" : "g");
  } catch (error) {
    throw optionError(`the placeholder ${show(pattern)} is not a regular expression: ${errorMessage(error)}`);
  }
}

/** Whether a run of characters looks like a hash or an encoding, and not like words. */
export function isOpaque(run: string): boolean {
  return (
    /^(?=\d*[a-f])(?=[a-f]*\d)[\da-f]{8,}$/i.test(run) ||
    (run.length >= TELLING_END && (run.match(SWITCH)?.length ?? 0) >= FEWEST_SWITCHES)
  );
}

export class MarkerFinder {
  /** Its groups are: in brackets, a label in capitals, an identifier. What is in no group is a mask or blank. */
  private readonly likely: RegExp;

  /** `known` are the patterns that were declared or learnt. Each is global, and goes before what is only likely. */
  constructor(
    private readonly kinds: KindWords,
    private readonly known: readonly RegExp[],
  ) {
    const words = [...kinds.words].sort((a, b) => b.length - a.length).map((word) => word.toUpperCase());
    const [long, short] = [
      words.filter(({ length }) => length > 2).join("|"),
      words.filter(({ length }) => length <= 2).join("|"),
    ];
    const capitals = String.raw`(?:${long}|(?<![A-Z])(?:${short})(?=_))(?:_(?:${long}|${short}))*(?:_\d+(?![\dA-Za-z]))?`;
    this.likely = new RegExp(`\0+|(${BRACKETED})|(${capitals})(?!_[\\da-f])|(${IDENTIFIER})|${MASKS}`, "g");
  }

  /** The placeholders of an output, in order. Those that touch or nest count as one. */
  find(output: string, input: string): Marker[] {
    // What the request has too is no placeholder.
    const holds = compileIncludes(input);
    const known: Marker[] = [];
    for (const pattern of this.known) {
      pattern.lastIndex = 0;
      for (let match = pattern.exec(output); match; match = pattern.exec(output)) {
        if (match[0] === "") pattern.lastIndex += (output.codePointAt(match.index) ?? 0) > 0xffff ? 2 : 1;
        else if (!holds(match[0])) known.push({ start: match.index, end: pattern.lastIndex });
      }
    }
    if (this.known.length > 1) known.sort((a, b) => a.start - b.start);
    const markers: Marker[] = [];
    const likely = this.findLikely(output, known, holds);
    for (const found of known.length === 0 ? likely : known.concat(likely).sort((a, b) => a.start - b.start)) {
      let marker = found;
      for (let outer: Marker | undefined = marker; outer; outer = findEnclosing(marker, markers, output, input)) {
        marker = outer;
        for (let last = markers.at(-1); last && last.end >= marker.start; last = markers.at(-1)) {
          marker = { start: Math.min(marker.start, last.start), end: Math.max(marker.end, last.end) };
          markers.pop();
        }
      }
      markers.push(marker);
    }
    return markers;
  }

  private findLikely(output: string, known: readonly Marker[], holds: (text: string) => boolean): Marker[] {
    // Blanks keep the offsets, and leave the brackets of [EMAIL:hash] around a declared hash.
    const rest = blankOut(output, known);
    const found: Marker[] = [];
    let isShouting: boolean | undefined;
    this.likely.lastIndex = 0;
    for (let match = this.likely.exec(rest); match; match = this.likely.exec(rest)) {
      const { 0: text, 1: bracketed, 2: capitals, 3: identifier, index } = match;
      if (text.startsWith("\0")) continue;
      const end = index + text.length;
      const isToken =
        !holds(text) &&
        (bracketed !== undefined
          ? !holds(text.charAt(0)) || !/\s/.test(text) || (/^.\S/.test(text) && this.kinds.isLabel(text))
          : identifier !== undefined
            ? isFiltersIdentifier(text, holds)
            : // A filter that writes everything in capitals has not made a label of every word.
              capitals === undefined || text.includes("_") || !(isShouting ??= output === output.toUpperCase()));
      if (isToken) found.push({ start: index, end });
      // The request's own brackets, and a long word of its own, may have placeholders inside.
      this.likely.lastIndex = isToken || (bracketed ?? identifier) === undefined || holds(text) ? end : index + 1;
    }
    return found;
  }
}

function isFiltersIdentifier(text: string, holds: (text: string) => boolean): boolean {
  if (holds(text.slice(0, TELLING_END)) || holds(text.slice(-TELLING_END))) return false;
  return /^[A-Za-z]+_[A-Za-z\d]+$/.test(text) || isOpaque(text);
}

function blankOut(output: string, markers: readonly Marker[]): string {
  let blanked = "";
  for (const { start, end } of markers) {
    blanked = (blanked + output.slice(blanked.length, start)).padEnd(end, "\0");
  }
  return blanked + output.slice(blanked.length);
}

/** A filter that runs over its own output leaves one placeholder inside another, as in `[E[USER_49]_82]`. */
function findEnclosing(inner: Marker, earlier: readonly Marker[], output: string, input: string): Marker | undefined {
  const opener = output.charAt(inner.start);
  const closer = BRACKETS[opener];
  if (closer === undefined) return undefined;
  let end = inner.end;
  while (end - inner.end < LONGEST_LABEL && WORD_CHARACTER.test(output.charAt(end))) end++;
  if (output[end++] !== closer) return undefined;
  let start = inner.start;
  for (let index = earlier.length - 1; inner.start - start < LONGEST_LABEL;) {
    if (earlier[index]?.end === start) start = earlier[index--]?.start ?? 0;
    else if (WORD_CHARACTER.test(output.charAt(start - 1))) start--;
    else break;
  }
  if (output[--start] !== opener) return undefined;
  const sides = [output.slice(start, inner.start), output.slice(inner.end, end)].filter((side) => side.length > 1);
  return sides.length > 0 && !sides.some((side) => input.includes(side)) ? { start, end } : undefined;
}
