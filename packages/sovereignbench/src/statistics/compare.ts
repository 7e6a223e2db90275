import { type Finding, findingOf, listOf, option, requireOptions, type RuleInfo } from "@crossfoot/core";
import { describeRate, percent } from "@crossfoot/core/figures";
import { comparable, noMoreRestrictions, noRegression } from "../rules/verifying.js";
import type { PairedTable } from "./difference.js";
import { mismatchesIn } from "./mismatched.js";
import { regressionsOf, unpairedRegressionsOf } from "./regression.js";
import { type Difference, differenceOf, type Measured, sideOf, tableOf } from "./sides.js";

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
