// What the 2026-09 line adds to a bundle's digests: each file must agree with the corpus in what it says.
import { type Finding, isArray, formatList, sameJson, show } from "@crossfoot/core";
import { conformanceReportKind, implementationReportKind } from "../../check/kinds/reports.js";
import { bundleChain } from "../../check/rules/jobs.js";
import { countBindingCoverage, passInfo, totalsInfo } from "../../check/rules/reports.js";
import type { ConformanceReport } from "../../check/schema/index.js";
import { A_TIMESTAMP } from "../../check/time.js";
import { addIfNew, isText, listItems, mustBe, mustEqual, type Unchecked } from "../../check/values.js";
import { listStateFailures } from "../../conformance/compare/compare-case.js";
import { buildIndex, INDEX_CANONICALIZATION } from "../../conformance/corpus/corpus-index.js";
import type { Corpus } from "../../conformance/corpus/corpus.js";
import { blame, blameUnreadable, type Fault, isError, type MaybeRemark } from "../../conformance/faults.js";
import {
  IDENTITY_FIELDS,
  type Judgement,
  readIdentity,
  reportCase,
  type ReportCase,
} from "../../conformance/reports.js";
import { checkContexts } from "../../conformance/run/context-checks.js";
import type { Checklist, Member } from "./checklist.js";

const [CORPUS, RESULTS] = ["the corpus", "the SUT results"];
const VALUES = ["outcome", "should_execute", "primary_reason_code", "reason_codes"] as const;
const EXPECTED = ["category", ...VALUES.map((name) => `expected_${name}` as const)] as const;
const ACTUAL = ["artifact_mode", ...VALUES.map((name) => `actual_${name}` as const)] as const;
const STATE_FAILURE = /^sut result (?:missing$|skipped$|status: expected completed actual )/;

export function checkConsistency(
  list: Checklist,
  judgement: Judgement,
  conformance: Member,
  implementation: Member,
): void {
  const { corpus } = judgement;
  const ids = corpus.cases.map(({ id }) => id);
  const index = { label: "corpus_index", file: corpus.index };
  checkCorpus(list, corpus, ids);
  checkIndex(list, corpus, index);
  checkCaseList(list, index, "cases", ids);
  checkCaseList(list, conformance, "cases", ids);
  checkCaseList(list, implementation, "case_results", ids);
  list.equal(conformance, "corpus.artifact_count", corpus.manifest.length, CORPUS);
  list.equal(implementation, "corpus.artifact_count", corpus.manifest.length, CORPUS);
  list.equal(implementation, "corpus.case_count", ids.length, CORPUS);
  checkReports(list, judgement, conformance, implementation);
  checkBindings(list, judgement, conformance);
}

function checkCorpus(list: Checklist, { cases, root }: Corpus, ids: readonly string[]): void {
  const empty = ids.length === 0 && { pointer: "", message: `there are no case files in ${root}/cases` };
  const repeated = new Set(ids).size < ids.length && { pointer: "", message: "two cases of the corpus have one id" };
  list.addRemarks("corpus.cases.directory", undefined, empty);
  const malformed = cases.flatMap(({ faults }) => faults);
  list.add("corpus.cases.envelope", malformed);
  list.addRemarks("corpus.cases.non_empty", undefined, empty);
  list.addRemarks("corpus.cases.unique", undefined, repeated);
  for (const one of cases) {
    if (one.faults.length === 0 && one.definition.al2_context_checks?.length)
      list.add(`al2_context.${one.id}.correspondence`, checkContexts(one));
  }
}

function checkIndex(list: Checklist, corpus: Corpus, index: Member): void {
  const { version, profile, name, root, case_schema, digest_basis: basis, cases, summary } = buildIndex(corpus);
  const digest_basis = { ...basis, canonicalization: INDEX_CANONICALIZATION };
  const identity = Object.entries({ version, profile, name, root, case_schema, digest_basis });
  const differences = identity.flatMap(([key, value]) => list.compare(index.file, key, value, CORPUS));
  list.add("corpus_index.identity", differences);
  list.equal(index, "cases", cases, CORPUS, "corpus_index.cases.entries");
  for (const [key, count] of Object.entries(summary)) list.equal(index, `summary.${key}`, count, CORPUS);
}

/** A list of cases must have each of the corpus's once, and no other. */
function checkCaseList(list: Checklist, { label, file }: Member, key: string, ids: readonly string[]): void {
  const entries = file.object?.[key];
  const listed = listItems<ReportCase>(entries).map((entry) => entry?.case_id);
  const [seen, known] = [new Set<unknown>(), new Set<unknown>(ids)];
  const isNew = (id: unknown): boolean => isText(id) && addIfNew(seen, id);
  const misshapen = isArray(entries)
    ? listed.map((id, index) => !isNew(id) && mustBe(`/${key}/${index}/case_id`, id, "an id that no earlier entry has"))
    : [mustBe(`/${key}`, entries, "an array")];
  const describe = (how: string, some: readonly unknown[]): MaybeRemark => {
    const names = some.length > 3 ? `${some.length} cases` : formatList(some.map(show));
    return some.length > 0 && { pointer: `/${key}`, message: `${key} ${how} ${names}` };
  };
  const [lacking, extra] = [ids.filter((id) => !seen.has(id)), listed.filter((id) => !known.has(id))];
  const gaps = [describe("lacks the corpus's", lacking), describe("has, beyond the corpus,", extra)];
  list.addRemarks(`${label}.${key}.shape`, file, misshapen);
  list.addRemarks(`${label}.${key}.coverage`, file, misshapen.some(Boolean) ? misshapen : gaps);
}

/** Both reports are well formed, add up, and repeat what the corpus expects and what the SUT results say. */
function checkReports(
  list: Checklist,
  { corpus, submission, cases }: Judgement,
  conformance: Member,
  implementation: Member,
): void {
  const { file } = conformance;
  const { findings } = conformanceReportKind.check(file.object);
  const ofRules = (prefix: string): Finding[] => findings.filter(({ rule }) => rule.startsWith(prefix));
  const misshapen = checkEnvelope(corpus, conformance, ofRules("core/"), "checked_at");
  // Nothing can be said of the content of a misshapen report, so each check on it fails for that reason.
  const inspect = (check: (report: ConformanceReport) => MaybeRemark[]): Fault[] =>
    misshapen.length > 0 ? misshapen : blame(file, bundleChain, check(file.object as unknown as ConformanceReport));
  const arithmetic = [...blame(file, bundleChain, ofRules(totalsInfo.id)), ...inspect(checkSummary)];
  const ofImplementation = implementationReportKind.check(implementation.file.object).findings;
  list.add("conformance_report.envelope", arithmetic);
  list.add("implementation_report.envelope", checkEnvelope(corpus, implementation, ofImplementation, "generated_at"));
  list.add("conformance_report.summary.arithmetic", arithmetic);
  const contradictions = blame(file, bundleChain, ofRules(passInfo.id));
  list.add("conformance_report.cases.internal_consistency", [...misshapen, ...contradictions]);

  const fresh = new Map(cases.map((judged) => [judged.corpusCase.id, reportCase(judged)]));
  const inspectCases = (check: (stated: ReportCase, due: ReportCase, at: string) => MaybeRemark): Fault[] =>
    inspect((report) =>
      report.cases.map((stated, index) => {
        const due = fresh.get(stated.case_id);
        return due && check(stated, due, `/cases/${index}`);
      }),
    );
  list.add("conformance_report.cases.expectations", inspectCases(checkExpectations));
  const skipped = cases.filter(({ corpusCase }) => submission?.byCase.get(corpusCase.id)?.fields.status === "skipped");
  list.equal(conformance, "summary.skipped", skipped.length, submission ? RESULTS : "a run");
  if (!submission) return;

  list.add("sut_results.envelope", submission.identityFaults);
  list.add("sut_results.results.structure", submission.entryFaults);
  const projection = inspectCases((stated, due, at) => {
    const states = listStateFailures(submission.byCase.get(stated.case_id));
    const recorded = (stated.failures ?? []).filter((failure) => STATE_FAILURE.test(failure));
    if (sameJson(recorded, states)) return compareFields(stated, due, ACTUAL, at, RESULTS);
    const wrong = states.length === 0 ? "say that the result was not completed" : `lack ${show(states[0])}`;
    const message = `going by ${RESULTS}, the failures of ${stated.case_id} must not ${wrong}`;
    return { pointer: `${at}/failures`, message };
  });
  list.add("conformance_report.cases.sut_actual_projection", [...submission.entryFaults, ...projection]);
  const identity = readIdentity(submission.file.object?.implementation);
  const misnamed = IDENTITY_FIELDS.flatMap((key) =>
    list.compare(implementation.file, `implementation.${key}`, identity[key], RESULTS),
  );
  list.add("implementation_report.implementation", misnamed);
}

function checkEnvelope({ line }: Corpus, { file }: Member, findings: readonly Finding[], timeKey: string): Fault[] {
  if (!file.object) return blameUnreadable(bundleChain, file);
  const [errors, time] = [findings.filter(({ severity }) => severity === "error"), file.object[timeKey]];
  const ofTime = !line.readTime(time) && mustBe(`/${timeKey}`, time, `${A_TIMESTAMP}, with at most six decimals`);
  return blame(file, bundleChain, errors.length > 0 ? errors : ofTime);
}

/** `check` lets a report count its skipped cases apart from its failed ones. A bundle must not. */
function checkSummary({ summary: { total, passed, failed, skipped } }: ConformanceReport): MaybeRemark[] {
  const message = "passed and failed must add up to total, and failed must include skipped";
  return [(passed + failed !== total || skipped > failed) && { pointer: "/summary", message }];
}

/** A report from before v0.7.0 does not say that no binding is required. */
function checkExpectations(stated: ReportCase, due: ReportCase, at: string): MaybeRemark {
  const keys = ["request_binding_required", ...EXPECTED] as const;
  return compareFields({ request_binding_required: false, ...stated }, due, keys, at, CORPUS);
}

export function compareFields(
  stated: Unchecked<ReportCase>,
  due: ReportCase,
  keys: readonly (keyof ReportCase)[],
  at: string,
  source: string,
): MaybeRemark {
  const key = keys.find((name) => !sameJson(stated[name], due[name]));
  return key && mustEqual(`${at}/${key}`, stated[key], `what ${due.case_id} has going by ${source}`, due[key]);
}

/** A report's word for a binding is not taken: each is assessed again from the files, and must hold. */
function checkBindings(list: Checklist, { corpus, cases, faults }: Judgement, conformance: Member): void {
  const { file } = conformance;
  const stated = listItems<ReportCase>(file.object?.cases);
  const asserted = new Map(
    stated.flatMap((one, index) => (one?.request_binding === undefined ? [] : [[one.case_id, index] as const])),
  );
  const required = corpus.cases.filter(({ requiresBinding }) => requiresBinding).map(({ id }) => id);
  if (required.length + asserted.size > 0) {
    const agree = asserted.size === required.length && required.every((id) => asserted.has(id));
    const message = "the cases that record a request_binding are not those for which the corpus requires one";
    list.addRemarks("request_binding.coverage", file, !agree && { pointer: "/cases", message });
  } else if (file.object?.request_binding_coverage === undefined) return;

  for (const id of required) {
    const [judged, index] = [cases.find(({ corpusCase }) => corpusCase.id === id), asserted.get(id) ?? -1];
    const agree = judged?.binding && sameJson(stated[index]?.request_binding, reportCase(judged).request_binding);
    const message = `the request_binding of ${id} is not what its files give`;
    const remark = !agree && { pointer: `/cases/${index}`, message };
    const own = judged?.binding?.fault ? [judged.binding.fault] : blame(file, bundleChain, remark);
    list.add(`request_binding.${id}.recomputed`, [...faults.filter(isError), ...own]);
  }
  const due = countBindingCoverage(cases.map((judged) => reportCase(judged)));
  list.equal(conformance, "request_binding_coverage", due, CORPUS, "request_binding.coverage_summary");
}
