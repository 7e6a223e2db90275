import { defineKind, type Finding, type JsonObject, type Kind } from "@crossfoot/core";
import { leakReportShape } from "../generated/shapes.js";
import { countWithinTotal, protectedSum } from "../rules/counts.js";
import { distinctClasses, namedEvaluator, selfReported } from "../rules/declarations.js";
import { hashesUnverified, placeholderHash } from "../rules/hashes.js";
import { interval } from "../rules/interval.js";
import { calendarDay, notInFuture } from "../rules/measured-on.js";
import { rate } from "../rules/rate.js";
import { misleadingRounding } from "../rules/rounding.js";
import { equalRuns, headlineRun, runWithinTestSet } from "../rules/runs.js";
import { strayCount } from "../rules/stray-count.js";
import type { LeakReport } from "../schema/index.js";

/** The schema's own words would only invite flipping a declaration. */
function withReason(fault: Finding): Finding {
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
  signature: ["testSet", "scoring", "provenance", "system"],
  guess: isAboutFile,
  rules: [
    ...[countWithinTotal, strayCount, protectedSum, rate, interval, calendarDay],
    ...[misleadingRounding, headlineRun, equalRuns, runWithinTestSet, notInFuture],
    ...[placeholderHash, namedEvaluator, distinctClasses, selfReported, hashesUnverified],
  ],
  rangesLeftToRules: ["/results/rate", "/results/overBlock/rate"],
  explainFaults: (_value, faults) => faults.map(withReason),
  checked: ["shape", "counts and their sum", "rates", "Wilson intervals", "the headline against the runs", "the date"],
  notChecked: ["the hashes, and the counts against the raw records: that needs the raw records and the test set"],
});
