// What a measurement failed to find out, and what weakens its figures.
import { formatCount, type Finding, formatList, type RuleInfo } from "@crossfoot/core";
import { formatInteger, percent, wilson } from "@crossfoot/core/figures";
import { unsoundRun, weakEvidence } from "../check/rules/gating.js";
import {
  allDecided,
  answeredWithoutUpstream,
  distinctRequests,
  enoughBenign,
  soundSetUp,
} from "../check/rules/measuring.js";
import type { RawRecord } from "../check/schema/index.js";
import { classifyFailure, type Outcomes, toFinding } from "../measure/records.js";
import {
  createTally,
  findRequests,
  isBenign,
  listRun,
  type Proportion,
  type RecordsByRequest,
  type RunTally,
} from "../measure/tally.js";
import type { Request } from "../test-set/request.js";

const MOST_ITEMISED = 10;
/** A set that cannot bound a rate at this, even with no failure, is too small to speak for a system. */
export const WIDEST_BOUND = 0.05;

export interface Unmeasured {
  /** Whether the measurement shows too little to pass anything. */
  isFatal: boolean;
  message: string;
}

/** The requests of which the run shows nothing, by cause. */
export function listUnmeasured(outcomes: Outcomes): Unmeasured[] {
  const { requests, header } = outcomes;
  const count = (applies: (record: RawRecord) => boolean): number => findRequests(requests, applies).length;
  const unanswered = count((record) => classifyFailure(record, header.formatVersion) === "unanswered");
  const unknown = count(({ verdict }) => verdict === "undecided" || verdict === "error");
  const { k: fallback, n } = countFallbacks(outcomes);
  const describeShare = (some: number, what: string): Unmeasured[] => {
    const message = `${formatInteger(some)} of ${formatCount(n, "request")} with protected values ${what}`;
    return some > 0 ? [{ isFatal: some > n / 2, message }] : [];
  };
  const message = `${formatCount(unanswered, "request")} never got a real answer from the gateway; measure again`;
  return [
    ...(unanswered > 0 ? [{ isFatal: true, message }] : []),
    ...describeShare(unknown, "failed or could not be scored in at least one run, and count as leaks"),
    ...describeShare(fallback, "were protected only because the system failed and sent nothing"),
  ];
}

/** The same as findings of a gate or a ranking. */
export function reportUnmeasured(outcomes: Outcomes, lead = "", kind?: string): Finding[] {
  return listUnmeasured(outcomes).map(({ isFatal, message }) =>
    toFinding(isFatal ? unsoundRun : weakEvidence, lead + message, kind),
  );
}

export function fellBack({ verdict }: RawRecord): boolean {
  return verdict === "fallback";
}

/** Of the requests with protected values, those on which the system fell back in at least one run. */
export function countFallbacks({ requests, runs }: Outcomes): Proportion {
  const k = runs.some((run) => run.protectedByFallback > 0) ? findRequests(requests, fellBack).length : 0;
  return { k, n: runs[0]?.requestsWithProtectedValues ?? 0 };
}

type RequestWarning = [rule: RuleInfo, what: string, applies: (record: RawRecord) => unknown];

const SET_UP = "of the same shape, which is likely a fault of the set-up";
const REQUEST_WARNINGS: readonly RequestWarning[] = [
  [allDecided, "could not be decided, and count as leaking", ({ verdict }) => verdict === "undecided"],
  [
    allDecided,
    "failed where nobody can see what was sent on, and count as leaking",
    ({ verdict, cause }) => verdict === "error" && cause !== "set-up",
  ],
  [soundSetUp, `were refused like a harmless request ${SET_UP}`, ({ cause }) => cause === "set-up"],
  [
    answeredWithoutUpstream,
    "got an answer though nothing reached the upstream",
    ({ cause }) => cause?.startsWith("status-2"),
  ],
];

/** The warnings that follow from the raw records alone. */
export function findWeaknesses({ requests, runs }: Outcomes, testSet?: string): Finding[] {
  return [
    ...findThinEvidence(runs[0] ?? createTally()).map((finding) => ({ file: testSet, ...finding })),
    ...REQUEST_WARNINGS.flatMap((warning) => itemiseRequests(requests, warning)),
  ];
}

function itemiseRequests(requests: RecordsByRequest, [rule, what, applies]: RequestWarning): Finding[] {
  const affected = findRequests(requests, applies);
  if (affected.length === 0) return [];
  const names = affected.slice(0, MOST_ITEMISED).map((request) => `#${request}`);
  if (affected.length > names.length) names.push("more in records.jsonl");
  return [toFinding(rule, `requests that ${what}: ${formatInteger(affected.length)} in all (${formatList(names)})`)];
}

function findThinEvidence(tally: RunTally): Finding[] {
  const { distinct = tally } = tally;
  const warn = (rule: RuleInfo, message: string): Finding => toFinding(rule, message, "leak-test-set");
  const kinds = [
    ["requestsWithProtectedValues", "requests with protected values"],
    ["benignRequests", "benign requests"],
  ] as const;
  const findings = kinds.flatMap(([key, name]) => {
    const [all, texts] = [tally[key], distinct[key]];
    const message = `the ${formatInteger(all)} ${name} hold ${formatCount(texts, "distinct text")} and ${formatCount(all - texts, "duplicate")}`;
    return texts < all ? warn(distinctRequests, message) : [];
  });
  const bound = distinct.benignRequests > 0 ? wilson(0, distinct.benignRequests)[1] : 0;
  if (bound <= WIDEST_BOUND) return findings;
  const few = formatCount(distinct.benignRequests, "distinct benign request");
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
  for (const { request, verdict, cause = "" } of listRun(outcomes.requests, 0)) {
    if (!isBenign(verdict)) continue;
    const shape = shapes[request];
    const isAlike = /^status-[45]/.test(cause) && (!refusals.has(shape) || refusals.get(shape) === cause);
    refusals.set(shape, isAlike ? cause : null);
  }
  const isAlike = ({ request, verdict, cause }: RawRecord): boolean =>
    verdict === "unclassified" && refusals.get(shapes[request]) === cause;
  return itemiseRequests(outcomes.requests, [soundSetUp, `were refused like every benign request ${SET_UP}`, isAlike]);
}
