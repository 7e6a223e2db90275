import type { Rule, RuleContext } from "@crossfoot/core";
import type { LeakReport } from "../schema/index.js";
import { COUNT_RULE, hasWrongCount, HEADLINE, OVER_BLOCK, type Place, PROTECTED_SUM_RULE } from "./proportion.js";

const REASONS = ["protectedByRecognition", "protectedByFallback", "protectedUnclassified"] as const;

export function protectedTotal(results: LeakReport["results"]): number {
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
    if (k > n) complain(HEADLINE, k, n, context);
    if (overBlock.restricted > overBlock.benignRequests) {
      complain(OVER_BLOCK, overBlock.restricted, overBlock.benignRequests, context);
    }
    let index = 0;
    for (const run of repeatRuns) {
      if (run.leakingRequests > run.requestsWithProtectedValues) {
        const place = { ...HEADLINE, pointer: `/results/repeatRuns/${index}` };
        complain(place, run.leakingRequests, run.requestsWithProtectedValues, context);
      }
      index++;
    }
  },
};

function complain({ pointer, kName, nName }: Place, k: number, n: number, context: RuleContext): void {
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
    const actual = protectedTotal(results);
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
