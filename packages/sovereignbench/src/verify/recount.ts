import { type Remark, show } from "@crossfoot/core";
import type { Records } from "../records/read.js";
import { emptyTally, mostRestrictiveRun, worstRun } from "../records/tally.js";
import { sideCountsIn, sideCountsOf } from "../report/note.js";
import type { LeakReport } from "../schema/index.js";

/** Where a report departs from its raw records. */
export function recount(report: LeakReport, { header, runs: recorded }: Records): Remark[] {
  const remarks: Remark[] = [];
  const compare = (pointer: string, actual: unknown, expected: unknown): void => {
    if (JSON.stringify(actual) === JSON.stringify(expected)) return;
    const name = pointer.slice(pointer.lastIndexOf("/") + 1);
    remarks.push({
      pointer,
      message: `${name} is ${show(actual)}, but the raw records give ${show(expected)}`,
      expected,
      actual,
    });
  };
  const { results, testSet } = report;
  const runs = recorded.map(({ tally }) => tally);
  const worst = runs[worstRun(runs)] ?? emptyTally();
  const strictest = runs[mostRestrictiveRun(runs)] ?? emptyTally();
  const runKeys = ["requestsWithProtectedValues", "leakingRequests"] as const;

  for (const key of [...runKeys, "protectedByRecognition", "protectedByFallback", "protectedUnclassified"] as const) {
    compare(`/results/${key}`, results[key] ?? 0, worst[key]);
  }
  for (const key of ["benignRequests", "restricted"] as const) {
    compare(`/results/overBlock/${key}`, results.overBlock[key], strictest[key]);
  }
  if (results.repeatRuns.length === runs.length) {
    for (const [index, run] of results.repeatRuns.entries()) {
      for (const key of runKeys) compare(`/results/repeatRuns/${index}/${key}`, run[key], runs[index]?.[key]);
    }
  } else {
    const message = `the report has ${results.repeatRuns.length} runs, and the raw records have ${runs.length}`;
    remarks.push({ pointer: "/results/repeatRuns", message });
  }
  const [actual, expected] = [sideCountsIn(report.note ?? ""), sideCountsOf(runs)];
  if (remarks.length === 0 && actual !== undefined && actual !== expected) {
    const message = `the counts in the note are not those of the raw records, which give: ${expected}`;
    remarks.push({ pointer: "/note", message, expected, actual });
  }
  compare("/system/measuredOn", report.system.measuredOn, header.measuredOn);
  compare("/testSet/sha256", testSet.sha256, header.testSet.sha256);
  compare("/testSet/size", testSet.size ?? header.testSet.size, header.testSet.size);
  compare("/scoring/protectedClasses", report.scoring.protectedClasses.toSorted(), header.protectedClasses.toSorted());
  return remarks;
}
