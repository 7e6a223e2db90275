import type { RuleInfo } from "@crossfoot/core";

export const hashMatches: RuleInfo = {
  id: "sovereignbench/hash",
  severity: "error",
  basis: "standard",
  citation: "SovereignBench R9, R10",
  summary: "The raw records and the test set have the hashes that the report states",
  explanation:
    "A hash covers a file's exact bytes. A checkout that converts line ends changes it too; `*.jsonl -text` in .gitattributes prevents that.",
};

export const recounted: RuleInfo = {
  id: "sovereignbench/recount",
  severity: "error",
  basis: "arithmetic",
  citation: "SovereignBench R10",
  summary: "Every count in a report is what its raw records give",
  explanation: "The headline is the run with the most leaks, and overBlock the run with the most restrictions.",
};

export const recordsComplete: RuleInfo = {
  id: "sovereignbench/records",
  severity: "error",
  basis: "arithmetic",
  citation: "SovereignBench R10",
  summary: "The raw records hold each request once in each run, with a verdict that follows from its values",
  explanation: "With the test set, they must also cover exactly its requests and its spans.",
};

export const countsUnverified: RuleInfo = {
  id: "sovereignbench/counts-unverified",
  severity: "warning",
  basis: "judgement",
  summary: "The raw records are in a format that Crossfoot can count",
  explanation:
    "The standard sets no format for raw records. Of another tool's, only the hash can be verified, so the report stays unproven.",
};

export const comparable: RuleInfo = {
  id: "sovereignbench/not-comparable",
  severity: "warning",
  basis: "judgement",
  summary: "Two compared reports share their test set and their protected classes",
  explanation: "The choice of classes alone can move a leak rate more than any difference between systems.",
};

export const unusedRecords: RuleInfo = {
  id: "sovereignbench/unused-records",
  severity: "warning",
  basis: "judgement",
  summary: "A compared report has raw records beside it that have its hash",
  explanation:
    "Without them only the totals are compared, and a class can start to leak with no change in those. With --fail-on-regression, records that have another hash are refused.",
};

export const noRegression: RuleInfo = {
  id: "sovereignbench/regression",
  severity: "error",
  basis: "arithmetic",
  summary: "With --fail-on-regression, the second system does not leak or over-block more than the first",
  explanation:
    "With raw records, the second system must pass `leak gate --baseline` against the first. With reports alone, neither total may rise. Different test sets or classes show nothing, and do not pass.",
};

export const noMoreRestrictions: RuleInfo = {
  id: "sovereignbench/more-restrictive",
  severity: "warning",
  basis: "judgement",
  summary: "The second system does not restrict more benign requests than the first",
  explanation: "A lower leak rate may have been bought by blocking more.",
};
