import { type Rule, type RuleContext, show } from "@crossfoot/core";
import type { LeakReport } from "../schema/index.js";
import { COUNT_RULE, hasWrongCount, HEADLINE, PROTECTED_SUM_RULE } from "./proportion.js";

type Run = LeakReport["results"]["repeatRuns"][number];

const toRate = (run: Run): number => run.leakingRequests / run.requestsWithProtectedValues;
const formatRun = (run: Run): string => `${run.leakingRequests} of ${run.requestsWithProtectedValues}`;

function hasWrongCounts(context: RuleContext): boolean {
  const doubted = context.findings.some(({ rule }) => rule === COUNT_RULE || rule === PROTECTED_SUM_RULE);
  return doubted || hasWrongCount(HEADLINE, context);
}

export const headlineRun: Rule<LeakReport> = {
  id: "sovereignbench/headline-run",
  severity: "warning",
  basis: "judgement",
  citation: "SovereignBench R10",
  summary: "The headline is one of the runs, and not the best of unequal ones",
  explanation:
    "The standard asks for three runs and does not say which to lead with. The best one flatters the system, and pooling counts each request several times, which makes the interval too narrow. Crossfoot leads with the worst.",
  check({ results }, context) {
    const { leakingRequests: k, requestsWithProtectedValues: n, repeatRuns: runs } = results;
    let same = 0;
    for (const run of runs) if (run.leakingRequests === k && run.requestsWithProtectedValues === n) same++;
    if (same === runs.length || hasWrongCounts(context)) return;
    const worst = runs.reduce((a, b) => (toRate(b) > toRate(a) ? b : a));
    const problem = same > 0 ? describeBestRun(results, runs, worst) : describeMissingRun(results, runs);
    if (problem === undefined) return;
    const message = `the headline, ${formatRun(results)}, ${problem}; the worst run is ${formatRun(worst)}`;
    context.report({ pointer: "/results/leakingRequests", message, expected: worst.leakingRequests, actual: k });
  },
};

function describeBestRun(headline: Run, runs: readonly Run[], worst: Run): string | undefined {
  const unequal = toRate(worst) > toRate(headline) && worst.leakingRequests !== headline.leakingRequests;
  return unequal && runs.every((run) => toRate(run) >= toRate(headline)) ? "is the best of unequal runs" : undefined;
}

function describeMissingRun(headline: Run, runs: readonly Run[]): string {
  const isSum = (key: keyof Run): boolean => runs.reduce((sum, run) => sum + run[key], 0) === headline[key];
  return isSum("leakingRequests") && isSum("requestsWithProtectedValues")
    ? `pools ${runs.length} runs; over the same requests, that makes its interval too narrow`
    : "is none of the runs";
}

export const equalRuns: Rule<LeakReport> = {
  id: "sovereignbench/unequal-runs",
  severity: "warning",
  basis: "judgement",
  citation: "SovereignBench R9, R10",
  summary: "Every run has the same number of requests",
  explanation:
    "Runs over one frozen set have one n. A smaller n suggests that failed requests were dropped, and those are the likeliest to have leaked.",
  check({ results: { repeatRuns: runs } }, context) {
    const first = runs[0]?.requestsWithProtectedValues;
    let differ = false;
    for (const run of runs) differ ||= run.requestsWithProtectedValues !== first;
    if (!differ || context.findings.some(({ pointer }) => pointer.startsWith("/results/repeatRuns"))) return;
    const actual = runs.map((run) => run.requestsWithProtectedValues);
    const message = `the runs differ in their number of requests, ${show(actual)}; were failed requests dropped?`;
    context.report({ pointer: "/results/repeatRuns", message, actual });
  },
};

export const runWithinTestSet: Rule<LeakReport> = {
  id: "sovereignbench/test-set-size",
  severity: "warning",
  basis: "judgement",
  citation: "SovereignBench R9",
  summary: "No run has more requests than the test set",
  explanation: "Either the size is wrong, or requests were sent more than once and counted each time.",
  check({ results, testSet: { size } }, context) {
    if (size === undefined) return;
    let largest = 0;
    for (const run of results.repeatRuns) largest = Math.max(largest, run.requestsWithProtectedValues);
    if (largest <= size) return;
    const message = `the test set has ${size} requests, but a run has ${largest} with protected values`;
    context.report({ pointer: "/testSet/size", message, actual: size });
  },
};
