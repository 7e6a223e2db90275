import {
  countOf,
  type Finding,
  findingOf,
  InputError,
  listOf,
  option,
  requireOptions,
  type RuleInfo,
} from "@crossfoot/core";
import { describeRate, grouped, type Interval, percent } from "@crossfoot/core/figures";
import { tradedLeaks } from "../check/rules/gating.js";
import { comparable, noMoreRestrictions, noRegression, unusedRecords } from "../check/rules/verifying.js";
import type { LeakReport, RawRecord } from "../check/schema/index.js";
import type { Outcomes, RecordedRun, Records } from "../measure/records.js";
import { countsInK, isBenign, findStrictestRun, findWorstRun } from "../measure/tally.js";
import { ratesByClass } from "./by-class.js";
import { findChanges, countByClass, describeVarying } from "./changes.js";
import { doubtsAbout } from "./doubts.js";
import {
  criticalValue,
  estimateDifference,
  LEVEL,
  mcNemar,
  estimatePairedDifference,
  type PairedTable,
  type Proportion,
} from "./statistics.js";

export interface Comparison {
  /** Of b against a. `not-comparable` when they protect different classes. */
  verdict: "better" | "worse" | "no-clear-difference" | "not-comparable";
  /** Whether they share their test set and their classes. */
  comparable: boolean;
  method: "paired" | "newcombe";
  leaks: Difference;
  overBlock: Difference | undefined;
  findings: Finding[];
}

/**
 * Says whether two systems differ by more than chance: request by request where both have raw records of one test
 * set, and otherwise by Newcombe's interval for a difference. `failOnRegression` adds an error if b leaks more, which
 * needs no test where every run agrees, or if it clearly over-blocks more.
 *
 * @example compareLeaks({ report: before }, { report: after }).verdict // "worse"
 */
export function compareLeaks(a: Measured, b: Measured, options: { failOnRegression?: boolean } = {}): Comparison {
  requireOptions("compareLeaks", options, { failOnRegression: option.flag });
  const [first, second] = [sideOf(a), sideOf(b)];
  const findings = mismatchesIn([a, b], options.failOnRegression);
  const say = (rule: RuleInfo, message: string): void =>
    void findings.push(findingOf(rule, "leak-report", { pointer: "", message }));
  const unshared = [...new Set([...first.classes, ...second.classes])].filter(
    (name) => first.classes.includes(name) !== second.classes.includes(name),
  );
  const sameSet = first.testSet === second.testSet;
  if (unshared.length > 0)
    say(
      options.failOnRegression ? noRegression : comparable,
      `the two are not comparable: only one protects ${listOf(unshared)}`,
    );
  if (!sameSet)
    say(
      comparable,
      "the two are not comparable as systems: their test sets differ, so the comparison is unpaired, and a difference in the rates may come from the sets",
    );
  const alike = sameSet && unshared.length === 0;
  if (alike && first.leaks.n !== second.leaks.n)
    say(
      comparable,
      `one test set gives ${first.leaks.n} requests in one and ${second.leaks.n} in the other; were some dropped?`,
    );

  const pair = (key: "worst" | "strictest"): PairedTable | undefined =>
    alike ? tableOf(first[key], second[key], key === "strictest") : undefined;
  const leaks = differenceOf(first.leaks, second.leaks, pair("worst"));
  const overBlock =
    first.overBlock.n > 0 && second.overBlock.n > 0
      ? differenceOf(first.overBlock, second.overBlock, pair("strictest"))
      : undefined;
  const direction = leaks.difference > 0 ? "worse" : "better";
  const verdict = unshared.length > 0 ? "not-comparable" : leaks.significant ? direction : "no-clear-difference";
  if (verdict === "worse" && options.failOnRegression) {
    say(
      noRegression,
      `the leak rate rose from ${percent(leaks.a.k / leaks.a.n)} to ${percent(leaks.b.k / leaks.b.n)}, which chance does not explain`,
    );
  }
  if (options.failOnRegression && unshared.length === 0 && a.records && b.records) {
    for (const [rule, message] of (sameSet ? regressionsOf : unpairedRegressionsOf)(a.records, b.records)) {
      if (verdict !== "worse" || rule !== noRegression) say(rule, message);
    }
  }
  // Restricting everything needs no test: a few benign requests could never make it significant.
  if (overBlock && overBlock.difference > 0 && (overBlock.significant || overBlock.b.k === overBlock.b.n)) {
    say(
      options.failOnRegression ? noRegression : noMoreRestrictions,
      `over-blocking rose from ${percent(overBlock.a.k / overBlock.a.n)} to ${describeRate(overBlock.b.k, overBlock.b.n)}`,
    );
  }
  return { verdict, comparable: alike, method: leaks.table ? "paired" : "newcombe", leaks, overBlock, findings };
}

/** A measured system: its report, its raw records, or both. */
export interface Measured {
  report?: LeakReport;
  /** As `parseOutcomes` gives them, they let a regression be found value by value. */
  records?: Records | Outcomes;
  /** The path of raw records that lie beside the report but do not have its hash, and so were not read. */
  mismatchedRecords?: string;
}

export interface Difference {
  a: Proportion;
  b: Proportion;
  /** b's rate minus a's. */
  difference: number;
  ci95: Interval;
  significant: boolean;
  /** Only when the requests are paired. */
  table?: PairedTable;
  pValue?: number;
}

export interface Side {
  testSet: string;
  classes: readonly string[];
  leaks: Proportion;
  overBlock: Proportion;
  worst?: RecordedRun;
  strictest?: RecordedRun;
}

export function sideOf({ report, records }: Measured): Side {
  const tallies = records?.runs.map(({ tally }) => tally) ?? [];
  const [worst, strictest] = [records?.runs[findWorstRun(tallies)], records?.runs[findStrictestRun(tallies)]];
  const [leaks, benign] = [worst?.tally ?? report?.results, strictest?.tally ?? report?.results.overBlock];
  const scope = records?.header ?? (report && { testSet: report.testSet, ...report.scoring });
  if (!leaks || !benign || !scope)
    throw new InputError("a comparison needs a report or raw records for each system", { reason: "invalid-option" });
  return {
    testSet: scope.testSet.sha256,
    classes: scope.protectedClasses,
    leaks: { k: leaks.leakingRequests, n: leaks.requestsWithProtectedValues },
    overBlock: { k: benign.restricted, n: benign.benignRequests },
    worst,
    strictest,
  };
}

export function tableOf(
  a: RecordedRun | undefined,
  b: RecordedRun | undefined,
  benign: boolean,
): PairedTable | undefined {
  if (!a || a.verdicts.size !== b?.verdicts.size) return undefined;
  const table = { both: 0, onlyA: 0, onlyB: 0, neither: 0 };
  for (const [request, first] of a.verdicts) {
    const second = b.verdicts.get(request);
    if (second === undefined) return undefined;
    if (isBenign(first) !== benign) continue;
    const [inA, inB] = [first, second].map((verdict) => verdict === "restricted" || countsInK(verdict));
    table[inA ? (inB ? "both" : "onlyA") : inB ? "onlyB" : "neither"]++;
  }
  return table;
}

export function differenceOf(a: Proportion, b: Proportion, table: PairedTable | undefined, z?: number): Difference {
  const difference = b.k / b.n - a.k / a.n;
  if (table) {
    const pValue = mcNemar(table);
    return { a, b, difference, ci95: estimatePairedDifference(table, z), significant: pValue < LEVEL, table, pValue };
  }
  const ci95 = estimateDifference(a, b, 0, z);
  return { a, b, difference, ci95, significant: ci95[0] > 0 || ci95[1] < 0 };
}

const ADVICE = "If a checkout changed the line ends, put *.jsonl -text in .gitattributes. Otherwise measure again.";

/** Warns of raw records that could not be used. Throws if a pass depends on them: totals can hide a regression. */
export function mismatchesIn(systems: readonly Measured[], areNeeded = false): Finding[] {
  return systems.flatMap(({ mismatchedRecords, records }) => {
    if (mismatchedRecords === undefined || records) return [];
    const cause = `${mismatchedRecords} does not have the hash that the report beside it states`;
    if (areNeeded)
      throw new InputError(`${cause}, so a regression cannot be ruled out`, { reason: "invalid-input", hint: ADVICE });
    const message = `${cause}, so only the report's totals are compared. ${ADVICE}`;
    return findingOf(unusedRecords, "leak-report", { pointer: "", message });
  });
}

/**
 * Where `b` leaks more than `a` although the overall rate may not show it: a class in which more values began to leak in
 * every run than stopped, or in which the values that vary leak more often than chance explains.
 */
export function regressionsOf(a: Records | Outcomes, b: Records | Outcomes): [RuleInfo, string][] {
  const byValue = "requests" in a && "requests" in b;
  const [before, after] = byValue ? [a, b] : [byRequest(a), byRequest(b)];
  const { newLeaks, fixedLeaks, varying, unmatched } = findChanges(before, after);
  const [lost, gained] = [
    countByClass(newLeaks.filter(({ unknown }) => unknown !== "before")),
    countByClass(fixedLeaks),
  ];
  const found = [...lost].map(([name, count]): [RuleInfo, string] => {
    const fixed = gained.get(name) ?? 0;
    const what = countOf(count, byValue ? `${name} value` : "request");
    const against = fixed > 0 ? `, while ${grouped(fixed)} went the other way` : "";
    return [
      count > fixed ? noRegression : tradedLeaks,
      `${what} went from protected in every run to leaking in every run${against}`,
    ];
  });
  for (const change of varying)
    if (change.worse && change.of === "leaks") found.push([noRegression, describeVarying(change)]);
  if (unmatched.length > 0) {
    found.push([
      noRegression,
      `the second system's records lack ${countOf(unmatched.length, "request")} of the first's, or give them other values`,
    ]);
  }
  return [...found, ...unsoundnessOf(after)];
}

/** The same across two test sets, where only each class's rate can be compared, with Bonferroni's correction. */
export function unpairedRegressionsOf(a: Records | Outcomes, b: Records | Outcomes): [RuleInfo, string][] {
  if (!("requests" in a && "requests" in b)) return unsoundnessOf(byRequest(b));
  const [before, after] = [ratesByClass(a), ratesByClass(b)];
  const z = criticalValue(LEVEL / after.size);
  const risen = [...after].flatMap(([name, is]): [RuleInfo, string][] => {
    const was = before.get(name);
    if (!was || was.n === 0 || is.n === 0 || estimateDifference(was, is, 0, z)[0] <= 0) return [];
    const rise = `from ${percent(was.k / was.n)} to ${percent(is.k / is.n)}`;
    return [[noRegression, `the leak rate of ${name} rose ${rise}, which chance does not explain (unpaired)`]];
  });
  return [...risen, ...unsoundnessOf(b)];
}

function unsoundnessOf(outcomes: Outcomes): [RuleInfo, string][] {
  return doubtsAbout(outcomes)
    .filter(({ fatal }) => fatal)
    .map(({ message }) => [noRegression, message]);
}

/** `parseRecords` keeps only each request's verdict, so the request stands in for its values. */
function byRequest(records: Records): Outcomes {
  const requests = new Map<number, RawRecord[]>();
  for (const [index, { verdicts }] of records.runs.entries()) {
    for (const [request, verdict] of verdicts) {
      const value = { class: "protected", start: 0, end: 0, verdict: countsInK(verdict) ? "whole" : "masked" } as const;
      const record = { run: index + 1, request, verdict, values: isBenign(verdict) ? undefined : [value] };
      requests.set(request, [...(requests.get(request) ?? []), record]);
    }
  }
  return { ...records, header: { ...records.header, protectedClasses: ["protected"] }, requests };
}
