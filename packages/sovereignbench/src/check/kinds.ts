import { leakReportBuilder } from "../generated/builders.js";
import { defineKind, type Finding, inputKind, type JsonObject, type Kind } from "@crossfoot/core";
import {
  aboutShape,
  countsShape,
  leakReportShape,
  presidioRowShape,
  rawRecordShape,
  recordsHeaderShape,
  testRequestShape,
} from "../generated/shapes.js";
import { countWithinTotal, protectedSum, strayCount } from "./rules/counts.js";
import {
  calendarDay,
  distinctClasses,
  filledIn,
  hashesUnverified,
  namedEvaluator,
  notInFuture,
  placeholderHash,
  selfReported,
} from "./rules/declarations.js";
import { interval, misleadingRounding, rate } from "./rules/rates.js";
import { equalRuns, headlineRun, runWithinTestSet } from "./rules/runs.js";
import type { LeakReport } from "./schema/index.js";

/** The schema's own words would only invite flipping a declaration. */
function addReason(fault: Finding): Finding {
  const because = (reason: string): Finding => ({ ...fault, message: `${fault.message}; ${reason}` });
  if (fault.pointer === "/testSet/usedForTuning" && fault.actual === true) {
    return because("R9 admits no set that the system was tuned on, so measure again on a fresh one");
  }
  if (fault.pointer === "/testSet/frozenBeforeMeasurement" && fault.actual === false) {
    return because("R9 admits only a set that was frozen first, so freeze it and measure again");
  }
  const lenient = fault.pointer === "/scoring/strictness" && fault.actual === "lenient";
  return lenient ? because("a lenient figure may only stand apart from the headline") : fault;
}

const ABOUT_KEYS = ["$schema", "note", "system", "testSet", "provenance"];

/** The `--about` file of a measurement shares its keys with a report, but states no figures. */
function isAboutFile(record: JsonObject): boolean {
  return "system" in record && "testSet" in record && Object.keys(record).every((key) => ABOUT_KEYS.includes(key));
}

export const leakReportKind: Kind<LeakReport, "leak-report"> = defineKind({
  id: "leak-report",
  title: "SovereignBench leak report",
  shape: leakReportShape,
  builder: leakReportBuilder,
  signature: ["testSet", "scoring", "provenance", "system"],
  guess: isAboutFile,
  rules: [
    ...[countWithinTotal, strayCount, protectedSum, rate, interval, calendarDay],
    ...[misleadingRounding, headlineRun, equalRuns, runWithinTestSet, notInFuture],
    ...[placeholderHash, namedEvaluator, distinctClasses, selfReported, hashesUnverified],
  ],
  rangesLeftToRules: ["/results/rate", "/results/overBlock/rate"],
  explainFaults: (_value, faults) => faults.map(addReason),
  checked: ["shape", "counts and their sum", "rates", "Wilson intervals", "the headline against the runs", "the date"],
  notChecked: ["the hashes, and the counts against the raw records: that needs the raw records and the test set"],
});

export const aboutKind = inputKind("leak-about", "about file", aboutShape, filledIn);
export const countsKind = inputKind("leak-counts", "counts file", countsShape);
export const testRequestKind = inputKind("leak-test-set", "test set", testRequestShape);
export const presidioRowKind = inputKind("leak-test-set", "test set", presidioRowShape);
export const recordsHeaderKind = inputKind("leak-records", "file of raw records", recordsHeaderShape);
export const rawRecordKind = inputKind("leak-records", "file of raw records", rawRecordShape);
