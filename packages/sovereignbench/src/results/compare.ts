import {
  type Finding,
  InputError,
  formatList,
  option,
  optionError,
  requireOptions,
  type RuleInfo,
} from "@crossfoot/core";
import { describeRate, type Interval, percent } from "@crossfoot/core/figures";
import { comparable, noMoreRestrictions, noRegression, unusedRecords } from "../check/rules/verifying.js";
import type { LeakReport } from "../check/schema/index.js";
import { type Outcomes, toFinding } from "../measure/records.js";
import { readStatedRates } from "../measure/report.js";
import {
  countsAgainst,
  findWorstRun,
  isBenign,
  type Proportion,
  type Rate,
  RATE_NAMES,
  readRates,
  toRate,
} from "../measure/tally.js";
import { gateLeaks } from "./gate.js";
import { estimateDifference, estimatePairedDifference, LEVEL, testMcNemar, type PairedTable } from "./statistics.js";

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
 * set, and otherwise by Newcombe's interval for a difference. `failOnRegression` adds an error unless b passes the
 * gate with a as its baseline.
 *
 * @example compareLeaks({ report: before }, { report: after }).verdict // "worse"
 */
export function compareLeaks(a: Measured, b: Measured, options: { failOnRegression?: boolean } = {}): Comparison {
  requireOptions("compareLeaks", options, { failOnRegression: option.flag });
  const { failOnRegression = false } = options;
  const [first, second] = [readSide(a), readSide(b)];
  const findings = findMismatches([a, b], failOnRegression);
  const mismatches = listScopeMismatches(first, second);
  for (const why of mismatches)
    findings.push(reportComparison(failOnRegression ? noRegression : comparable, `the two are not comparable: ${why}`));
  const hasSameClasses = listUnshared(first, second).length === 0;
  const alike = hasSameClasses && first.testSet === second.testSet;
  const subtract = (rate: Rate): Difference =>
    testDifference(first[rate], second[rate], alike ? pairRequests(first, second, rate) : undefined);
  const leaks = subtract("leaks");
  const overBlock = first.overBlock.n > 0 && second.overBlock.n > 0 ? subtract("overBlock") : undefined;
  if (failOnRegression && alike) findings.push(...findRegressions(first, second));
  // Restricting everything needs no test: a few benign requests could never make it significant.
  else if (overBlock && overBlock.difference > 0 && (overBlock.significant || overBlock.b.k === overBlock.b.n)) {
    findings.push(reportComparison(noMoreRestrictions, describeRise("over-blocking", overBlock.a, overBlock.b)));
  }
  const direction = leaks.difference > 0 ? "worse" : "better";
  const verdict = !hasSameClasses ? "not-comparable" : leaks.significant ? direction : "no-clear-difference";
  return { verdict, comparable: alike, method: leaks.table ? "paired" : "newcombe", leaks, overBlock, findings };
}

/** The gate needs raw records. Reports alone can show only that no total rose. */
function findRegressions(first: Side, second: Side): Finding[] {
  if (first.records && second.records) {
    const { passed, findings } = gateLeaks(second.records, { baseline: first.records });
    return passed
      ? findings
      : [
          reportComparison(noRegression, "the second system does not pass the gate with the first as its baseline"),
          ...findings,
        ];
  }
  const risen = (["leaks", "overBlock"] as const)
    .filter((rate) => toRate(second[rate]) > toRate(first[rate]))
    .map((rate) => reportComparison(noRegression, describeRise(RATE_NAMES[rate], first[rate], second[rate])));
  const limit =
    "only the totals were compared: without both systems' raw records, a new leak can hide behind a fixed one";
  return risen.length > 0 ? risen : [reportComparison(unusedRecords, limit)];
}

function describeRise(name: string, before: Proportion, after: Proportion): string {
  return `${name} rose from ${percent(toRate(before))} to ${describeRate(after.k, after.n)}`;
}

export function reportComparison(rule: RuleInfo, message: string): Finding {
  return toFinding(rule, message, "leak-report");
}

/** Why a difference between two measurements may not come from their systems. */
export function listScopeMismatches(a: Side, b: Side): string[] {
  const unshared = listUnshared(a, b);
  const ofClasses = unshared.length > 0 ? [`only one protects ${formatList(unshared)}`] : [];
  if (a.testSet !== b.testSet)
    return [...ofClasses, "their test sets differ, and a difference in the rates may come from those"];
  if (unshared.length > 0 || a.leaks.n === b.leaks.n) return ofClasses;
  return [`one test set gives ${a.leaks.n} requests in one and ${b.leaks.n} in the other; were some dropped?`];
}

/** The classes that only one of the two protects. */
function listUnshared({ classes: a }: Side, { classes: b }: Side): string[] {
  return [...new Set([...a, ...b])].filter((name) => a.includes(name) !== b.includes(name));
}

/** A measured system: its report, its raw records, or both. */
export interface Measured {
  report?: LeakReport;
  /** They let the two be compared request by request. */
  records?: Outcomes;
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

export interface Side extends Record<Rate, Proportion> {
  testSet: string;
  classes: readonly string[];
  records?: Outcomes;
}

export function readSide({ report, records }: Measured): Side {
  if (records) {
    const { testSet, protectedClasses } = records.header;
    return { testSet: testSet.sha256, classes: protectedClasses, ...readRates(records.runs), records };
  }
  if (!report) throw optionError("a comparison needs a report or raw records for each system");
  return { testSet: report.testSet.sha256, classes: report.scoring.protectedClasses, ...readStatedRates(report) };
}

/** Pairs the two sides' worst runs for one rate. `undefined` unless both have records of the same requests. */
export function pairRequests({ records: a }: Side, { records: b }: Side, rate: Rate): PairedTable | undefined {
  if (!a || a.requests.size !== b?.requests.size) return undefined;
  const [runA, runB] = [findWorstRun(a.runs, rate), findWorstRun(b.runs, rate)];
  const table = { both: 0, onlyA: 0, onlyB: 0, neither: 0 };
  for (const [request, { [runA]: first }] of a.requests) {
    const second = b.requests.get(request)?.[runB];
    if (!first || !second) return undefined;
    if (isBenign(first.verdict) !== (rate === "overBlock")) continue;
    const [inA, inB] = [countsAgainst(first.verdict), countsAgainst(second.verdict)];
    table[inA ? (inB ? "both" : "onlyA") : inB ? "onlyB" : "neither"]++;
  }
  return table;
}

export function testDifference(a: Proportion, b: Proportion, table: PairedTable | undefined, z?: number): Difference {
  const difference = b.k / b.n - a.k / a.n;
  if (table) {
    const pValue = testMcNemar(table);
    return { a, b, difference, ci95: estimatePairedDifference(table, z), significant: pValue < LEVEL, table, pValue };
  }
  const ci95 = estimateDifference(a, b, 0, z);
  return { a, b, difference, ci95, significant: ci95[0] > 0 || ci95[1] < 0 };
}

const ADVICE = "If a checkout changed the line ends, put *.jsonl -text in .gitattributes. Otherwise measure again.";

/** Warns of raw records that could not be used. Throws if a pass depends on them: totals can hide a regression. */
export function findMismatches(systems: readonly Measured[], areNeeded = false): Finding[] {
  return systems.flatMap(({ mismatchedRecords, records }) => {
    if (mismatchedRecords === undefined || records) return [];
    const cause = `${mismatchedRecords} does not have the hash that the report beside it states`;
    if (areNeeded) throw new InputError(`${cause}, so a regression cannot be ruled out`, { hint: ADVICE });
    const message = `${cause}, so only the report's totals are compared. ${ADVICE}`;
    return reportComparison(unusedRecords, message);
  });
}
