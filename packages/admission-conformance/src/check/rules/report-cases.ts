import { type Remark, type Rule, sameJson, show } from "@crossfoot/core";
import { primaryReasonCode } from "../reason-codes.js";
import type { ConformanceReport } from "../schema/index.js";
import { passInfo, totalsInfo } from "./report-totals.js";

// What the 2026-09 line added to a conformance report.

type ReportCase = ConformanceReport["cases"][number];
type Bound = Pick<ReportCase, "request_binding_required" | "request_binding">;

export function isSatisfied({ request_binding: binding }: Bound): boolean {
  return binding?.failures.length === 0 && binding.assessment?.binding_requirement_met === true;
}

export function coverageOf(cases: readonly Bound[]): NonNullable<ConformanceReport["request_binding_coverage"]> {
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
    const [pointer, expected] = [actual ? "/request_binding_coverage" : "", coverageOf(cases)];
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
      const remark = inconsistency(one);
      if (remark) context.report({ ...remark, pointer: `/cases/${index}${remark.pointer}` });
    });
  },
};

function inconsistency(one: ReportCase): Remark | undefined {
  if (one.pass === Boolean(one.failures?.length)) {
    const message = one.pass ? "pass is true, but failures is not empty" : "pass is false, but failures is empty";
    return { pointer: "/failures", message };
  }
  if (one.pass && one.request_binding_required && !isSatisfied(one))
    return { pointer: "/pass", message: "pass is true, but the required request binding is not satisfied" };
  for (const side of ["expected", "actual"] as const) {
    const [actual, expected] = [one[`${side}_primary_reason_code`], primaryReasonCode(one[`${side}_reason_codes`])];
    const message = `the primary code is ${show(actual)}, but ${side}_reason_codes gives ${show(expected)}`;
    if (actual !== expected) return { pointer: `/${side}_primary_reason_code`, message, expected, actual };
  }
  return undefined;
}
