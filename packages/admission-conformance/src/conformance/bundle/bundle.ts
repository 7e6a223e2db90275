import { isArray, isObject } from "@crossfoot/core";
import { DIGEST_BASIS, PROFILE } from "../../check/profile.js";
import { dig, isGiven, mustBe } from "../../check/values.js";
import { predatesModes } from "../../check/kinds/recognise.js";
import { bundleChain } from "../../check/rules/conformance.js";
import type { BundleReport } from "../../check/schema/index.js";
import { reportWarnings } from "../blind-spots/report.js";
import type { Submission } from "../compare/submission.js";
import type { Corpus } from "../corpus/corpus.js";
import { type Fault, faultsIn, unreadable } from "../fault.js";
import { versionOf } from "../lines/line.js";
import type { Judgement } from "../reports/conformance-report.js";
import { repeatedPart, statusOf } from "../reports/implementation-report.js";
import { countModes, timestamp } from "../reports/vocabulary.js";
import type { SourceFile } from "../source-file.js";
import { Checklist, type Member } from "./checklist.js";
import { checkSubmission } from "./sut-checks.js";

export interface Bundle {
  corpus: Corpus;
  conformanceReport: SourceFile;
  implementationReport: SourceFile;
  submission?: Submission | undefined;
  /** The cases, judged afresh. */
  judgement: Judgement;
}

const STANDARD = "the standard";
const CORPUS = "the corpus";
const REPORT = "the conformance report";

/** Checks that a bundle's files agree. It may agree that cases failed. */
export function checkBundle(bundle: Bundle, now: number): { report: BundleReport; faults: Fault[] } {
  const { corpus, submission } = bundle;
  const list = new Checklist(corpus.line);
  const conformance = { label: "conformance_report", file: bundle.conformanceReport };
  const implementation = { label: "implementation_report", file: bundle.implementationReport };
  const members = [
    conformance,
    implementation,
    ...(submission ? [{ label: "sut_results", file: submission.file }] : []),
  ];
  checkFiles(list, corpus, members);
  // A file that cannot be read fails every check on it, and those say nothing more.
  const unread = [...list.faults];
  checkHeads(list, corpus, conformance, implementation);
  checkResults(list, conformance, implementation);
  const { line } = corpus;
  const withModes = line.requiresModes || !predatesModes(conformance.file.object ?? {});
  if (withModes) checkModeCounts(list, conformance, implementation);
  if (submission) checkSubmission(list, corpus, conformance, submission, withModes);
  else {
    const message = "this report is of a comparison, so the bundle needs its SUT results; give them with --sut-results";
    const remark = isGiven(conformance.file.object?.sut_results) ? { pointer: "/sut_results", message } : undefined;
    const actual = remark ? "SUT result file missing" : "not applicable";
    list.add("sut_results.provided", faultsIn(conformance.file, bundleChain, remark), {
      expected: "none for a run",
      actual,
    });
  }
  line.addBundleChecks(list, bundle);

  const unearned = list.faults.length === 0 ? reportWarnings(conformance.file, bundle.judgement) : [];
  if (unearned.length > 0) list.add("conformance_report.cases.judged_again", unearned);
  return { report: reportOf(bundle, list, now), faults: unread.length > 0 ? unread : list.faults };
}

function checkFiles(list: Checklist, corpus: Corpus, members: readonly Member[]): void {
  for (const { label, file } of members) {
    if (file.value === undefined) list.add(`${label}.json`, [unreadable(file, bundleChain)]);
    const unusable = faultsIn(file, bundleChain, corpus.line.fileFault(file));
    if (unusable.length > 0) list.add(`${label}.json`, unusable);
  }
  corpus.manifestFaults.forEach((fault, index) => list.add(`corpus.manifest[${index}]`, [fault]));
  for (const { label, file } of members) {
    list.add(`${label}.shape`, file.object || file.value === undefined ? [] : [unreadable(file, bundleChain)]);
  }
}

function checkHeads(list: Checklist, corpus: Corpus, conformance: Member, implementation: Member): void {
  const index = { label: "corpus_index", file: corpus.index };
  list.equal(conformance, "version", versionOf("conformance-report", corpus.line), STANDARD);
  list.equal(conformance, "profile", PROFILE, STANDARD);
  list.equal(implementation, "version", versionOf("implementation-report", corpus.line), STANDARD);
  list.equal(implementation, "profile", PROFILE, STANDARD);
  list.equal(index, "digest", corpus.digest, CORPUS);
  list.equalList(index, "manifest", corpus.manifest, CORPUS);
  list.equal(conformance, "corpus.digest", corpus.digest, CORPUS);
  list.equal(implementation, "corpus.digest", corpus.digest, CORPUS);
  list.equalList(implementation, "corpus.manifest", corpus.manifest, CORPUS);
  list.equal(implementation, "conformance_report.digest", conformance.file.digest, REPORT);
  list.equal(implementation, "conformance_report.digest_basis", DIGEST_BASIS, STANDARD);
}

function checkResults(list: Checklist, conformance: Member, implementation: Member): void {
  const report = conformance.file.object ?? {};
  const { summary, cases } = report;
  list.equal(implementation, "summary", summary, REPORT);
  list.equal(implementation, "status", statusOf(report), REPORT);
  if (isArray(cases) && cases.every(isObject))
    list.equalList(implementation, "case_results", cases.map(repeatedPart), REPORT);
  else
    list.add(
      "implementation_report.case_results",
      faultsIn(conformance.file, bundleChain, mustBe("/cases", cases, "an array of objects")),
    );
}

function checkModeCounts(list: Checklist, conformance: Member, implementation: Member): void {
  const { cases, sut_results: compared } = conformance.file.object ?? {};
  if (!isObject(compared)) return;
  const modes = (isArray(cases) ? cases : []).map((result) => dig(result, "artifact_mode"));
  list.equal(conformance, "sut_results.artifact_mode_counts", countModes(modes), "its cases");
  list.equal(implementation, "artifact_mode_counts", compared.artifact_mode_counts, REPORT);
}

function reportOf(
  { corpus, conformanceReport, implementationReport, submission }: Bundle,
  { checks }: Checklist,
  now: number,
): BundleReport {
  const failed = checks.filter(({ pass }) => !pass).length;
  const cite = ({ path, digest }: SourceFile): BundleReport["artifacts"]["conformance_report"] => ({
    path,
    digest,
    digest_basis: DIGEST_BASIS,
  });
  return {
    version: versionOf("report-bundle-verification", corpus.line),
    profile: PROFILE,
    checked_at: timestamp(now),
    status: failed > 0 ? "fail" : "pass",
    summary: { total: checks.length, passed: checks.length - failed, failed },
    artifacts: {
      corpus: { root: corpus.root, digest: corpus.digest, artifact_count: corpus.manifest.length },
      conformance_report: cite(conformanceReport),
      implementation_report: cite(implementationReport),
      ...(submission && { sut_results: cite(submission.file) }),
    },
    checks,
  };
}
