// VATE's `verify-bundle`: a corpus, any SUT results and the two reports must agree. They may agree that cases failed.
import { formatCount, isArray, isObject } from "@crossfoot/core";
import { predatesModes } from "../../check/kinds/recognise.js";
import { DIGEST_BASIS, PROFILE } from "../../check/profile.js";
import { bundleChain, unearnedReport } from "../../check/rules/jobs.js";
import { countPasses } from "../../check/rules/reports.js";
import type { BundleReport, ConformanceReport } from "../../check/schema/index.js";
import {
  isBlank,
  isGiven,
  isOneOf,
  listItems,
  mustBe,
  mustBeOneOf,
  mustEqual,
  type Unchecked,
} from "../../check/values.js";
import { checkGenerated } from "../../conformance/compare/generated.js";
import {
  ARTIFACT_MODES,
  countModes,
  FIXTURE_MODE,
  GENERATED_MODE,
  type Submission,
} from "../../conformance/compare/submission.js";
import type { Corpus } from "../../conformance/corpus/corpus.js";
import {
  blame,
  blameUnreadable,
  describeFault,
  type Fault,
  isError,
  type MaybeRemark,
} from "../../conformance/faults.js";
import {
  deriveStatus,
  digestResults,
  formatReportTime,
  type Judgement,
  pickRepeatedFields,
  reportCase,
  type ReportCase,
} from "../../conformance/reports.js";
import type { SourceFile } from "../../conformance/source-file.js";
import { nameVersion } from "../../conformance/versions/line.js";
import { Checklist, type Member } from "./checklist.js";
import { checkConsistency, compareFields } from "./consistency.js";

const [STANDARD, CORPUS, REPORT, RESULTS] = ["the standard", "the corpus", "the conformance report", "the SUT results"];

/** `judgement` is of the bundle's corpus and SUT results, made afresh. */
export function checkBundle(
  judgement: Judgement,
  files: { conformance: SourceFile; implementation: SourceFile },
  now: number,
): { report: BundleReport; faults: Fault[] } {
  const { corpus, submission } = judgement;
  const list = new Checklist(corpus.line);
  const conformance = { label: "conformance_report", file: files.conformance };
  const implementation = { label: "implementation_report", file: files.implementation };
  const stated: Unchecked<ConformanceReport> = conformance.file.object ?? {};
  const results = submission ? [{ label: "sut_results", file: submission.file }] : [];
  checkFiles(list, corpus, [conformance, implementation, ...results]);
  // A file that cannot be read fails every check on it, and those say nothing more.
  const unread = [...list.faults];
  checkHeads(list, corpus, conformance, implementation);
  const hasModes = corpus.line.requiresModes || !predatesModes(conformance.file.object ?? {});
  checkRepeatedResults(list, conformance, implementation, hasModes);
  if (submission) checkSubmission(list, corpus, conformance, submission, hasModes);
  else {
    const message = "this report is of a comparison, so the bundle needs its SUT results; give them with --sut-results";
    const remark = isGiven(stated.sut_results) && { pointer: "/sut_results", message };
    list.addRemarks("sut_results.provided", conformance.file, remark);
  }
  if (corpus.line.isStrict) checkConsistency(list, judgement, conformance, implementation);
  const unearned =
    list.faults.length > 0 ? [] : blame(conformance.file, unearnedReport, findUnearnedClaims(stated, judgement));
  if (unearned.length > 0) list.add("conformance_report.cases.judged_again", unearned);

  const { checks } = list;
  const summary = countPasses(checks);
  const cite = ({ path, digest }: SourceFile) => ({ path, digest, digest_basis: DIGEST_BASIS }) as const;
  const report: BundleReport = {
    version: nameVersion("report-bundle-verification", corpus.line),
    profile: PROFILE,
    checked_at: formatReportTime(now),
    status: summary.failed > 0 ? "fail" : "pass",
    summary,
    artifacts: {
      corpus: { root: corpus.root, digest: corpus.digest, artifact_count: corpus.manifest.length },
      conformance_report: cite(conformance.file),
      implementation_report: cite(implementation.file),
      ...(submission && { sut_results: cite(submission.file) }),
    },
    checks,
  };
  return { report, faults: unread.length > 0 ? unread : list.faults };
}

function checkFiles(list: Checklist, corpus: Corpus, members: readonly Member[]): void {
  for (const { label, file } of members) {
    const faults =
      file.value === undefined
        ? blameUnreadable(bundleChain, file)
        : blame(file, bundleChain, corpus.line.findRoundedNumber(file.value));
    if (faults.length > 0) list.add(`${label}.json`, faults);
  }
  corpus.manifestFaults.forEach((fault, index) => list.add(`corpus.manifest[${index}]`, [fault]));
  for (const { label, file } of members)
    list.add(`${label}.shape`, file.value === undefined ? [] : blameUnreadable(bundleChain, file));
}

function checkHeads(list: Checklist, corpus: Corpus, conformance: Member, implementation: Member): void {
  const index = { label: "corpus_index", file: corpus.index };
  list.equal(conformance, "version", nameVersion("conformance-report", corpus.line), STANDARD);
  list.equal(conformance, "profile", PROFILE, STANDARD);
  list.equal(implementation, "version", nameVersion("implementation-report", corpus.line), STANDARD);
  list.equal(implementation, "profile", PROFILE, STANDARD);
  list.equal(index, "digest", corpus.digest, CORPUS);
  list.equal(index, "manifest", corpus.manifest, CORPUS);
  list.equal(conformance, "corpus.digest", corpus.digest, CORPUS);
  list.equal(implementation, "corpus.digest", corpus.digest, CORPUS);
  list.equal(implementation, "corpus.manifest", corpus.manifest, CORPUS);
  list.equal(implementation, "conformance_report.digest", conformance.file.digest, REPORT);
  list.equal(implementation, "conformance_report.digest_basis", DIGEST_BASIS, STANDARD);
}

/** The implementation report repeats the conformance report's results. */
function checkRepeatedResults(list: Checklist, conformance: Member, implementation: Member, hasModes: boolean): void {
  const report: Unchecked<ConformanceReport> = conformance.file.object ?? {};
  const { summary, cases, sut_results: compared } = report;
  list.equal(implementation, "summary", summary, REPORT);
  list.equal(implementation, "status", deriveStatus(report), REPORT);
  const name = "implementation_report.case_results";
  if (isArray(cases) && cases.every(isObject))
    list.equal(implementation, "case_results", cases.map(pickRepeatedFields), REPORT);
  else list.addRemarks(name, conformance.file, mustBe("/cases", cases, "an array of objects"));
  if (!hasModes || !isObject(compared)) return;
  const modes = listItems<ReportCase>(cases).map((one) => one?.artifact_mode);
  list.equal(conformance, "sut_results.artifact_mode_counts", countModes(modes), "its cases");
  list.equal(implementation, "artifact_mode_counts", compared.artifact_mode_counts, REPORT);
}

/** Ties the conformance report to the SUT results, and those to the corpus and to their generated receipts. */
function checkSubmission(
  list: Checklist,
  corpus: Corpus,
  report: Member,
  submission: Submission,
  hasModes: boolean,
): void {
  const { file } = submission;
  const results = { label: "sut_results", file };
  const { implementation, artifact_mode: mode = FIXTURE_MODE, results: entries } = file.object ?? {};
  list.equal(results, "version", nameVersion("sut-results", corpus.line), STANDARD);
  list.equal(results, "profile", PROFILE, STANDARD);
  list.equal(results, "corpus.digest", corpus.digest, CORPUS);
  list.equal(report, "sut_results.digest", digestResults(submission), RESULTS);
  list.equal(report, "sut_results.digest_basis", DIGEST_BASIS, STANDARD);
  list.equal(report, "sut_results.implementation", implementation, RESULTS);
  if (hasModes) {
    const counts = countModes(corpus.cases.map(({ id }) => (submission.byCase.get(id) ?? submission).mode));
    list.equal(report, "sut_results.artifact_mode", mode, RESULTS);
    const name = `${report.label}.sut_results.submitted_artifact_mode_counts`;
    list.equal(report, "sut_results.artifact_mode_counts", counts, RESULTS, name);
  }
  if (!isOneOf(mode, ARTIFACT_MODES))
    list.addRemarks("sut_results.artifact_mode", file, mustBeOneOf("/artifact_mode", mode, ARTIFACT_MODES));
  if (!isArray(entries)) list.addRemarks("sut_results.results.shape", file, mustBe("/results", entries, "an array"));
  const cases = new Map<unknown, Corpus["cases"][number]>(corpus.cases.map((one) => [one.id, one]));
  for (const result of submission.entries) {
    const [corpusCase, name] = [cases.get(result.fields.case_id), result.pointer.replace("/results/", "result_")];
    const errors = checkGenerated(submission, result, corpusCase).filter(isError);
    if (result.modeFault) list.add(`sut_results.artifact_mode.${name}`, errors);
    else if (result.mode === GENERATED_MODE && corpusCase)
      list.add(`sut_results.generated_artifacts.${corpusCase.id}`, errors);
    else if (errors.length > 0) list.add(`sut_results.generated_artifacts.${name}`, errors);
  }
}

/** Where a conformance report claims more than judging its cases again gives. A stricter report claims less. */
function findUnearnedClaims(
  { cases, summary, fatal_errors: fatalErrors }: Unchecked<ConformanceReport>,
  judgement: Judgement,
): MaybeRemark[] {
  const stated = listItems<ReportCase>(cases);
  const indexes = new Map(stated.map((one, index) => [one?.case_id, index]));
  const absent = judgement.cases.filter(({ corpusCase }) => !indexes.has(corpusCase.id)).length;
  if (absent > 0 || stated.length !== judgement.cases.length) {
    const lack = absent > 0 ? `, and lacks ${absent} of them` : "";
    const message = `the report has ${formatCount(stated.length, "case")} for the corpus's ${judgement.cases.length}${lack}`;
    return [{ pointer: "/cases", message }];
  }
  const fatal = judgement.faults.find(isError);
  return [
    ...(["total", "passed", "failed"] as const).map((key) =>
      mustEqual(`/summary/${key}`, summary?.[key], "what the cases give", countPasses(stated)[key]),
    ),
    fatal &&
      isBlank(fatalErrors) && { pointer: "", message: `the report has no fatal error, but ${describeFault(fatal)}` },
    ...judgement.cases.map((judged) => {
      const index = indexes.get(judged.corpusCase.id) ?? -1;
      return findUnearnedResult(stated[index] ?? {}, reportCase(judged), `/cases/${index}`);
    }),
  ];
}

function findUnearnedResult(stated: Unchecked<ReportCase>, fresh: ReportCase, at: string): MaybeRemark {
  if (!fresh.pass) {
    const message = `${fresh.case_id} is reported as passed, but ${fresh.failures?.[0] ?? ""}`;
    return stated.pass === true && { pointer: `${at}/pass`, message, expected: false, actual: true };
  }
  const keys = ["actual_outcome", "actual_should_execute", "actual_reason_codes"] as const;
  return compareFields(stated, fresh, keys, at, "a second judging");
}
