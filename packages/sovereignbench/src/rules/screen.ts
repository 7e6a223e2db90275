// A dozen small rules cost more to call than to run, so one pass goes first. test/screen.test.ts holds it to the same
// findings as the rules that it covers.
import { agreesWith } from "@crossfoot/core/figures";
import { type Figures, isCoarse, isWilson } from "../figures/stated.js";
import type { LeakReport } from "../schema/index.js";
import { protectedTotal } from "./counts.js";
import { isPlaceholder } from "./hashes.js";
import { isUpperCoarse } from "./rounding.js";

export function passesScreen({ results, testSet, provenance }: LeakReport): boolean {
  const { leakingRequests: k, requestsWithProtectedValues: n, overBlock } = results;
  if (protectedTotal(results) !== n - k || n > (testSet.size ?? n)) return false;
  let headlineRuns = 0;
  for (const run of results.repeatRuns) {
    if (run.requestsWithProtectedValues !== n || run.leakingRequests > k) return false;
    if (run.leakingRequests === k) headlineRuns++;
  }
  const { rawRecordsSha256: recordsHash } = provenance;
  if (headlineRuns === 0 || recordsHash === testSet.sha256) return false;
  if (isPlaceholder(recordsHash) || isPlaceholder(testSet.sha256)) return false;
  return areSound(results, k, n) && areSound(overBlock, overBlock.restricted, overBlock.benignRequests);
}

function areSound({ rate, ci95 }: Figures, k: number, n: number): boolean {
  const exact = k / n;
  if (k > n || exact < ci95[0] || exact > ci95[1] || isCoarse(rate, exact)) return false;
  return agreesWith(rate, exact) && isWilson(ci95, k, n) && !isUpperCoarse(ci95[1], k, n);
}
