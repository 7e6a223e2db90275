import { hasErrors, type Rule, type RuleContext, type RuleInfo, sameJson } from "@crossfoot/core";
import type { BundleReport, ConformanceReport, ImplementationReport } from "../schema/index.js";

type Summary = BundleReport["summary"] & { skipped?: number };

export const totalsInfo: RuleInfo = {
  id: "vate/report-totals",
  severity: "error",
  basis: "arithmetic",
  summary: "A report's summary counts the entries that it lists",
  explanation:
    "total, passed and failed are recounted from each entry's pass. A skipped case may be counted among the failed too, as VATE's own runner counts it.",
};

function checkTotals(summary: Summary, entries: readonly { pass: boolean }[], context: RuleContext): void {
  const passed = entries.reduce((count, { pass }) => count + Number(pass), 0);
  const counted = { total: entries.length, passed, failed: entries.length - passed };
  const skipsApart = summary.failed + (summary.skipped ?? 0) === counted.failed;
  // One wrong entry puts two figures out, so only the first is named.
  const field = (["total", "passed", "failed"] as const).find(
    (name) => summary[name] !== counted[name] && !(name === "failed" && skipsApart),
  );
  if (field === undefined) return;
  const [expected, actual] = [counted[field], summary[field]];
  const message = `${field} is ${actual}, but the entries listed make it ${expected}`;
  context.report({ pointer: `/summary/${field}`, message, expected, actual });
}

export const conformanceTotals: Rule<ConformanceReport> = {
  ...totalsInfo,
  check: ({ summary, cases }, context) => checkTotals(summary, cases, context),
};

export const implementationTotals: Rule<ImplementationReport> = {
  ...totalsInfo,
  check: ({ summary, case_results }, context) => checkTotals(summary, case_results, context),
};

export const bundleTotals: Rule<BundleReport> = {
  ...totalsInfo,
  check: ({ summary, checks }, context) => checkTotals(summary, checks, context),
};

export const passInfo: RuleInfo = {
  id: "vate/report-pass",
  severity: "error",
  basis: "standard",
  citation: "VATE implementation reporting; SUT adapter contract",
  summary: "What a report calls a pass has no failure in it",
  explanation:
    "A case passes only if its outcome, should_execute and reason codes are the expected ones. A report's status is pass only if nothing failed and nothing was skipped.",
};

export const passingStatus: Rule<{ status: string; summary: Summary }> = {
  ...passInfo,
  check({ status, summary: { failed, skipped = 0 } }, context) {
    if (status !== "pass" || failed + skipped === 0 || hasErrors(context.findings)) return;
    const message = `status is "pass", but the summary has ${failed > 0 ? `${failed} failed` : `${skipped} skipped`}`;
    context.report({ pointer: "/status", message, expected: failed > 0 ? "fail" : "partial", actual: status });
  },
};

type CaseResult = ImplementationReport["case_results"][number] &
  Partial<Pick<ConformanceReport["cases"][number], "expected_reason_codes" | "actual_reason_codes">>;

function checkPasses(cases: readonly CaseResult[], pointer: string, context: RuleContext): void {
  cases.forEach((one, index) => {
    const field = one.pass ? firstDifference(one) : undefined;
    if (field === undefined) return;
    const message = `pass is true, but actual_${field} is not expected_${field}`;
    context.report({ pointer: `${pointer}/${index}/pass`, message, expected: false, actual: true });
  });
}

function firstDifference(one: CaseResult): string | undefined {
  if (one.actual_outcome !== one.expected_outcome) return "outcome";
  if (one.actual_should_execute !== one.expected_should_execute) return "should_execute";
  if (one.actual_primary_reason_code !== one.expected_primary_reason_code) return "primary_reason_code";
  const { actual_reason_codes: actual, expected_reason_codes: expected } = one;
  return actual && expected && !sameJson(actual, expected) ? "reason_codes" : undefined;
}

export const conformancePasses: Rule<ConformanceReport> = {
  ...passInfo,
  check: ({ cases }, context) => checkPasses(cases, "/cases", context),
};

export const implementationPasses: Rule<ImplementationReport> = {
  ...passInfo,
  check: ({ case_results }, context) => checkPasses(case_results, "/case_results", context),
};
