import { readFileSync } from "node:fs";
import { repositoryPath } from "@crossfoot/testing";
import { checkLeakReport, type LeakReport } from "../src/index.js";

const right = readFileSync(repositoryPath("examples/leak/right.json"), "utf8");

/** The right example, changed by `edit`. */
export function report(edit: (report: any) => unknown = () => undefined): LeakReport {
  const value = JSON.parse(right);
  edit(value);
  return value;
}

export function complaints(value: unknown) {
  return checkLeakReport(value, { now: Date.UTC(2026, 5, 1) }).findings.filter(({ severity }) => severity !== "info");
}

/** A report whose counts all agree with k of n. */
export function reportOf(k: number, n: number, rate: number, ci95: number[]): LeakReport {
  const run = { requestsWithProtectedValues: n, leakingRequests: k };
  return report((r) => {
    delete r.testSet.size;
    Object.assign(r.results, run, { rate, ci95, protectedByRecognition: n - k, protectedByFallback: 0 });
    r.results.repeatRuns = [run, run, run];
  });
}
