import { hasErrors, type Remark, type Rule, type RuleContext, type RuleInfo, sameJson, show } from "@crossfoot/core";
import { findPrimaryCode } from "../reason-codes.js";
import type { BundleReport, ConformanceReport, ImplementationReport } from "../schema/index.js";

export const repeatedCase: Rule<{ results: readonly { case_id: string }[] }> = {
  id: "vate/repeated-case",
  severity: "error",
  basis: "standard",
  citation: "VATE SUT adapter contract",
  summary: "Each case is answered at most once",
  explanation: "Two answers to one case leave it open which is meant. Remove one, or correct its case_id.",
  check({ results }, context) {
    // A starter's three results are searched in place.
    const firsts = results.length > 3 ? new Map<string, number>() : undefined;
    results.forEach(({ case_id }, index) => {
      if (firsts?.has(case_id) === false) firsts.set(case_id, index);
      const first = firsts?.get(case_id) ?? results.findIndex((one) => one.case_id === case_id);
      if (first === index) return;
      const message = `${show(case_id)} is given twice; results[${first}] already answers it`;
      context.report({ pointer: `/results/${index}/case_id`, message, actual: case_id });
    });
  },
};

type Summary = BundleReport["summary"] & { skipped?: number };

export const totalsInfo: RuleInfo = {
  id: "vate/report-totals",
  severity: "error",
  basis: "arithmetic",
  summary: "A report's summary counts the entries that it lists",
  explanation:
    "total, passed and failed are recounted from each entry's pass. A skipped case may be counted among the failed too, as VATE's own runner counts it.",
};

/** The rule for a report that lists its entries under `key`. */
export function requireCountedTotals<Key extends string>(
  key: Key,
): Rule<{ summary: Summary } & Record<Key, readonly { pass: boolean }[]>> {
  return { ...totalsInfo, check: (report, context) => checkTotals(report.summary, report[key], context) };
}

export function countPasses(entries: readonly ({ pass?: unknown } | null)[]): BundleReport["summary"] {
  const passed = entries.filter((entry) => entry?.pass === true).length;
  return { total: entries.length, passed, failed: entries.length - passed };
}

function checkTotals(summary: Summary, entries: readonly { pass: boolean }[], context: RuleContext): void {
  const counted = countPasses(entries);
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

/** The rule for a report that lists its cases under `key`. */
export function requireEarnedPasses<Key extends string>(key: Key): Rule<Record<Key, readonly CaseResult[]>> {
  return { ...passInfo, check: (report, context) => checkPasses(report[key], `/${key}`, context) };
}

function checkPasses(cases: readonly CaseResult[], pointer: string, context: RuleContext): void {
  cases.forEach((one, index) => {
    const field = one.pass ? findDifference(one) : undefined;
    if (field === undefined) return;
    const message = `pass is true, but actual_${field} is not expected_${field}`;
    context.report({ pointer: `${pointer}/${index}/pass`, message, expected: false, actual: true });
  });
}

function findDifference(one: CaseResult): string | undefined {
  if (one.actual_outcome !== one.expected_outcome) return "outcome";
  if (one.actual_should_execute !== one.expected_should_execute) return "should_execute";
  if (one.actual_primary_reason_code !== one.expected_primary_reason_code) return "primary_reason_code";
  const { actual_reason_codes: actual, expected_reason_codes: expected } = one;
  return actual && expected && !sameJson(actual, expected) ? "reason_codes" : undefined;
}

// What the 2026-09 line added to a conformance report.

type ReportCase = ConformanceReport["cases"][number];
type Bound = Pick<ReportCase, "request_binding_required" | "request_binding">;

function isSatisfied({ request_binding: binding }: Bound): boolean {
  return binding?.failures.length === 0 && binding.assessment?.binding_requirement_met === true;
}

export function countBindingCoverage(
  cases: readonly Bound[],
): NonNullable<ConformanceReport["request_binding_coverage"]> {
  const required = cases.filter((one) => one.request_binding_required);
  const satisfied = required.filter(isSatisfied).length;
  return {
    required_cases: required.length,
    satisfied_cases: satisfied,
    not_required_cases: cases.length - required.length,
    all_cases_satisfied: cases.length > 0 && satisfied === cases.length,
  };
}

export const bindingCoverage: Rule<ConformanceReport> = {
  ...totalsInfo,
  check({ cases, request_binding_coverage: actual }, context) {
    const stating = cases.filter((one) => one.request_binding_required !== undefined).length;
    if (!actual && stating === 0 && !cases.some((one) => one.request_binding)) return;
    const [pointer, expected] = [actual ? "/request_binding_coverage" : "", countBindingCoverage(cases)];
    if (stating < cases.length) context.report({ pointer, message: "not every case states request_binding_required" });
    else if (!sameJson(actual, expected)) {
      const message = `request_binding_coverage ${actual ? "is not what the cases give" : "is missing"}`;
      context.report({ pointer, message, expected, actual });
    }
  },
};

export const recordedFailures: Rule<ConformanceReport> = {
  ...passInfo,
  check({ version, cases }, context) {
    if (version === "vate-conformance-report-2026-07") return;
    cases.forEach((one, index) => {
      const remark = findInconsistency(one);
      if (remark) context.report({ ...remark, pointer: `/cases/${index}${remark.pointer}` });
    });
  },
};

function findInconsistency(one: ReportCase): Remark | undefined {
  if (one.pass === Boolean(one.failures?.length)) {
    const message = one.pass ? "pass is true, but failures is not empty" : "pass is false, but failures is empty";
    return { pointer: "/failures", message };
  }
  if (one.pass && one.request_binding_required && !isSatisfied(one))
    return { pointer: "/pass", message: "pass is true, but the required request binding is not satisfied" };
  for (const side of ["expected", "actual"] as const) {
    const [actual, expected] = [one[`${side}_primary_reason_code`], findPrimaryCode(one[`${side}_reason_codes`])];
    const message = `the primary code is ${show(actual)}, but ${side}_reason_codes gives ${show(expected)}`;
    if (actual !== expected) return { pointer: `/${side}_primary_reason_code`, message, expected, actual };
  }
  return undefined;
}
