import { describeRate, formatInteger, percent } from "@crossfoot/core/figures";
import { type Figures, figuresFor } from "../check/figures.js";
import type { RecordsHeader } from "../check/schema/index.js";
import type { Outcomes } from "../measure/records.js";
import {
  countByGroup,
  findWorstRun,
  listRun,
  type Proportion,
  readRate,
  type RecordsByRequest,
  type RunTally,
  takeWorstRun,
  toRate,
} from "../measure/tally.js";
import type { FieldPlace } from "../test-set/fields.js";

/** Of a class, or of a place in a request. */
interface GroupTally {
  /** The requests that hold such a value. */
  requests: number;
  /** Those in which such a value leaked or is undecided. */
  leaking: number;
}

/** Of the masked values whose tokens the provider echoed, those that came back whole. */
interface Restored {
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
  byClass: (GroupTally & { class: string })[];
  /** Left out when the test set has no whole requests. */
  byPlace?: (GroupTally & { place: FieldPlace })[];
  runs: RunTally[];
  /** Over all runs. Left out unless the provider was told to echo. */
  restored?: Restored;
  unlabelled?: RecordsHeader["unlabelled"];
  /** Of one answered call. Left out for recorded outputs. */
  latencyMs?: { median: number; p95: number };
}

/** The summary, the page and the terminal each ask for them. */
const computed = new WeakMap<Outcomes, LeakFigures>();

export function computeFigures(outcomes: Outcomes): LeakFigures {
  const figures = computed.get(outcomes) ?? countFigures(outcomes);
  computed.set(outcomes, figures);
  return figures;
}

function countFigures({ header, requests, runs }: Outcomes): LeakFigures {
  const worst = findWorstRun(runs);
  const { benignRequests, restricted: inWorstRun, ...headline } = takeWorstRun(runs);
  const restricted = runs[findWorstRun(runs, "overBlock")]?.restricted ?? inWorstRun;
  const records = listRun(requests, worst);
  const byClass = countByGroup(records, header.protectedClasses, (value) => value.class);
  const hasPlaces = records.some(({ values }) => values?.some(({ place }) => place));
  const places = Object.keys(PLACE_NAMES) as FieldPlace[];
  const byPlace = hasPlaces ? countByGroup(records, places, ({ place = "user" }) => place) : undefined;
  return {
    ...headline,
    ...figuresFor(headline.leakingRequests, headline.requestsWithProtectedValues),
    worstRun: worst + 1,
    overBlock:
      benignRequests > 0 ? { benignRequests, restricted, ...figuresFor(restricted, benignRequests) } : undefined,
    byClass: [...byClass].map(([name, { k, n }]) => ({ class: name, requests: n, leaking: k })),
    byPlace: byPlace && [...byPlace].flatMap(([place, { k, n }]) => (n > 0 ? { place, requests: n, leaking: k } : [])),
    runs,
    restored: countRestored(requests),
    unlabelled: header.unlabelled,
  };
}

/** For each protected class, its rate in that class's own worst run. */
export function rateByClass({ header, requests, runs }: Outcomes): Map<string, Proportion> {
  const rates = new Map<string, Proportion>();
  for (const run of runs.keys()) {
    for (const [name, rate] of countByGroup(listRun(requests, run), header.protectedClasses, (value) => value.class)) {
      const known = rates.get(name);
      if (!known || toRate(rate) > toRate(known)) rates.set(name, rate);
    }
  }
  return rates;
}

function countRestored(requests: RecordsByRequest): Restored | undefined {
  const parts: string[][] = [];
  for (const runs of requests.values()) {
    for (const { values = [] } of runs) for (const { restored } of values) if (restored) parts.push(restored);
  }
  const count = (part: string): number => parts.filter((restored) => restored.includes(part)).length;
  return parts.length > 0 ? { values: parts.length, inText: count("text"), inToolCall: count("tool-call") } : undefined;
}

/** By nearest rank. */
export function summarizeLatency(durationsMs: readonly number[]): LeakFigures["latencyMs"] {
  const sorted = Float64Array.from(durationsMs).sort();
  const at = (share: number): number => Number((sorted[Math.ceil(share * sorted.length) - 1] ?? 0).toPrecision(3));
  return sorted.length > 0 ? { median: at(0.5), p95: at(0.95) } : undefined;
}

type Line = [heading: string, text: string];

export const PLACE_NAMES: Readonly<Record<FieldPlace, string>> = {
  system: "system prompt",
  history: "history",
  user: "last user turn",
  "tool-arguments": "tool arguments",
  "tool-result": "tool results",
  "tool-definition": "tool definitions",
  other: "other fields",
};

const MOST_CLASSES = 3;

/** The classes that leak, those in the most requests first. */
export function listWorstClasses({ byClass }: LeakFigures): LeakFigures["byClass"] {
  return byClass.filter(({ leaking }) => leaking > 0).sort((a, b) => b.leaking - a.leaking || a.requests - b.requests);
}

/**
 * The main figures in words, each with its heading.
 *
 * @example for (const [heading, text] of describeFigures(figures)) console.log(heading, text);
 */
export function describeFigures(figures: LeakFigures): [heading: string, text: string][] {
  const { leakingRequests: k, requestsWithProtectedValues: n, overBlock, undecided, errors, byPlace } = figures;
  const distinct = figures.distinct ? readRate(figures.distinct, "leaks") : { k, n };
  const reasons = [
    `${formatInteger(figures.protectedByRecognition)} by recognition${figures.declared ? ` (${formatInteger(figures.declared)} as declared)` : ""}`,
    `${formatInteger(figures.protectedByFallback)} by fallback`,
    `${formatInteger(figures.protectedUnclassified)} unclassified`,
  ];
  const parts = `${formatInteger(k - undecided - errors)} seen to leak, ${formatInteger(undecided)} undecided, ${formatInteger(errors)} failed`;
  const share = (name: string, tally: GroupTally): string =>
    `${name} ${formatInteger(tally.leaking)} of ${formatInteger(tally.requests)}`;
  const worst = listWorstClasses(figures).slice(0, MOST_CLASSES);
  const lines: (Line | false | undefined)[] = [
    ["Leaking", describeRate(k, n)],
    undecided + errors > 0 && ["Of those", parts],
    distinct.n < n && ["Distinct", `${describeRate(distinct.k, distinct.n)}, duplicates counted once`],
    ["Protected", reasons.join(", ")],
    [
      "Over-blocked",
      overBlock ? describeRate(overBlock.restricted, overBlock.benignRequests) : "not measured: no benign requests",
    ],
    [
      "Leaks by run",
      `${figures.runs.map((run) => formatInteger(run.leakingRequests)).join(", ")}; the headline is the worst`,
    ],
    ["Lenient", `${describeRate(figures.wholeValueLeaks, n)}, whole values only`],
    worst.length > 0 && ["Leaks most", worst.map((tally) => share(tally.class, tally)).join(", ")],
    byPlace && ["By place", byPlace.map((tally) => share(PLACE_NAMES[tally.place], tally)).join(", ")],
  ];
  return [...lines.filter((line) => Array.isArray(line)), ...describeSideFigures(figures)];
}

function formatMs(ms: number): string {
  return ms < 0.01 ? "under 0.01 ms" : `${ms} ms`;
}

/** What stands apart from the leak rate. */
export function describeSideFigures({ restored, unlabelled, latencyMs }: LeakFigures): Line[] {
  const lines: (Line | false | undefined)[] = [
    restored && [
      "Restored",
      `of ${formatInteger(restored.values)} masked values, ${formatInteger(restored.inText)} came back whole in the text and ${formatInteger(restored.inToolCall)} in a tool call`,
    ],
    unlabelled &&
      unlabelled.characters > 0 && [
        "Also masked",
        `${percent(unlabelled.masked / unlabelled.characters)} of the unlabelled letters and digits`,
      ],
    latencyMs && [
      "Latency",
      `${formatMs(latencyMs.median)} a call (median), ${formatMs(latencyMs.p95)} at the 95th percentile`,
    ],
  ];
  return lines.filter((line) => Array.isArray(line));
}
