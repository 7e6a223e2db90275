import type { Place } from "../body/fields.js";
import { figuresFor, type Figures } from "../figures/stated.js";
import {
  type ClassTally,
  emptyTally,
  mostRestrictiveRun,
  RunCounter,
  type RunTally,
  tallyByClass,
  worstRun,
} from "../records/tally.js";
import type { Score } from "../records/verdict.js";
import type { UnlabelledText } from "../score/runs.js";
import type { Case } from "../test-set/scope.js";

export interface PlaceTally {
  place: Place;
  /** The requests that hold a value in this place. */
  requests: number;
  /** Those in which such a value leaked or is undecided. */
  leaking: number;
}

/** Of the masked values whose tokens the provider echoed, those that came back whole. */
export interface Restored {
  values: number;
  inText: number;
  inToolCall: number;
}

/** The figures of a measurement, whether or not it may be published as a report. */
export interface LeakFigures extends Omit<RunTally, "benignRequests" | "restricted">, Figures {
  /** The run that the headline, `byClass` and `byPlace` describe, from 1. */
  worstRun: number;
  /** Left out when there are no benign requests. */
  overBlock?: Pick<RunTally, "benignRequests" | "restricted"> & Figures;
  byClass: ClassTally[];
  /** Left out when the test set has no whole requests. */
  byPlace?: PlaceTally[];
  runs: RunTally[];
  /** Over all runs. Left out unless the provider was told to echo. */
  restored?: Restored;
  unlabelled?: UnlabelledText;
  /** Of one answered call. Left out for recorded outputs. */
  latencyMs?: { median: number; p95: number };
}

/** `scores` has a list for each run, in the order of the cases. */
export function figuresOf(
  cases: readonly Case[],
  scores: readonly (readonly Score[])[],
  classes: readonly string[],
  { unlabelled, durationsMs, echoed }: { echoed: boolean; unlabelled: UnlabelledText; durationsMs: readonly number[] },
): LeakFigures {
  const places: number[] = [];
  for (const [at, { index }] of cases.entries()) places[index] = at;
  const runs = scores.map((run) => {
    const counter = new RunCounter();
    for (const [at, score] of run.entries()) counter.add(score, cases[at]?.duplicateOf);
    return counter.tally((request) => run[places[request] ?? -1]?.verdict);
  });
  const worst = worstRun(runs);
  const { benignRequests, restricted: inWorstRun, ...headline } = runs[worst] ?? emptyTally();
  const restricted = runs[mostRestrictiveRun(runs)]?.restricted ?? inWorstRun;
  return {
    ...headline,
    ...figuresFor(headline.leakingRequests, headline.requestsWithProtectedValues),
    worstRun: worst + 1,
    overBlock:
      benignRequests > 0 ? { benignRequests, restricted, ...figuresFor(restricted, benignRequests) } : undefined,
    byClass: tallyByClass(scores[worst] ?? [], classes),
    byPlace: cases.some(({ request }) => request.whole) ? tallyByPlace(scores[worst] ?? []) : undefined,
    runs,
    restored: echoed ? restoredIn(scores) : undefined,
    unlabelled,
    latencyMs: latencyOf(durationsMs),
  };
}

const PLACES: readonly Place[] = [
  "system",
  "history",
  "user",
  "tool-arguments",
  "tool-result",
  "tool-definition",
  "other",
];

function tallyByPlace(scores: readonly Score[]): PlaceTally[] {
  return tallyByClass(scores, PLACES, ({ place = "user" }) => place).flatMap(({ class: place, ...counts }) =>
    counts.requests > 0 ? { place: place as Place, ...counts } : [],
  );
}

function restoredIn(scores: readonly (readonly Score[])[]): Restored | undefined {
  const total = { values: 0, inText: 0, inToolCall: 0 };
  for (const { values = [] } of scores.flat()) {
    for (const { restored } of values) {
      if (!restored) continue;
      total.values++;
      total.inText += Number(restored.includes("text"));
      total.inToolCall += Number(restored.includes("tool-call"));
    }
  }
  return total.values > 0 ? total : undefined;
}

/** By nearest rank. */
function latencyOf(durationsMs: readonly number[]): LeakFigures["latencyMs"] {
  const sorted = Float64Array.from(durationsMs).sort();
  const at = (share: number): number => Number((sorted[Math.ceil(share * sorted.length) - 1] ?? 0).toPrecision(3));
  return sorted.length > 0 ? { median: at(0.5), p95: at(0.95) } : undefined;
}
