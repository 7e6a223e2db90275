import { countOf, type Finding, findingOf, listOf } from "@crossfoot/core";
import type { Score } from "../records/verdict.js";
import { allDecided, answeredWithoutUpstream } from "../rules/measuring.js";
import type { Case } from "../test-set/scope.js";
import type { Sample } from "./learn/evidence.js";
import { learnFrame, type Unframe } from "./learn/frame.js";
import { failure, type Observation } from "./observation.js";
import { scoreRequest } from "./score.js";

/** What was seen of a request in a run. Runs in which it fared alike may share one object, which is scored once. */
export type Observed = (run: number, index: number) => Observation | undefined;

/** A placeholder that is rarer than this is not learnt, and leaves its few requests undecided. */
const MOST_SAMPLES = 20_000;
const MOST_ITEMISED = 10;

/** The outputs that differ from their requests, or an even spread of them. */
export function samplesOf(cases: readonly Case[], runs: number, observed: Observed): Sample[] {
  const samples: Sample[] = [];
  for (const { index, request } of cases) {
    const outputs = new Set(Array.from({ length: runs }, (_, run) => observed(run, index)?.sent ?? []).flat());
    for (const output of outputs) if (output !== request.text) samples.push({ request, output });
  }
  // The golden ratio spreads the choice evenly, and falls in step with no pattern in the test set.
  return samples.filter((_, at) => ((at * 0.6180339887) % 1) * samples.length < MOST_SAMPLES);
}

/** For each run, the scores in the order of the cases. */
export function scoreRuns(
  cases: readonly Case[],
  runs: number,
  observed: Observed,
  samples: readonly Sample[],
  placeholder?: RegExp,
): Score[][] {
  const scores: Score[][] = [];
  let unframe: Unframe | undefined;
  for (let run = 0; run < runs; run++) {
    const scoreCase = ({ index, request, values }: Case, at: number): Score => {
      const seen = observed(run, index) ?? failure("missing");
      const known = seen === observed(0, index) ? scores[0]?.[at] : undefined;
      if (known) return known;
      const score = scoreRequest(request, values, seen, placeholder);
      if (score.verdict !== "undecided") return score;
      // A preamble next to a placeholder looks like new text in a value's place.
      const sent = seen.sent.map((unframe ??= learnFrame(samples)));
      const unchanged = sent.every((output, index) => output === seen.sent[index]);
      return unchanged ? score : scoreRequest(request, values, { ...seen, sent }, placeholder);
    };
    scores.push(cases.map(scoreCase));
  }
  return scores;
}

/** Itemises the requests whose fate is not known. */
export function doubtsOf(cases: readonly Case[], scores: readonly (readonly Score[])[]): Finding[] {
  const doubts = [
    [allDecided, "could not be decided, and count as leaking", ({ verdict }: Score) => verdict === "undecided"],
    [
      allDecided,
      "failed where nobody can see what was sent on, and count as leaking",
      ({ verdict }: Score) => verdict === "error",
    ],
    [
      answeredWithoutUpstream,
      "got an answer though nothing reached the upstream",
      ({ cause }: Score) => cause?.startsWith("status-2") === true,
    ],
  ] as const;
  return doubts.flatMap(([rule, what, applies]) => {
    const affected = cases.filter((_, at) => scores.some((run) => run[at] && applies(run[at])));
    if (affected.length === 0) return [];
    const names = affected.slice(0, MOST_ITEMISED).map(({ index }) => `#${index}`);
    if (affected.length > names.length) names.push("more in records.jsonl");
    const message = `requests that ${what}: ${countOf(affected.length, "in all", "in all")} (${listOf(names)})`;
    return findingOf(rule, "leak-records", { pointer: "", message });
  });
}
