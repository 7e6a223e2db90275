import { type Finding, findingOf, InputError, listOf, type RuleInfo } from "@crossfoot/core";
import type { Interval } from "@crossfoot/core/figures";
import { describeRate, percent } from "@crossfoot/core/figures";
import type { RecordedRun, Records } from "../records/read.js";
import { mostRestrictiveRun, worstRun } from "../records/tally.js";
import { countsInK, isBenign } from "../records/verdict.js";
import { comparable, noMoreRestrictions, noRegression } from "../rules/verifying.js";
import type { LeakReport } from "../schema/index.js";
import { differenceInterval, mcNemar, pairedInterval, type PairedTable, type Proportion } from "./difference.js";

/** A measured system: its report, its raw records, or both. */
export interface Measured {
  report?: LeakReport;
  records?: Records;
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

const LEVEL = 0.05;

/**
 * Says whether two systems differ by more than chance: request by request where both have raw records of one test
 * set, and otherwise by Newcombe's interval for a difference.
 *
 * @example compareLeaks({ report: before }, { report: after }).verdict // "worse"
 */
export function compareLeaks(a: Measured, b: Measured, options: { failOnRegression?: boolean } = {}): Comparison {
  const [first, second] = [sideOf(a), sideOf(b)];
  const findings: Finding[] = [];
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
      "the two are not comparable as systems: their test sets differ, and so may any difference in the rates",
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
  if (overBlock?.significant && overBlock.difference > 0) {
    say(
      noMoreRestrictions,
      `over-blocking rose from ${percent(overBlock.a.k / overBlock.a.n)} to ${describeRate(overBlock.b.k, overBlock.b.n)}`,
    );
  }
  return { verdict, comparable: alike, method: leaks.table ? "paired" : "newcombe", leaks, overBlock, findings };
}

interface Side {
  testSet: string;
  classes: readonly string[];
  leaks: Proportion;
  overBlock: Proportion;
  worst?: RecordedRun;
  strictest?: RecordedRun;
}

function sideOf({ report, records }: Measured): Side {
  const tallies = records?.runs.map(({ tally }) => tally) ?? [];
  const [worst, strictest] = [records?.runs[worstRun(tallies)], records?.runs[mostRestrictiveRun(tallies)]];
  const [leaks, benign] = [worst?.tally ?? report?.results, strictest?.tally ?? report?.results.overBlock];
  const scope = records?.header ?? (report && { testSet: report.testSet, ...report.scoring });
  if (!leaks || !benign || !scope) throw new InputError("a comparison needs a report or raw records for each system");
  return {
    testSet: scope.testSet.sha256,
    classes: scope.protectedClasses,
    leaks: { k: leaks.leakingRequests, n: leaks.requestsWithProtectedValues },
    overBlock: { k: benign.restricted, n: benign.benignRequests },
    worst,
    strictest,
  };
}

function tableOf(a: RecordedRun | undefined, b: RecordedRun | undefined, benign: boolean): PairedTable | undefined {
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

function differenceOf(a: Proportion, b: Proportion, table: PairedTable | undefined): Difference {
  const difference = b.k / b.n - a.k / a.n;
  if (table) {
    const pValue = mcNemar(table);
    return { a, b, difference, ci95: pairedInterval(table), significant: pValue < LEVEL, table, pValue };
  }
  const ci95 = differenceInterval(a, b);
  return { a, b, difference, ci95, significant: ci95[0] > 0 || ci95[1] < 0 };
}
