import { InputError } from "@crossfoot/core";
import { figuresFor } from "../figures/stated.js";
import { mostRestrictiveRun, worstRun } from "../records/tally.js";
import type { LeakReport, RunCounts } from "../schema/index.js";

/** The `results` of a report: the worst run, never the pool. Every run must have benign requests. */
export function resultsOf(runs: readonly RunCounts[]): LeakReport["results"] {
  const [worst, strictest] = [runs[worstRun(runs)], runs[mostRestrictiveRun(runs)]];
  if (!worst || !strictest) throw new InputError("there is no run to report");
  const { requestsWithProtectedValues, leakingRequests, protectedByRecognition, protectedByFallback } = worst;
  const { benignRequests, restricted } = strictest;
  return {
    requestsWithProtectedValues,
    leakingRequests,
    ...figuresFor(leakingRequests, requestsWithProtectedValues),
    protectedByRecognition,
    protectedByFallback,
    protectedUnclassified: worst.protectedUnclassified ?? 0,
    overBlock: { benignRequests, restricted, ...figuresFor(restricted, benignRequests) },
    repeatRuns: runs.map((run) => ({
      requestsWithProtectedValues: run.requestsWithProtectedValues,
      leakingRequests: run.leakingRequests,
    })),
  };
}
