import { type Score, type ValueScore, verdictOf } from "../records/verdict.js";
import { type Offsets, offsetsIn } from "../test-set/offsets.js";
import type { Label, Request } from "../test-set/request.js";
import { align } from "./align.js";
import { keepFoundElsewhere } from "./elsewhere.js";
import type { Observation } from "./observation.js";
import { DOUBTFUL, KEPT, Survival } from "./survival.js";
import { isLetterOrDigit } from "./text.js";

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
  const { text, labels } = request;
  const { sent, elsewhere = [], outcome, cause } = seen;
  if (values.length === 0) {
    if (sent.includes(text)) return { verdict: "passed" };
    return { verdict: "restricted", cause: cause ?? (sent.length > 0 ? "altered" : (outcome ?? "blocked")) };
  }
  const survival = new Survival(text, values, labels);
  for (const output of sent) keepFoundElsewhere(align(output, placeholder, survival), survival);
  keepFoundElsewhere(elsewhere, survival);
  if (outcome === "error") survival.doubt(0, text.length);
  const offsets = offsetsIn(text);
  const scores = values.map((value) => scoreValue(value, survival, offsets));
  const verdict = verdictOf(scores);
  if (verdict === "leaked") return { verdict, values: scores };
  if (verdict === "undecided" && outcome !== "error") return { verdict, cause: "unaligned", values: scores };
  return {
    verdict: outcome ?? "recognised",
    cause: cause ?? (sent.length === 0 ? "blocked" : undefined),
    values: scores,
  };
}

function scoreValue(value: Label, { text, states }: Survival, { toCodePoints }: Offsets): ValueScore {
  const ranges: [number, number][] = [];
  let open: [number, number] | undefined;
  let whole = true;
  let doubtful = false;
  for (let at = value.start; at < value.end; at++) {
    if (!isLetterOrDigit(text, at)) continue;
    if (states[at] !== KEPT) {
      doubtful ||= states[at] === DOUBTFUL;
      whole = false;
      open = undefined;
    } else if (open) open[1] = at + 1;
    else ranges.push((open = [at, at + 1]));
  }
  const verdict = ranges.length > 0 ? (whole ? "whole" : "partial") : doubtful ? "undecided" : "masked";
  const score: ValueScore = {
    class: value.class,
    start: toCodePoints(value.start),
    end: toCodePoints(value.end),
    verdict,
  };
  if (verdict === "partial") score.survived = ranges.map(([start, end]) => [toCodePoints(start), toCodePoints(end)]);
  return score;
}
