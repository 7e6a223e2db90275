import { countOf, isArray, isObject, type JsonObject, type Remark, show } from "@crossfoot/core";
import { sameValue } from "../../check/canonical/equal.js";
import { dig, isBlank } from "../../check/values.js";
import { unearnedReport } from "../../check/rules/conformance.js";
import { describeFault, type Fault, faultsIn } from "../fault.js";
import { caseResultOf, type Judgement } from "../reports/conformance-report.js";
import type { SourceFile } from "../source-file.js";

const OBSERVED = ["actual_outcome", "actual_should_execute", "actual_reason_codes"];

/** Where a conformance report claims more than `judgement`, made afresh, gives. A stricter report claims less. */
export function reportWarnings(file: SourceFile, judgement: Judgement): Fault[] {
  const { cases, summary, fatal_errors: fatalErrors } = file.object ?? {};
  const stated = isArray(cases) ? cases : [];
  const indexes = new Map(stated.map((result, index) => [dig(result, "case_id"), index]));
  const absent = judgement.cases.filter(({ corpusCase }) => !indexes.has(corpusCase.id)).length;
  const remarks: (Remark | undefined)[] = [];
  if (absent > 0 || stated.length !== judgement.cases.length) {
    const lack = absent > 0 ? `, and lacks ${absent} of them` : "";
    remarks.push({
      pointer: "/cases",
      message: `the report has ${countOf(stated.length, "case")} for the corpus's ${judgement.cases.length}${lack}`,
    });
  }
  const passed = stated.filter((result) => dig(result, "pass") === true).length;
  for (const [field, count] of Object.entries({ total: stated.length, passed, failed: stated.length - passed })) {
    const actual = dig(summary, field) ?? null;
    if (actual === count || absent > 0) continue;
    remarks.push({
      pointer: `/summary/${field}`,
      message: `${field} is ${show(actual)}; the cases give ${count}`,
      expected: count,
      actual,
    });
  }
  const fatal = judgement.faults.find(({ rule }) => rule.severity === "error");
  if (fatal && isBlank(fatalErrors))
    remarks.push({ pointer: "", message: `the report has no fatal error, but ${describeFault(fatal)}` });
  for (const judged of judgement.cases) {
    const index = indexes.get(judged.corpusCase.id) ?? -1;
    const result = stated[index];
    if (isObject(result))
      remarks.push(
        caseRemark(
          result,
          caseResultOf(judged, () => false),
          `/cases/${index}`,
        ),
      );
  }
  return faultsIn(file, unearnedReport, remarks);
}

function caseRemark(stated: JsonObject, fresh: ReturnType<typeof caseResultOf>, at: string): Remark | undefined {
  if (stated.pass === true && !fresh.pass) {
    return {
      pointer: `${at}/pass`,
      message: `${fresh.case_id} is reported as passed, but ${fresh.failures?.[0] ?? ""}`,
      expected: false,
      actual: true,
    };
  }
  const field = fresh.pass ? OBSERVED.find((name) => !sameValue(stated[name], dig(fresh, name))) : undefined;
  if (field === undefined) return undefined;
  const [expected, actual] = [dig(fresh, field), stated[field] ?? null];
  return {
    pointer: `${at}/${field}`,
    message: `${field} is ${show(actual)}; judged again, ${fresh.case_id} gives ${show(expected)}`,
    expected,
    actual,
  };
}
