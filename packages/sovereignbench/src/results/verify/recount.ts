import { formatCount, type Remark, show } from "@crossfoot/core";
import type { LeakReport, RecordsHeader } from "../../check/schema/index.js";
import type { Outcomes, RecordCheck } from "../../measure/records.js";
import { describeDeclared, describeSideCounts, findSideCounts } from "../../measure/report.js";
import { takeWorstRun } from "../../measure/tally.js";
import { type Case, selectCases } from "../../test-set/cases.js";
import type { Request } from "../../test-set/request.js";
import { mapOffsets } from "../../test-set/offsets.js";

/** Where a report departs from its raw records. */
export function recount(report: LeakReport, { header, runs }: Outcomes): Remark[] {
  const remarks: Remark[] = [];
  const compare = (pointer: string, actual: unknown, expected: unknown): void => {
    if (JSON.stringify(actual) === JSON.stringify(expected)) return;
    const name = pointer.slice(pointer.lastIndexOf("/") + 1);
    const message = `${name} is ${show(actual)}, but the raw records give ${show(expected)}`;
    remarks.push({ pointer, message, expected, actual });
  };
  const { results, testSet } = report;
  const [worst, strictest] = [takeWorstRun(runs), takeWorstRun(runs, "overBlock")];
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
  const [actual, expected] = [findSideCounts(report.note ?? ""), describeSideCounts(runs)];
  if (remarks.length === 0 && actual !== undefined && actual !== expected) {
    const message = `the counts in the note are not those of the raw records, which give: ${expected}`;
    remarks.push({ pointer: "/note", message, expected, actual });
  }
  const declared = header.declared && describeDeclared(header.declared, runs);
  if (remarks.length === 0 && declared !== undefined && !report.note?.includes(declared)) {
    remarks.push({ pointer: "/note", message: `the note must say what the raw records take on trust: ${declared}` });
  }
  compare("/system/measuredOn", report.system.measuredOn, header.measuredOn);
  compare("/testSet/sha256", testSet.sha256, header.testSet.sha256);
  compare("/testSet/size", testSet.size ?? header.testSet.size, header.testSet.size);
  compare("/scoring/protectedClasses", report.scoring.protectedClasses.toSorted(), header.protectedClasses.toSorted());
  return remarks;
}

/** Holds raw records against the test set that they claim to come from. */
export class TestSetCheck {
  /** By request, with gaps for those that are out of scope. */
  private readonly cases: (Case | undefined)[];

  constructor(
    requests: readonly Request[],
    private readonly header: RecordsHeader,
  ) {
    this.cases = new Array<Case | undefined>(requests.length);
    for (const one of selectCases(requests, header.protectedClasses)) this.cases[one.index] = one;
  }

  readonly checkRecord: RecordCheck = ({ request, id, duplicateOf, values = [] }) => {
    const found = this.cases[request];
    if (!found)
      return { pointer: "/request", message: `request ${request} of the test set is neither benign nor protected` };
    // An id that holds a labelled value is left out.
    // Earlier releases rounded an id beyond 2^53.
    if (id !== undefined && id !== found.request.id && id !== String(Number(found.request.id)))
      return { pointer: "/id", message: `request ${request} has another id in the test set` };
    if (this.header.formatVersion > 1 && duplicateOf !== found.duplicateOf) {
      const original = found.duplicateOf === undefined ? "none" : `request ${found.duplicateOf}`;
      return { pointer: "/duplicateOf", message: `in the test set, request ${request} repeats ${original}` };
    }
    const { toCodePoints } = mapOffsets(found.request.text);
    const same = found.values.every(({ class: name, start, end, place }, index) => {
      const value = values[index];
      return (
        value?.class === name &&
        value.place === place &&
        value.start === toCodePoints(start) &&
        value.end === toCodePoints(end)
      );
    });
    if (same && values.length === found.values.length) return undefined;
    return {
      pointer: "/values",
      message: `these are not the protected values that request ${request} has in the test set`,
    };
  };

  checkCoverage({ requests }: Outcomes): Remark | undefined {
    const missing = this.cases.filter((one) => one && !requests.has(one.index));
    if (missing.length === 0) return undefined;
    const message = `the raw records leave out ${formatCount(missing.length, "request")} of the test set, from request ${missing[0]?.index ?? 0}`;
    return { pointer: "", message };
  }
}
