import { coverageOf } from "../../check/rules/reports.js";
import type { ConformanceReport } from "../../check/schema/index.js";
import type { JudgedBinding } from "../audit/binding-checks.js";
import type { JudgedCase } from "./conformance-report.js";

type ReportCase = ConformanceReport["cases"][number];

/** Says of each case whether it required request binding, and how that came out. */
export function withBindingFields(report: ConformanceReport, judged: readonly JudgedCase[]): ConformanceReport {
  const cases = report.cases.map((result, index) => ({ ...result, ...bindingFieldsOf(judged[index]?.binding) }));
  return { ...report, cases, request_binding_coverage: coverageOf(cases) };
}

export function bindingFieldsOf(
  binding: JudgedBinding | undefined,
): Pick<ReportCase, "request_binding_required" | "request_binding"> {
  if (!binding) return { request_binding_required: false };
  const { assessment, fault } = binding;
  return { request_binding_required: true, request_binding: { assessment, failures: fault ? [fault.cause] : [] } };
}
