import {
  countOf,
  didYouMean,
  type Finding,
  findingOf,
  hasErrors,
  InputError,
  isObject,
  listOf,
  option,
  requireOptions,
  type RuleInfo,
  show,
} from "@crossfoot/core";
import { describeRate, grouped, percent, wilson } from "@crossfoot/core/figures";
import {
  belowCeiling,
  noNewLeak,
  noNewRestriction,
  noWiderLeak,
  unsoundRun,
  weakEvidence,
} from "../check/rules/gating.js";
import { nameRequest, type Outcomes, parseOutcomes } from "../measure/records.js";
import { ratesByClass } from "./by-class.js";
import {
  type ChangedValue,
  type Changes,
  findChanges,
  countByClass,
  describeVarying,
  type VaryingChange,
} from "./changes.js";
import { sideOf } from "./compare.js";
import { doubtsAbout, fallbacksIn } from "./doubts.js";
import type { Proportion } from "./statistics.js";

export { type ChangedValue, type Changes, type Outcomes, parseOutcomes, type VaryingChange };

export interface GateOptions extends Ceilings {
  /** An earlier run on the same test set. */
  baseline?: Outcomes;
}

export interface GateResult {
  passed: boolean;
  judge: "rate" | "upper-bound";
  ceilings: CeilingCheck[];
  /** Only with a baseline. */
  changes: Changes | undefined;
  /** Of the requests with protected values, those that the system protected only by failing, in at least one run. */
  fallback?: { k: number; n: number };
  findings: Finding[];
}

const outcomesOption = option.is(
  "what parseOutcomes or readOutcomes gives",
  (value) => isObject(value) && value.requests instanceof Map,
);

/**
 * Passes or fails a run by ceilings on its rates, by what changed since a baseline, or by both.
 *
 * @example const { passed, findings } = gateLeaks(await readOutcomes("out"), { maxLeak: 0.05, baseline });
 */
export function gateLeaks(outcomes: Outcomes, options: GateOptions): GateResult {
  requireOptions("gateLeaks", options, {
    ...{ maxLeak: option.fraction, maxOverBlock: option.fraction, judge: option.oneOf("rate", "upper-bound") },
    maxLeakByClass: option.is(
      "an object that gives each class a number from 0 to 1",
      (value) => isObject(value) && Object.values(value).every((ceiling) => option.fraction.accepts(ceiling)),
    ),
    baseline: outcomesOption,
  });
  const { baseline, judge = "rate" } = options;
  const ceilings = checkCeilings(outcomes, options);
  if (ceilings.length === 0 && !baseline) {
    throw new InputError("a gate needs a ceiling or a baseline; without one it would pass anything", {
      reason: "invalid-option",
    });
  }
  if (baseline) requireSameScope(baseline, outcomes);
  const changes = baseline && findChanges(baseline, outcomes);
  const complaints: (readonly [RuleInfo, string])[] = [
    ...doubtsAbout(outcomes).map(({ fatal, message }) => [fatal ? unsoundRun : weakEvidence, message] as const),
    ...ceilings.filter(({ passed }) => !passed).map((check) => [belowCeiling, describeFailure(check)] as const),
    ...(changes ? complaintsAbout(changes) : []),
    ...blindSpots(outcomes, options),
  ];
  const findings = complaints.map(([rule, message]) => findingOf(rule, "leak-records", { pointer: "", message }));
  return { passed: !hasErrors(findings), judge, ceilings, changes, fallback: fallbacksIn(outcomes), findings };
}

/** From this share of restricted benign requests, a low leak rate says nothing about the system. */
const NEARLY_ALL = 0.8;

/** What the ceilings and the baseline would let through. */
function blindSpots(outcomes: Outcomes, { baseline, maxOverBlock, maxLeak }: GateOptions): [RuleInfo, string][] {
  const { k, n } = sideOf({ records: outcomes }).overBlock;
  const added = outcomes.header.protectedClasses.filter(
    (name) => baseline?.header.protectedClasses.includes(name) === false,
  );
  const unwatched = maxOverBlock === undefined;
  const blocksAll = unwatched && n > 0 && k / n >= NEARLY_ALL;
  const warnings = [
    unwatched && n === 0 && "the run has no benign requests, so a system that blocks everything would pass",
    unwatched &&
      !blocksAll &&
      k > n / 2 &&
      `most benign requests are restricted, and no ceiling limits that: ${describeRate(k, n)}`,
    maxLeak === undefined &&
      added.length > 0 &&
      `the baseline did not measure ${listOf(added)}, so changes there are not seen`,
  ].flatMap((message): [RuleInfo, string][] => (message === false ? [] : [[weakEvidence, message]]));
  if (!blocksAll) return warnings;
  const message = `${k === n ? "all" : "nearly all"} benign requests are restricted, so a low leak rate shows nothing: ${describeRate(k, n)}. To accept that, set --max-over-block`;
  return [[unsoundRun, message], ...warnings];
}

/** Each is a fraction from 0 to 1. A rate that equals its ceiling passes. */
export interface Ceilings {
  /** For the overall leak rate, and for each class that has no ceiling of its own. */
  maxLeak?: number;
  /** By class. The key `*` stands for every class that is not named. */
  maxLeakByClass?: Readonly<Record<string, number>>;
  maxOverBlock?: number;
  /** What must stay under each ceiling: the measured rate, which is the default, or the top of its 95% interval. */
  judge?: "rate" | "upper-bound";
}

export interface CeilingCheck extends Proportion {
  of: "leaks" | "over-blocking";
  /** Set for the leaks of one class. */
  class?: string;
  ceiling: number;
  /** The rate or its upper bound. `undefined` if no request could show it. */
  judged: number | undefined;
  passed: boolean;
}

export function checkCeilings(outcomes: Outcomes, ceilings: Ceilings): CeilingCheck[] {
  const { maxLeak, maxLeakByClass = {}, maxOverBlock, judge } = ceilings;
  const own = new Map(Object.entries(maxLeakByClass));
  const classes = outcomes.header.protectedClasses;
  const unknown = [...own.keys()].find((name) => name !== "*" && !classes.includes(name));
  if (unknown !== undefined) {
    throw new InputError(`the run did not measure the class ${show(unknown)}${didYouMean(unknown, classes)}`, {
      reason: "invalid-option",
      hint: `Its classes are ${classes.join(", ")}.`,
    });
  }
  const check = (
    subject: Pick<CeilingCheck, "of" | "class">,
    { k, n }: Proportion,
    ceiling?: number,
  ): CeilingCheck[] => {
    if (ceiling === undefined) return [];
    const judged = n === 0 ? undefined : judge === "upper-bound" ? wilson(k, n)[1] : k / n;
    return [{ ...subject, k, n, ceiling, judged, passed: (judged ?? 1) <= ceiling }];
  };
  const { leaks, overBlock } = sideOf({ records: outcomes });
  const byClass = maxLeak === undefined && own.size === 0 ? [] : [...ratesByClass(outcomes)];
  return [
    ...check({ of: "leaks" }, leaks, maxLeak),
    ...byClass.flatMap(([name, rate]) =>
      check({ of: "leaks", class: name }, rate, own.get(name) ?? own.get("*") ?? maxLeak),
    ),
    ...check({ of: "over-blocking" }, overBlock, maxOverBlock),
  ];
}

/** A ceiling as it was given, without the rounding of a measured rate. */
export function describeCeiling(ceiling: number): string {
  return `${Number((ceiling * 100).toPrecision(12))}%`;
}

export function describeFailure({ of, class: name, k, n, ceiling, judged }: CeilingCheck): string {
  const subject = of === "leaks" ? `the leak rate${name === undefined ? "" : ` of ${name}`}` : "over-blocking";
  const limit = `the ceiling of ${describeCeiling(ceiling)}`;
  if (judged === undefined) {
    return `${subject} was not measured, so it does not meet ${limit}: the run has no ${of === "leaks" ? "such values" : "benign requests"}`;
  }
  const rate = `${subject} is ${percent(k / n)} (${grouped(k)} of ${grouped(n)})`;
  return judged === k / n
    ? `${rate}, above ${limit}`
    : `${rate}, and its upper bound of ${percent(judged)} is above ${limit}`;
}

/** Throws unless each of the baseline's values can be looked for in the run. */
export function requireSameScope({ header: before }: Outcomes, { header: after }: Outcomes): void {
  const refusal = (why: string, hint: string): InputError =>
    new InputError(`the run cannot be held against the baseline: ${why}`, { reason: "invalid-input", hint });
  if (before.testSet.sha256 !== after.testSet.sha256) {
    throw refusal(
      "their test sets differ",
      "Measure the baseline's system on the new test set. If only line ends changed, put *.jsonl -text in .gitattributes.",
    );
  }
  const lost = before.protectedClasses.filter((name) => !after.protectedClasses.includes(name));
  if (lost.length > 0)
    throw refusal(`it did not measure ${listOf(lost)}`, "Measure again with the baseline's --classes.");
}

/** Names each change for the worse by its place. The text stays out, since CI logs are widely read. */
export function* complaintsAbout(changes: Changes): Generator<[RuleInfo, string], void> {
  const [first] = changes.unmatched;
  if (first !== undefined) {
    const requests = countOf(changes.unmatched.length, "request");
    yield [
      unsoundRun,
      `the run lacks ${requests} of the baseline, or gives them other values; the first is request ${first}. If another release measured the baseline, measure it again`,
    ];
  }
  for (const value of changes.newLeaks) {
    const before =
      value.unknown === "before" ? "was never seen to leak in the baseline" : "was protected in the baseline";
    const after = value.unknown === "after" ? "now fails or cannot be scored" : "now leaks";
    yield [noNewLeak, `${placeOf(value)} ${before}, and ${after} in every run`];
  }
  for (const request of changes.newRestrictions) {
    const before =
      request.unknown === "before" ? "was never seen to be restricted in the baseline" : "passed in the baseline";
    yield [
      noNewRestriction,
      `the benign ${nameRequest(request)} ${before}, and now ${request.unknown === "after" ? "fails" : "is restricted"} in every run`,
    ];
  }
  for (const change of changes.varying) {
    if (change.worse) yield [change.of === "leaks" ? noNewLeak : noNewRestriction, describeVarying(change)];
  }
  for (const value of changes.widerLeaks)
    yield [noWiderLeak, `${placeOf(value)} leaked in part in the baseline, and now leaks whole`];
}

function placeOf(value: ChangedValue): string {
  return `the ${value.class ?? ""} at ${value.start ?? 0}–${value.end ?? 0} of ${nameRequest(value)}`;
}

/**
 * What a gate checked, in words, each line with its heading.
 *
 * @example for (const [heading, text] of describeGate(result)) console.log(heading, text);
 */
export function describeGate({
  ceilings,
  judge,
  changes,
  fallback: { k, n } = { k: 0, n: 0 },
}: Omit<GateResult, "findings">): [heading: string, text: string][] {
  const rows = ceilings.map((check): [string, string] => [headingOf(check), describeCheck(check, judge)]);
  if (rows.length > 0) {
    rows.push([
      "Judged",
      judge === "rate"
        ? "the measured rate of the worst run, not its upper bound"
        : "the upper bound of the worst run's 95% interval",
    ]);
  }
  const fellBack = `${grouped(k)} of ${countOf(n, "request")} with protected values, which count as protected although the system failed on them`;
  const closing: [string, string][] = k > 0 ? [["Fell back", fellBack]] : [];
  if (!changes) return [...rows, ...closing];
  const { newLeaks, fixedLeaks, newRestrictions, liftedRestrictions, varying } = changes;
  return [
    ...rows,
    ["Newly leaking", byClass(newLeaks)],
    ["Newly protected", byClass(fixedLeaks)],
    ["Newly restricted", countOf(newRestrictions.length, "benign request")],
    ["Newly passing", countOf(liftedRestrictions.length, "benign request")],
    ...varying.map((change): [string, string] => ["Varying", describeVarying(change)]),
    ...closing,
  ];
}

function headingOf({ of, class: name }: CeilingCheck): string {
  return of === "over-blocking" ? "Over-blocked" : name === undefined ? "Leaking" : `Leaking ${name}`;
}

function describeCheck({ k, n, ceiling, passed }: CeilingCheck, judge: GateResult["judge"]): string {
  const verdict = `${passed ? "within" : "ABOVE"} ${describeCeiling(ceiling)}`;
  if (n === 0) return "not measured";
  const bound = judge === "rate" ? "" : `, upper bound ${percent(wilson(k, n)[1])}`;
  return `${grouped(k)} of ${grouped(n)}, ${percent(k / n)}${bound}: ${verdict}`;
}

function byClass(values: readonly ChangedValue[]): string {
  const counts = [...countByClass(values)]
    .sort(([, a], [, b]) => b - a)
    .map(([name, count]) => `${grouped(count)} ${name}`);
  return countOf(values.length, "value") + (counts.length > 0 ? ` (${counts.join(", ")})` : "");
}
