import { checkOptionChecks, option, type OptionCheck, type OptionChecks, requireOptions } from "@crossfoot/core";
import { isText } from "../check/values.js";
import type { ConformanceOptions, CorpusJobOptions } from "./corpus-jobs.js";

export const path: OptionCheck = option.is("a path", isText);
export const milliseconds: OptionCheck = option.is(
  "a number of milliseconds since 1970, before the year 10000",
  (value) => typeof value === "number" && value >= 0 && value < Date.UTC(10_000, 0),
);

export const JOB_CHECKS: OptionChecks<CorpusJobOptions> = {
  corpusRoot: option.required(path),
  report: path,
  force: option.flag,
  strict: option.flag,
  settings: checkOptionChecks.rules,
  now: milliseconds,
};

export const CONFORMANCE_CHECKS: OptionChecks<ConformanceOptions> = {
  ...JOB_CHECKS,
  implementationReport: option.object,
};

export function requireReportOptions({ implementationReport: details }: ConformanceOptions): void {
  requireOptions("implementationReport", details, {
    path,
    conformanceReportUri: option.text,
    implementation: option.object,
    publication: option.object,
    proofs: option.listOf(option.object),
  });
}
