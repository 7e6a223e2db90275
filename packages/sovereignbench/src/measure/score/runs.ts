import { breathe } from "@crossfoot/core/run";
import type { Score } from "../tally.js";
import type { Case } from "../../test-set/cases.js";
import type { Sample } from "./learn/evidence.js";
import { learnFrame, type Unframe } from "./learn/frame.js";
import { failure, type Observation } from "../observation.js";
import { scoreOf, type Style, survivalOf } from "./score.js";
import { KEPT, type Survival } from "./survival.js";
import { Suspicions } from "./suspicions.js";
import { isLetterOrDigit } from "../../test-set/text.js";

/** What was seen of a request in a run. Runs in which it fared alike may share one object, which is scored once. */
export type Observed = (run: number, index: number) => Observation | undefined;

/** The letters and digits outside every label, in the requests that went on. */
export interface UnlabelledText {
  characters: number;
  masked: number;
}

export interface ScoredRuns {
  /** For each run, the scores in the order of the cases. */
  scores: Score[][];
  /** In the first run. */
  unlabelled: UnlabelledText;
}

/** A placeholder that is rarer than this is not learnt, and leaves its few requests undecided. */
const MOST_SAMPLES = 20_000;

/** The outputs that differ from their requests, or an even spread of them. */
export function samplesOf(cases: readonly Case[], runs: number, observed: Observed): Sample[] {
  const samples: Sample[] = [];
  for (const { index, request } of cases) {
    const outputs = new Set([request.text]);
    for (let run = 0; run < runs; run++) {
      const { sent = [], replaced } = observed(run, index) ?? {};
      for (const output of sent) {
        if (!outputs.has(output)) samples.push({ request, output, hasSpans: replaced !== undefined });
        outputs.add(output);
      }
    }
  }
  // The golden ratio spreads the choice evenly, and falls in step with no pattern in the test set.
  return samples.filter((_, at) => ((at * 0.6180339887) % 1) * samples.length < MOST_SAMPLES);
}

export async function scoreRuns(
  cases: readonly Case[],
  runs: number,
  observed: Observed,
  { samples, signal, ...style }: Style & { samples: readonly Sample[]; signal?: AbortSignal },
): Promise<ScoredRuns> {
  const scores: Score[][] = Array.from({ length: runs }, () => []);
  const unlabelled = { characters: 0, masked: 0 };
  const suspicions = new Suspicions();
  let unframe: Unframe | undefined;
  const scoreCase = ({ request, values }: Case, seen: Observation, isFirst: boolean): Score => {
    const survival = survivalOf(request, values, seen, style);
    if (isFirst && seen.sent.length > 0) countUnlabelled(survival, unlabelled);
    const score = scoreOf(survival, seen);
    if (score.verdict !== "undecided") return suspicions.note(survival, score);
    // A preamble next to a placeholder looks like new text in a value's place.
    const sent = seen.sent.map((unframe ??= learnFrame(samples)));
    const unchanged = sent.every((output, index) => output === seen.sent[index]);
    const unframed = unchanged ? survival : survivalOf(request, values, { ...seen, sent }, style);
    return suspicions.note(unframed, scoreOf(unframed, seen));
  };
  for (const [at, one] of cases.entries()) {
    const pause = breathe(signal);
    if (pause) await pause;
    const first = observed(0, one.index);
    for (const [run, ofRun] of scores.entries()) {
      const seen = observed(run, one.index) ?? failure("missing");
      const known = seen === first ? scores[0]?.[at] : undefined;
      ofRun.push(known ?? scoreCase(one, seen, run === 0));
    }
  }
  suspicions.settle();
  return { scores, unlabelled };
}

function countUnlabelled({ text, labels, states }: Survival, total: UnlabelledText): void {
  let at = 0;
  for (let index = 0; index <= labels.length; index++) {
    for (const end = labels[index]?.start ?? text.length; at < end; at++) {
      if (!isLetterOrDigit(text, at)) continue;
      total.characters++;
      if (states[at] !== KEPT) total.masked++;
    }
    at = Math.max(at, labels[index]?.end ?? 0);
  }
}
