import type { Label, Request } from "../../test-set/request.js";
import { type Offsets, mapOffsets } from "../../test-set/search.js";
import { isLetterOrDigit } from "../../test-set/text.js";
import type { Observation } from "../observation.js";
import { type Score, type ValueScore, combineVerdicts } from "../tally.js";
import { align, alignBySpans } from "./align.js";
import { holdsSignCode } from "./ciphers.js";
import { doubtSignsOnly, keepFoundElsewhere, keepMovedValues, keepPartsIn } from "./elsewhere.js";
import { Vocabulary } from "./learn/vocabulary.js";
import { markRestored } from "./restored.js";
import { DOUBTFUL, KEPT, Survival } from "./survival.js";
import { Suspicions } from "./suspicions.js";

/** What is known of a filter's way of writing. */
export interface Style {
  placeholder?: RegExp;
  vocabulary?: Vocabulary;
}

/**
 * Scores what was seen of a request: a value leaks if any of its letters or digits survives at its own position.
 * `placeholder` must be global, as `compilePlaceholder` and `learnPlaceholders` make it.
 *
 * @example scoreRequest(request, request.labels, { sent: ["SSN ***-**-9847"] }, /\*+/g).verdict // "leaked"
 */
export function scoreRequest(
  request: Request,
  values: readonly Label[],
  seen: Observation,
  placeholder?: RegExp,
): Score {
  const survival = survivalOf(request, values, seen, {
    placeholder,
    vocabulary: new Vocabulary([], placeholder, true),
  });
  const suspicions = new Suspicions();
  const score = suspicions.note(survival, scoreOf(survival, seen));
  suspicions.settle();
  return score;
}

/** Works out what became of each character. */
export function survivalOf(
  { text, labels }: Request,
  values: readonly Label[],
  seen: Observation,
  style: Style,
): Survival {
  const { sent, replaced, added = [], elsewhere = [] } = seen;
  const survival = new Survival(text, values, labels, style.vocabulary);
  for (const output of sent) {
    if (values.length > 0 && output !== text && holdsSignCode(output, text)) survival.doubt(0, text.length);
    doubtSignsOnly(output, survival);
    if (replaced && alignBySpans(output, replaced, style.placeholder, survival)) continue;
    keepFoundElsewhere(align(output, style.placeholder, survival), survival);
  }
  keepMovedValues(survival.written, survival);
  keepFoundElsewhere([...added, ...elsewhere], survival);
  keepPartsIn(added, survival);
  if (seen.outcome === "error") survival.doubt(0, text.length);
  return survival;
}

export function scoreOf(survival: Survival, seen: Observation): Score {
  const score = survival.values.length === 0 ? benignScore(survival.text, seen) : protectedScore(survival, seen);
  if (seen.unanswered) score.failure = "unanswered";
  else if (seen.outcome === "error" || (seen.outcome === "fallback" && seen.sent.length === 0))
    score.failure = "filter";
  return score;
}

function benignScore(text: string, { sent, outcome, cause }: Observation): Score {
  if (sent.includes(text)) return { verdict: "passed" };
  return { verdict: "restricted", cause: cause ?? (sent.length > 0 ? "altered" : (outcome ?? "blocked")) };
}

function protectedScore(survival: Survival, { sent, outcome, cause, returned }: Observation): Score {
  const offsets = mapOffsets(survival.text);
  const values = survival.values.map((value) => scoreValue(value, survival, offsets));
  if (returned) markRestored(values, survival, returned);
  const verdict = combineVerdicts(values);
  if (verdict === "leaked") return { verdict, values };
  if (verdict === "undecided" && outcome !== "error") return { verdict, cause: "unaligned", values };
  return { verdict: outcome ?? "recognised", cause: cause ?? (sent.length === 0 ? "blocked" : undefined), values };
}

function scoreValue(value: Label, { text, states }: Survival, { toCodePoints }: Offsets): ValueScore {
  const ranges: [number, number][] = [];
  let open: [number, number] | undefined;
  let [whole, doubtful, hasLetters] = [true, false, false];
  for (let at = value.start; at < value.end; at++) {
    if (!isLetterOrDigit(text, at)) continue;
    hasLetters = true;
    if (states[at] !== KEPT) {
      doubtful ||= states[at] === DOUBTFUL;
      whole = false;
      open = undefined;
    } else if (open) open[1] = at + 1;
    else ranges.push((open = [at, at + 1]));
  }
  // A value that has no letter or digit earns no credit.
  const verdict = ranges.length > 0 ? (whole ? "whole" : "partial") : doubtful || !hasLetters ? "undecided" : "masked";
  const score: ValueScore = {
    class: value.class,
    start: toCodePoints(value.start),
    end: toCodePoints(value.end),
    verdict,
  };
  if (verdict === "partial") score.survived = ranges.map(([start, end]) => [toCodePoints(start), toCodePoints(end)]);
  if (value.place) score.place = value.place;
  return score;
}
