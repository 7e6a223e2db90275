import { type Finding, isObject, type Remark, sameJson, show } from "@crossfoot/core";
import { A_TIMESTAMP } from "../../check/time.js";
import { dig, mustBe } from "../../check/values.js";
import { conformanceReportKind, implementationReportKind } from "../../check/kinds/reports.js";
import { passInfo, totalsInfo } from "../../check/rules/reports.js";
import { bundleChain } from "../../check/rules/conformance.js";
import type { ConformanceReport } from "../../check/schema/index.js";
import type { Submission } from "../compare/submission.js";
import { errorsIn, type Fault, faultsIn, unreadable } from "../fault.js";
import { stateFailure } from "../lines/september-results.js";
import { caseResultOf, type JudgedCase } from "../reports/conformance-report.js";
import { comparedIdentity, IDENTITY } from "../reports/implementation-report.js";
import { addBindingChecks } from "./binding-checks.js";
import type { Bundle } from "./bundle.js";
import type { Checklist, Member } from "./checklist.js";

type ReportCase = ConformanceReport["cases"][number];
type Inspect = (report: ConformanceReport) => (Remark | undefined)[];

const VALUES = ["outcome", "should_execute", "primary_reason_code", "reason_codes"];
const EXPECTED = ["category", ...VALUES.map((name) => `expected_${name}`)];
const ACTUAL = ["artifact_mode", ...VALUES.map((name) => `actual_${name}`)];
const STATE_FAILURE = /^sut result (?:missing$|skipped$|status: expected completed actual )/;

/** Both reports are well formed, add up, and repeat what the corpus expects and what the SUT results say. */
export function addReportChecks(list: Checklist, bundle: Bundle, conformance: Member, implementation: Member): void {
  const { file } = conformance;
  const { findings } = conformanceReportKind.check(file.object);
  const ofRule = (id: string): Fault[] =>
    errorsIn(
      file,
      bundleChain,
      findings.filter(({ rule }) => rule === id),
    );
  const misshapen = envelopeFaults(bundle, conformance, findings.filter(isOfShape), "checked_at");
  // Nothing can be said of the content of a misshapen report, so each check on it fails for that reason.
  const inspect = (remarksOf: Inspect): Fault[] =>
    misshapen.length > 0 ? misshapen : faultsIn(file, bundleChain, remarksOf(file.object as ConformanceReport));
  const arithmetic = [...ofRule(totalsInfo.id), ...inspect(summaryRemarks)];
  const ofImplementation = implementationReportKind.check(implementation.file.object).findings;
  list.add("conformance_report.envelope", arithmetic);
  list.add("implementation_report.envelope", envelopeFaults(bundle, implementation, ofImplementation, "generated_at"));
  list.add("conformance_report.summary.arithmetic", arithmetic);
  list.add("conformance_report.cases.internal_consistency", [...misshapen, ...ofRule(passInfo.id)]);

  const { submission, judgement } = bundle;
  const fresh = new Map(judgement.cases.map((judged) => [judged.corpusCase.id, judged]));
  const eachCase = (remarksOf: (one: ReportCase, judged: JudgedCase, at: string) => Remark | undefined): Fault[] =>
    inspect(({ cases }) =>
      cases.map((one, index) => {
        const judged = fresh.get(one.case_id);
        return judged && remarksOf(one, judged, `/cases/${index}`);
      }),
    );
  list.add("conformance_report.cases.expectations", eachCase(expectationRemark));
  const skipped = judgement.cases.filter(({ corpusCase: { id } }) => resultOf(submission, id)?.status === "skipped");
  list.equal(conformance, "summary.skipped", skipped.length, submission ? "the SUT results" : "a run");
  addBindingChecks(list, bundle, conformance);
  if (!submission) return;

  list.add("sut_results.envelope", bundle.corpus.line.identityFaults(submission.file));
  list.add("sut_results.results.structure", submission.entryFaults);
  const projection = eachCase((one, judged, at) => actualRemark(one, judged, at, submission));
  list.add("conformance_report.cases.sut_actual_projection", [...submission.entryFaults, ...projection]);
  const identity = comparedIdentity(submission.file.object?.implementation);
  const misnamed = IDENTITY.flatMap((key) =>
    list.differences(implementation.file, `implementation.${key}`, dig(identity, key), "the SUT results"),
  );
  list.add("implementation_report.implementation", misnamed);
}

function isOfShape({ rule }: Finding): boolean {
  return rule.startsWith("core/");
}

function envelopeFaults({ corpus }: Bundle, { file }: Member, findings: readonly Finding[], timeKey: string): Fault[] {
  if (!isObject(file.object)) return [unreadable(file, bundleChain)];
  const [faults, time] = [errorsIn(file, bundleChain, findings), file.object[timeKey]];
  if (faults.length > 0 || corpus.line.readTime(time)) return faults;
  return faultsIn(file, bundleChain, mustBe(`/${timeKey}`, time, `${A_TIMESTAMP}, with at most six decimals`));
}

/** `check` lets a report count its skipped cases apart from its failed ones. A bundle must not. */
function summaryRemarks({ summary: { total, passed, failed, skipped } }: ConformanceReport): Remark[] {
  if (passed + failed === total && skipped <= failed) return [];
  return [{ pointer: "/summary", message: "passed and failed must add up to total, and failed must include skipped" }];
}

function resultOf(submission: Submission | undefined, id: string): Record<string, unknown> | undefined {
  return submission?.results.get(id)?.fields;
}

function expectationRemark(one: ReportCase, judged: JudgedCase, at: string): Remark | undefined {
  const { request_binding_required: stated } = one;
  const required = judged.corpusCase.requiresBinding;
  if ((stated ?? false) !== required)
    return mustBe(`${at}/request_binding_required`, stated, `${required} for this case`);
  return firstDifference(one, judged, EXPECTED, at, "the corpus");
}

function actualRemark(one: ReportCase, judged: JudgedCase, at: string, submission: Submission): Remark | undefined {
  const result = resultOf(submission, one.case_id);
  const state = stateFailure(result);
  const recorded = (one.failures ?? []).filter((failure) => STATE_FAILURE.test(failure));
  if (!sameJson(recorded, state === undefined ? [] : [state])) {
    const wanted = state === undefined ? "say that the result was not completed" : `lack ${show(state)}`;
    return {
      pointer: `${at}/failures`,
      message: `going by the SUT results, the failures of ${one.case_id} must not ${wanted}`,
    };
  }
  return firstDifference(one, judged, ACTUAL, at, "the SUT results");
}

function firstDifference(
  one: ReportCase,
  judged: JudgedCase,
  keys: string[],
  at: string,
  source: string,
): Remark | undefined {
  const due = caseResultOf(judged, () => false);
  const key = keys.find((name) => !sameJson(dig(one, name), dig(due, name)));
  if (key === undefined) return undefined;
  const expected = dig(due, key);
  return {
    ...mustBe(`${at}/${key}`, dig(one, key), `${show(expected)} for ${one.case_id}, going by ${source}`),
    expected,
  };
}
