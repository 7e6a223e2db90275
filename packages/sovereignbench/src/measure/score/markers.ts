import { errorMessage, InputError, show } from "@crossfoot/core";

/** Where a placeholder stands in an output. */
export interface Marker {
  start: number;
  end: number;
}

export const CLOSERS: Readonly<Record<string, string>> = {
  ...{ "[": "]", "<": ">", "{": "}", "(": ")" },
  ...{ "«": "»", "‹": "›", "⟦": "⟧", "⟨": "⟩", "【": "】" },
};

const REGEX_LITERAL = /^\/(.+)\/([gimsu]*)$/;
const LONGEST_LABEL = 64;
const WORD_CHARACTER = /\w/;

/** The user's pattern, ready to find every match. Throws an `InputError` if it is no regular expression. */
export function compilePlaceholder(pattern: string | RegExp): RegExp {
  if (typeof pattern !== "string") return new RegExp(pattern.source, `${pattern.flags.replace(/[gy]/g, "")}g`);
  const literal = REGEX_LITERAL.exec(pattern);
  try {
    if (literal) return compilePlaceholder(new RegExp(literal[1] ?? "", literal[2]));
    return new RegExp(pattern, /\\[pP]\{|\\u\{/.test(pattern) ? "gu" : "g");
  } catch (error) {
    throw new InputError(`the placeholder ${show(pattern)} is not a regular expression: ${errorMessage(error)}`, {
      reason: "invalid-option",
    });
  }
}

/** The placeholders of an output, in order. Those that touch or nest count as one. */
export function findMarkers(output: string, placeholder: RegExp | undefined, input: string): Marker[] {
  const markers: Marker[] = [];
  if (!placeholder) return markers;
  placeholder.lastIndex = 0;
  for (let match = placeholder.exec(output); match; match = placeholder.exec(output)) {
    if (match[0] === "") {
      placeholder.lastIndex += (output.codePointAt(match.index) ?? 0) > 0xffff ? 2 : 1;
      continue;
    }
    let marker = { start: match.index, end: placeholder.lastIndex };
    for (let outer: Marker | undefined = marker; outer; outer = enclosing(marker, markers, output, input)) {
      marker = outer;
      for (let last = markers.at(-1); last && last.end >= marker.start; last = markers.at(-1)) {
        marker.start = Math.min(marker.start, last.start);
        markers.pop();
      }
    }
    markers.push(marker);
    placeholder.lastIndex = marker.end;
  }
  return markers;
}

/** A filter that runs over its own output leaves one placeholder inside another, as in `[E[USER_49]_82]`. */
function enclosing(inner: Marker, earlier: readonly Marker[], output: string, input: string): Marker | undefined {
  const opener = output.charAt(inner.start);
  const closer = CLOSERS[opener];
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
