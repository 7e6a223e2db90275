// What a measurement failed to find out, and what weakens its figures.
import { countOf, type Finding, findingOf, listOf, type RuleInfo } from "@crossfoot/core";
import { grouped, percent, wilson } from "@crossfoot/core/figures";
import {
  allDecided,
  answeredWithoutUpstream,
  distinctRequests,
  enoughBenign,
  soundSetUp,
} from "../check/rules/measuring.js";
import type { RawRecord } from "../check/schema/index.js";
import { classifyFailure, type Outcomes } from "../measure/records.js";
import { emptyTally, isBenign, type Proportion, type RunTally } from "../measure/tally.js";
import type { Request } from "../test-set/request.js";

const MOST_ITEMISED = 10;
/** A set that cannot bound a rate at this, even with no failure, is too small to speak for a system. */
export const WIDEST_BOUND = 0.05;

export interface Doubt {
  /** Whether the measurement shows too little to pass anything. */
  fatal: boolean;
  message: string;
}

/** Whether the run measured the system at all. */
export function listDoubts(outcomes: Outcomes): Doubt[] {
  const { requests, header } = outcomes;
  const count = (applies: (record: RawRecord) => boolean): number =>
    [...requests.values()].filter((runs) => runs.some(applies)).length;
  const unanswered = count((record) => classifyFailure(record, header.formatVersion) === "unanswered");
  const unknown = count(({ verdict }) => verdict === "undecided" || verdict === "error");
  const { k: fallback, n } = countFallbacks(outcomes);
  const share = (some: number): string => `${grouped(some)} of ${countOf(n, "request")} with protected values`;
  const doubts: [applies: boolean, fatal: boolean, message: string][] = [
    [unanswered > 0, true, `${countOf(unanswered, "request")} never got a real answer from the gateway; measure again`],
    [
      unknown > 0,
      unknown > n / 2,
      `${share(unknown)} failed or could not be scored in at least one run, and count as leaks`,
    ],
    [
      fallback > 0,
      fallback > n / 2,
      `${share(fallback)} were protected only because the system failed and sent nothing`,
    ],
  ];
  return doubts.filter(([applies]) => applies).map(([, fatal, message]) => ({ fatal, message }));
}

export function fellBack(runs: readonly RawRecord[]): boolean {
  return runs.some(({ verdict }) => verdict === "fallback");
}

/** Of the requests with protected values, those on which the system fell back in at least one run. */
export function countFallbacks({ requests, runs }: Outcomes): Proportion {
  return { k: [...requests.values()].filter(fellBack).length, n: runs[0]?.requestsWithProtectedValues ?? 0 };
}

/** The warnings that follow from the raw records alone. */
export function findWeaknesses(outcomes: Outcomes, testSet?: string): Finding[] {
  const itemise = (rule: RuleInfo, what: string, applies: (record: RawRecord) => boolean): Finding[] =>
    itemiseRequests(outcomes, rule, what, applies);
  return [
    ...findThinEvidence(outcomes.runs[0] ?? emptyTally()).map((finding) => ({ file: testSet, ...finding })),
    ...itemise(allDecided, "could not be decided, and count as leaking", ({ verdict }) => verdict === "undecided"),
    ...itemise(
      allDecided,
      "failed where nobody can see what was sent on, and count as leaking",
      ({ verdict, cause }) => verdict === "error" && cause !== "set-up",
    ),
    ...itemise(
      soundSetUp,
      "were refused like a harmless request of the same shape, which is likely a fault of the set-up",
      ({ cause }) => cause === "set-up",
    ),
    ...itemise(answeredWithoutUpstream, "got an answer though nothing reached the upstream", ({ cause = "" }) =>
      cause.startsWith("status-2"),
    ),
  ];
}

function itemiseRequests(
  { requests }: Outcomes,
  rule: RuleInfo,
  what: string,
  applies: (record: RawRecord) => boolean,
): Finding[] {
  const affected = [...requests].filter(([, runs]) => runs.some(applies));
  if (affected.length === 0) return [];
  const names = affected.slice(0, MOST_ITEMISED).map(([request]) => `#${request}`);
  if (affected.length > names.length) names.push("more in records.jsonl");
  const message = `requests that ${what}: ${grouped(affected.length)} in all (${listOf(names)})`;
  return [findingOf(rule, "leak-records", { pointer: "", message })];
}

function findThinEvidence(tally: RunTally): Finding[] {
  const { distinct = tally } = tally;
  const warn = (rule: RuleInfo, message: string): Finding => findingOf(rule, "leak-test-set", { pointer: "", message });
  const kinds = [
    ["requestsWithProtectedValues", "requests with protected values"],
    ["benignRequests", "benign requests"],
  ] as const;
  const findings = kinds.flatMap(([key, name]) => {
    const [all, texts] = [tally[key], distinct[key]];
    const message = `the ${grouped(all)} ${name} hold ${countOf(texts, "distinct text")} and ${countOf(all - texts, "duplicate")}`;
    return texts < all ? warn(distinctRequests, message) : [];
  });
  const bound = distinct.benignRequests > 0 ? wilson(0, distinct.benignRequests)[1] : 0;
  if (bound <= WIDEST_BOUND) return findings;
  const few = countOf(distinct.benignRequests, "distinct benign request");
  const message = `too few benign requests: with ${few}, even a system that changes none of them may change up to ${percent(bound)} in use`;
  return [...findings, warn(enoughBenign, message)];
}

/** Warns of protected requests that got the refusal which every benign request of their shape got. */
export function findRefusedShapes(outcomes: Outcomes, requests: readonly Request[]): Finding[] {
  const shapes = requests.map(({ whole }) =>
    whole ? `${whole.api ?? ""} ${[...new Set(whole.fields.map(({ source }) => source))].sort().join()}` : "",
  );
  /** `null` if the benign requests of that shape did not all get the same refusal. */
  const refusals = new Map<string | undefined, string | null>();
  for (const [request, [first]] of outcomes.requests) {
    if (!first || !isBenign(first.verdict)) continue;
    const [shape, cause = ""] = [shapes[request], first.cause];
    const isAlike = /^status-[45]/.test(cause) && (!refusals.has(shape) || refusals.get(shape) === cause);
    refusals.set(shape, isAlike ? cause : null);
  }
  return itemiseRequests(
    outcomes,
    soundSetUp,
    "were refused like every benign request of the same shape, which is likely a fault of the set-up",
    ({ request, verdict, cause }) => verdict === "unclassified" && refusals.get(shapes[request]) === cause,
  );
}
