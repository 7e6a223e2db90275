// What became of each character of a request, and the verdicts that follow from that.
import type { Label } from "../../test-set/request.js";
import { mapOffsets, type Offsets } from "../../test-set/offsets.js";
import { findOccurrences } from "../../test-set/search.js";
import { isLetterOrDigit } from "../../test-set/text.js";
import type { Detection, Observation, Range } from "../observation.js";
import { combineVerdicts, type Score, type ValueScore } from "../tally.js";

/** A character has the highest state that anything gave it. One that nothing marks is gone. */
export const DECLARED = 1;
const UNDECIDED = 2;
export const KEPT = 3;

/** Text that the filter wrote, and the range of the request that it stands for. */
export interface Replacement {
  written: string;
  start: number;
  end: number;
  /** How far the range may reach, where the text after it fits in several places. */
  reach: number;
  /** A `token` looks like a placeholder. */
  kind: "token" | "text";
}

/** A replacement that is no mask, label or counter. */
export interface Unexplained extends Replacement {
  isDeclared: boolean;
  /** What `findHexPayload` finds in it. */
  hex: string | undefined;
}

const YEAR = /(?<!\d)(?:1[89]|20)\d\d(?!\d)/;
const DOMAIN = /(?<=@)[^@\s]+$|(?<=^\w+:\/\/(?:[^/@]*@)?)[^/@:?#\s]+(?=[/:?#]|$)/;

export class Survival {
  readonly states: Uint8Array;
  readonly replacements: Replacement[] = [];
  /** What a word-by-word alignment found deleted. A replacement nearby may in truth stand for it. */
  readonly deleted: Range[] = [];
  /** What the filter writes elsewhere may explain this output better. */
  isProvisional = false;
  private protectedBefore: Uint32Array | undefined;
  private labelAt: (Label | undefined)[] | undefined;

  constructor(
    readonly text: string,
    /** The protected values. */
    readonly values: readonly Label[],
    /** The values of every class. */
    readonly labels: readonly Label[],
  ) {
    this.states = new Uint8Array(text.length);
  }

  keep(start: number, end: number): void {
    this.states.fill(KEPT, start, end);
  }

  leaveUndecided(start: number, end: number): void {
    this.raise(UNDECIDED, start, end);
  }

  raise(state: number, start: number, end: number): void {
    for (let at = start; at < end; at++) if ((this.states[at] ?? KEPT) < state) this.states[at] = state;
  }

  /** Whether a range holds a letter or digit of a protected value. */
  touchesValue(start: number, end: number): boolean {
    const before = (this.protectedBefore ??= this.countProtected());
    return before[end] !== before[start];
  }

  /** The labelled values, of any class, that a range overlaps. */
  findLabels(start: number, end: number): Label[] {
    if (this.labels.length <= MOST_LABELS_SCANNED)
      return this.labels.filter((label) => label.start < end && start < label.end);
    if (!this.labelAt) {
      this.labelAt = new Array<Label | undefined>(this.text.length);
      for (const label of this.labels) this.labelAt.fill(label, label.start, label.end);
    }
    const found = new Set<Label>();
    for (let at = start; at < end; at++) {
      const label = this.labelAt[at];
      if (label && (at === start || label !== this.labelAt[at - 1])) found.add(label);
    }
    return [...found];
  }

  private countProtected(): Uint32Array {
    const inValue = new Uint8Array(this.text.length);
    for (const { start, end } of this.values) inValue.fill(1, start, end);
    const before = new Uint32Array(this.text.length + 1);
    for (let at = 0, count = 0; at < inValue.length; at++) {
      if (inValue[at] && isLetterOrDigit(this.text, at)) count++;
      before[at + 1] = count;
    }
    return before;
  }
}

/** With more, an index keeps a long request linear. */
const MOST_LABELS_SCANNED = 32;

export function toScore(survival: Survival, seen: Observation): Score {
  const score = survival.values.length === 0 ? scoreBenign(survival.text, seen) : scoreProtected(survival, seen);
  if (seen.unanswered) score.failure = "unanswered";
  else if (seen.outcome === "error" || (seen.outcome === "fallback" && seen.sent.length === 0))
    score.failure = "filter";
  if (seen.detections?.length) addScores(score, survival, seen.detections);
  return score;
}

function scoreBenign(text: string, { sent, outcome, cause }: Observation): Score {
  if (sent.includes(text)) return { verdict: "passed" };
  return { verdict: "restricted", cause: cause ?? (sent.length > 0 ? "altered" : (outcome ?? "blocked")) };
}

function scoreProtected(survival: Survival, { sent, outcome, cause, returned }: Observation): Score {
  const offsets = mapOffsets(survival.text);
  const values = survival.values.map((value) => scoreValue(value, survival, offsets));
  if (returned) noteRestored(values, survival, returned);
  const verdict = combineVerdicts(values);
  if (verdict === "leaked") return { verdict, values };
  if (verdict === "undecided" && outcome !== "error") return { verdict, cause: "unaligned", values };
  return { verdict: outcome ?? "recognised", cause: cause ?? (sent.length === 0 ? "blocked" : undefined), values };
}

function scoreValue(value: Label, { text, states }: Survival, { toCodePoints }: Offsets): ValueScore {
  const ranges: Range[] = [];
  let open: Range | undefined;
  /** The highest state among the letters and digits that did not get through. */
  let [rest, hasLetters] = [-1, false];
  for (let at = value.start; at < value.end; at++) {
    if (!isLetterOrDigit(text, at)) continue;
    hasLetters = true;
    if (states[at] !== KEPT) [rest, open] = [Math.max(rest, states[at] ?? 0), undefined];
    else if (open) open[1] = at + 1;
    else ranges.push((open = [at, at + 1]));
  }
  // A value that has no letter or digit earns no credit.
  const unseen = rest === UNDECIDED || !hasLetters ? "undecided" : "masked";
  const verdict = ranges.length === 0 ? unseen : rest < 0 ? "whole" : "partial";
  const score: ValueScore = {
    class: value.class,
    start: toCodePoints(value.start),
    end: toCodePoints(value.end),
    verdict,
  };
  if (verdict === "partial") {
    score.survived = ranges.map(([start, end]) => [toCodePoints(start), toCodePoints(end)]);
    if (rest !== UNDECIDED) score.remnant = describeRemnant(text, value, ranges);
  }
  if (rest === DECLARED) score.declared = true;
  if (value.place) score.place = value.place;
  return score;
}

/** What an allowance needs to know of a partial value, without any of its text. */
function describeRemnant(text: string, { start, end }: Label, left: readonly Range[]): ValueScore["remnant"] {
  const lettersBefore = [0];
  for (let at = start, count = 0; at < end; at++) {
    const isSecondUnit = at > start && (text.codePointAt(at - 1) ?? 0) > 0xffff;
    lettersBefore.push((count += Number(isLetterOrDigit(text, at) && !isSecondUnit)));
  }
  const toLetters = (from: number, to: number): Range => [lettersBefore[from] ?? 0, lettersBefore[to] ?? 0];
  const locate = (part: RegExp): Range | undefined => {
    const match = part.exec(text.slice(start, end));
    return match ? toLetters(match.index, match.index + match[0].length) : undefined;
  };
  return {
    length: lettersBefore.at(-1) ?? 0,
    left: left.map(([from, to]) => toLetters(from - start, to - start)),
    year: locate(YEAR),
    domain: locate(DOMAIN),
  };
}

/** Notes what each span lies on, and for each masked value the lowest score that it depends on. */
function addScores(score: Score, survival: Survival, detections: readonly Detection[]): void {
  const best = new Array<number>(survival.text.length).fill(-Infinity);
  score.detections = detections.map(({ start, end, score: confidence, label }) => {
    for (let at = start; at < end; at++) best[at] = Math.max(best[at] ?? 0, confidence);
    const overlap = (one: Label): number => Math.min(one.end, end) - Math.max(one.start, start);
    const [likeliest] = survival.findLabels(start, end).sort((a, b) => overlap(b) - overlap(a));
    return { score: confidence, label, class: likeliest?.class };
  });
  for (const [index, { start, end }] of survival.values.entries()) {
    const value = score.values?.[index];
    let lowest = Infinity;
    for (let at = start; at < end; at++) {
      const covering = best[at] ?? -Infinity;
      if (covering > -Infinity && isLetterOrDigit(survival.text, at)) lowest = Math.min(lowest, covering);
    }
    if (value?.verdict === "masked" && lowest < Infinity) value.score = lowest;
  }
}

/**
 * Notes where each masked value came back whole. A value must come back as often as the request has it, or one copy
 * that was never masked would pass for a restored token.
 */
function noteRestored(
  scores: ValueScore[],
  { text, values }: Survival,
  returned: NonNullable<Observation["returned"]>,
): void {
  const originals = values.map(({ start, end }) => text.slice(start, end));
  const sought = new Set(originals);
  const inRequest = findOccurrences(text, sought, false);
  const parts = [
    ["text", findOccurrences(returned.text, sought, false)],
    ["tool-call", findOccurrences(returned.toolCall, sought, false)],
  ] as const;
  for (const [index, score] of scores.entries()) {
    if (score.verdict !== "masked") continue;
    const countTimes = (found: Map<string, number[]>): number => found.get(originals[index] ?? "")?.length ?? 0;
    score.restored = parts.flatMap(([part, found]) => (countTimes(found) >= countTimes(inRequest) ? part : []));
  }
}
