import type { RuleContext } from "@crossfoot/core";
import type { Figures } from "../figures.js";
import type { LeakReport } from "../schema/index.js";

/** One of the two places where a report states k of n, a rate and an interval. */
export interface StatedRate {
  pointer: string;
  kName: string;
  nName: string;
  /** The requirement that asks for Wilson's interval here. */
  requirement: string;
}

export const HEADLINE: StatedRate = {
  pointer: "/results",
  kName: "leakingRequests",
  nName: "requestsWithProtectedValues",
  requirement: "R5",
};

export const OVER_BLOCK: StatedRate = {
  pointer: "/results/overBlock",
  kName: "restricted",
  nName: "benignRequests",
  requirement: "R7",
};

export const COUNT_RULE = "sovereignbench/count";
export const STRAY_COUNT_RULE = "sovereignbench/stray-count";
export const PROTECTED_SUM_RULE = "sovereignbench/protected-sum";

type Check = (
  stated: Figures,
  k: number,
  n: number,
  place: StatedRate,
  report: LeakReport,
  context: RuleContext,
) => void;

/** Runs a check at both places, unless a count there is already known to be wrong. */
export function checkBothRates(check: Check): (report: LeakReport, context: RuleContext) => void {
  return (report, context) => {
    const { results } = report;
    const { overBlock } = results;
    const clean = context.findings.length === 0;
    if (clean || !hasWrongCount(HEADLINE, context)) {
      check(results, results.leakingRequests, results.requestsWithProtectedValues, HEADLINE, report, context);
    }
    if (clean || !hasWrongCount(OVER_BLOCK, context)) {
      check(overBlock, overBlock.restricted, overBlock.benignRequests, OVER_BLOCK, report, context);
    }
  };
}

export function hasWrongCount({ pointer: base, kName, nName }: StatedRate, context: RuleContext): boolean {
  return context.findings.some(
    ({ rule, pointer }) =>
      (rule === COUNT_RULE || rule === STRAY_COUNT_RULE) &&
      (pointer === `${base}/${kName}` || pointer === `${base}/${nName}`),
  );
}

/** Figures made from counts that do not add up might be as wrong as the ones they replace. */
export function isSafeToFix(place: StatedRate, context: RuleContext): boolean {
  return place !== HEADLINE || !context.findings.some(({ rule }) => rule === PROTECTED_SUM_RULE);
}

/** The totals in a report that get used in place of `n`, each with what it is. */
export function listOtherDenominators(k: number, n: number, { results, testSet }: LeakReport): [number, string][] {
  const withValues = results.requestsWithProtectedValues;
  const benign = results.overBlock.benignRequests;
  const totals: [number, string][] = [
    [testSet.size ?? n, "the size of the test set"],
    [withValues + benign, "all requests, benign or not"],
    [withValues, "the requests with protected values"],
    [benign, "the benign requests"],
    [n - k, "only the requests that were not counted"],
    [n * results.repeatRuns.length, "the requests of all runs together"],
  ];
  return totals.filter(([total]) => total !== n && total >= k && total > 0 && Number.isFinite(total));
}
