import { type Rule, type RuleContext, show } from "@crossfoot/core";
import { agreesWith, wilson } from "@crossfoot/core/figures";
import { type Figures, findFirst, isCoarse, isWilson } from "../figures.js";
import type { LeakReport } from "../schema/index.js";
import {
  COUNT_RULE,
  hasWrongCount,
  HEADLINE,
  listOtherDenominators,
  OVER_BLOCK,
  type StatedRate,
  PROTECTED_SUM_RULE,
  STRAY_COUNT_RULE,
} from "./proportion.js";

const REASONS = ["protectedByRecognition", "protectedByFallback", "protectedUnclassified"] as const;

function countProtected(results: LeakReport["results"]): number {
  return results.protectedByRecognition + results.protectedByFallback + (results.protectedUnclassified ?? 0);
}

export const countWithinTotal: Rule<LeakReport> = {
  id: COUNT_RULE,
  severity: "error",
  basis: "arithmetic",
  citation: "SovereignBench R2, R7, R10",
  summary: "No count is above its total",
  explanation:
    "The unit is the request, and a request counts once however many of its values leak. A count above its total usually means that values were counted, or that the two numbers changed places.",
  check({ results }, context) {
    const { leakingRequests: k, requestsWithProtectedValues: n, overBlock, repeatRuns } = results;
    if (k > n) reportExcess(HEADLINE, k, n, context);
    if (overBlock.restricted > overBlock.benignRequests) {
      reportExcess(OVER_BLOCK, overBlock.restricted, overBlock.benignRequests, context);
    }
    let index = 0;
    for (const run of repeatRuns) {
      if (run.leakingRequests > run.requestsWithProtectedValues) {
        const place = { ...HEADLINE, pointer: `/results/repeatRuns/${index}` };
        reportExcess(place, run.leakingRequests, run.requestsWithProtectedValues, context);
      }
      index++;
    }
  },
};

function reportExcess({ pointer, kName, nName }: StatedRate, k: number, n: number, context: RuleContext): void {
  const message = `${kName} is ${k}, more than the ${n} of ${nName}; a request counts once, and the two may be swapped`;
  context.report({ pointer: `${pointer}/${kName}`, message, actual: k });
}

export const protectedSum: Rule<LeakReport> = {
  id: PROTECTED_SUM_RULE,
  severity: "error",
  basis: "standard",
  citation: "SovereignBench R6",
  summary: "n − k = recognition + fallback + unclassified",
  explanation:
    "Each request that did not leak was protected for exactly one reason. Those whose reason is unknown go in protectedUnclassified. Counts are evidence, so --fix leaves them alone, and the headline's figures too until they add up.",
  check({ results }, context) {
    const { leakingRequests: k, requestsWithProtectedValues: n } = results;
    const actual = countProtected(results);
    if (actual === n - k || hasWrongCount(HEADLINE, context)) return;
    const terms = REASONS.map((reason) => results[reason] ?? 0).join(" + ");
    const advice = actual === n ? "; leaking requests seem to be counted as protected" : "";
    const excessive = REASONS.find((reason) => (results[reason] ?? 0) > n);
    context.report({
      pointer: excessive ? `/results/${excessive}` : "/results",
      message: `${n} − ${k} = ${n - k} requests did not leak, but recognition, fallback and unclassified make ${terms} = ${actual}${advice}`,
      expected: n - k,
      actual,
    });
  },
};

const LARGEST_TOTAL = 1e12;

export const strayCount: Rule<LeakReport> = {
  id: STRAY_COUNT_RULE,
  severity: "error",
  basis: "arithmetic",
  citation: "SovereignBench R2, R5, R6, R7",
  summary: "A count agrees with the figures made from it",
  explanation:
    "When the rate, the interval and the other counts agree with each other and only one count stands apart, that count is the likely mistake, and it is reported once. Look it up in the raw records. --fix changes nothing here: it would overwrite the figures that show the slip.",
  check(report, context) {
    checkHeadline(report.results, context);
    checkOverBlock(report, context);
  },
};

function agreesWithCounts(stated: Figures, k: number, n: number): boolean {
  return n > 0 && k >= 0 && k <= n && agreesWith(stated.rate, k / n) && isWilson(stated.ci95, k, n);
}

/** The protected requests say what each count would be if the other is right. */
function checkHeadline(results: LeakReport["results"], context: RuleContext): void {
  const { leakingRequests: k, requestsWithProtectedValues: n, repeatRuns } = results;
  const safe = countProtected(results);
  if (safe === n - k || k > n || agreesWithCounts(results, k, n)) return;
  const [kFits, nFits] = [agreesWithCounts(results, n - safe, n), agreesWithCounts(results, k, k + safe)];
  if (!kFits && !nFits) return;
  const blameK = kFits && (!nFits || repeatRuns.some((run) => run.requestsWithProtectedValues === n));
  const [name, actual, expected] = blameK ? [HEADLINE.kName, k, n - safe] : [HEADLINE.nName, n, k + safe];
  const message = `${name} is ${actual}, but the rate, the interval and the protected requests all fit ${expected}; either the count is wrong or they are out of date`;
  context.report({ pointer: `/results/${name}`, message, expected, actual });
}

/** No other count bears witness here, so both figures must be wrong, and both fit one other count closely. */
function checkOverBlock(report: LeakReport, context: RuleContext): void {
  const stated = report.results.overBlock;
  const { restricted: k, benignRequests: n, rate, ci95 } = stated;
  if (k > n || agreesWith(rate, k / n) || isWilson(ci95, k, n)) return;
  if (listOtherDenominators(k, n, report).some(([total]) => agreesWithCounts(stated, k, total))) return;
  const fitsClosely = (count: number, total: number): boolean =>
    agreesWithCounts(stated, count, total) && !isCoarse(rate, count / total);
  const otherK = findCrossing(0, n, (count) => wilson(count, n)[1] >= ci95[1]).find((count) => fitsClosely(count, n));
  const totals = findCrossing(Math.max(k, 1), LARGEST_TOTAL, (total) => wilson(k, total)[1] <= ci95[1]);
  const expected = otherK ?? totals.find((total) => fitsClosely(k, total));
  if (expected === undefined) return;
  const [name, actual] = otherK === undefined ? [OVER_BLOCK.nName, n] : [OVER_BLOCK.kName, k];
  const message = `${name} is ${actual}, but the rate ${rate} and the interval ${show(ci95)} both fit ${expected}; either the count is wrong or they are out of date`;
  context.report({ pointer: `${OVER_BLOCK.pointer}/${name}`, message, expected, actual });
}

/** The whole numbers on either side of where `isReached` turns true. */
function findCrossing(from: number, to: number, isReached: (value: number) => boolean): number[] {
  const first = findFirst(from, Math.min(to, LARGEST_TOTAL), isReached);
  return [first, first - 1];
}
