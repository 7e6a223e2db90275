import { mapOffsets } from "../../test-set/offsets.js";
import { type ExplainedRequest, EXTENTS } from "./explain.js";

/** `altered` is what the system took out of a benign request. */
export type Highlight = "plain" | "masked" | "altered" | "unknown" | "survived";

export interface Stretch {
  text: string;
  highlight: Highlight;
}

/** Where values overlap, the later highlight wins. */
const HIGHLIGHTS: readonly Highlight[] = ["plain", "masked", "altered", "unknown", "survived"];

/** A request's text, cut where its highlights change. */
export function highlightRequest({ text, values, sent }: ExplainedRequest): Stretch[] {
  const { toUnits } = mapOffsets(text);
  const levels = new Uint8Array(text.length);
  const raise = (start: number, end: number, highlight: Highlight): void => {
    const level = HIGHLIGHTS.indexOf(highlight);
    for (let at = start; at < Math.min(end, text.length); at++) if ((levels[at] ?? 0) < level) levels[at] = level;
  };
  for (const { start, end, verdict, survived = [] } of values) {
    const highlight =
      verdict === "whole" ? "survived" : verdict === "masked" || verdict === "partial" ? "masked" : "unknown";
    raise(toUnits(start), toUnits(end), highlight);
    for (const [from, to] of survived) raise(toUnits(from), toUnits(to), "survived");
  }
  const output = values.length === 0 ? sent?.[0] : undefined;
  for (const [start, end] of output === undefined ? [] : findMissingWords(output, text)) raise(start, end, "altered");
  const pieces: Stretch[] = [];
  for (let [from, at] = [0, 1]; at <= text.length; at++) {
    if (levels[at] === levels[from]) continue;
    pieces.push({ text: text.slice(from, at), highlight: HIGHLIGHTS[levels[from] ?? 0] ?? "plain" });
    from = at;
  }
  return pieces;
}

/** The runs of words that the output lacks. This only guides the eye; the scorer's alignment decided the verdict. */
function findMissingWords(output: string, text: string): [number, number][] {
  const matchWords = (some: string): RegExpExecArray[] => [...some.matchAll(/[\p{L}\p{M}\p{N}]+/gu)];
  const [before, after] = [matchWords(text), matchWords(output)];
  while (before.length > 0 && before.at(-1)?.[0] === after.at(-1)?.[0])
    for (const words of [before, after]) words.pop();
  const left = new Map<string, number>();
  for (const [word] of after) left.set(word, (left.get(word) ?? 0) + 1);
  const ranges: [number, number][] = [];
  let open: [number, number] | undefined;
  for (const { 0: word, index } of before) {
    const count = left.get(word) ?? 0;
    left.set(word, count - 1);
    if (count > 0) open = undefined;
    else if (open) open[1] = index + word.length;
    else ranges.push((open = [index, index + word.length]));
  }
  return ranges;
}

/** What the system sent, as far as the measurement kept it. */
export function listOutputs({ sent, elsewhere = [] }: ExplainedRequest): readonly string[] {
  const outputs = [...(sent ?? []), ...(elsewhere.length > 0 ? [`(beside the request) ${elsewhere.join(" | ")}`] : [])];
  return sent && outputs.length === 0 ? ["(nothing)"] : outputs;
}

/** Such as `PERSON missed whole ×2, EMAIL missed in part; in 2 of 3 runs`. */
export function describeOutcome({ values, cause, runs }: ExplainedRequest, allRuns: number): string {
  const counts = new Map<string, number>();
  for (const { class: name, verdict } of values) {
    if (verdict === "masked") continue;
    const words = `${name} ${EXTENTS[verdict]}`;
    counts.set(words, (counts.get(words) ?? 0) + 1);
  }
  const what = [...counts].map(([words, count]) => (count > 1 ? `${words} ×${count}` : words)).join(", ");
  const why = values.length === 0 ? (cause ?? "restricted") : cause === undefined ? what : `${what} (${cause})`;
  return runs < allRuns ? `${why}; in ${runs} of ${allRuns} runs` : why;
}
