import { isObject } from "@crossfoot/core";
import { digestOf } from "../../check/canonical/digest.js";
import { DIGEST_BASIS, PROFILE } from "../../check/profile.js";
import { primaryReasonCode } from "../../check/reason-codes.js";
import type { ConformanceReport } from "../../check/schema/index.js";
import type { JudgedBinding } from "../audit/binding-checks.js";
import type { Submission } from "../compare/submission.js";
import type { CorpusCase, Verdict } from "../corpus/case.js";
import type { Corpus } from "../corpus/corpus.js";
import { failuresOf, type Escalation, type Fault } from "../fault.js";
import { versionOf } from "../lines/line.js";
import { countModes, timestamp, type ArtifactMode } from "./vocabulary.js";

export interface JudgedCase {
  corpusCase: CorpusCase;
  actual: Verdict;
  /** Warnings among them. */
  faults: readonly Fault[];
  /** Only if the case requires request binding. */
  binding?: JudgedBinding | undefined;
  /** Only in a comparison. */
  mode?: ArtifactMode;
  /** Set if the implementation gave no result, or marked it as skipped. */
  skipped?: boolean;
}

/** A run of the corpus, or a comparison with it. */
export interface Judgement {
  corpus: Corpus;
  submission?: Submission;
  cases: JudgedCase[];
  /** Those that belong to no case. */
  faults: Fault[];
}

export function conformanceReportOf(judgement: Judgement, now: number, escalates: Escalation): ConformanceReport {
  const { corpus, submission } = judgement;
  const cases = judgement.cases.map((judged) => caseResultOf(judged, escalates));
  const failed = cases.filter(({ pass }) => !pass).length;
  const skipped = [...(submission?.results.values() ?? [])].filter(({ fields }) => fields.status === "skipped").length;
  const fatalErrors = failuresOf(judgement.faults, escalates);
  const report: ConformanceReport = {
    version: versionOf("conformance-report", corpus.line),
    profile: PROFILE,
    checked_at: timestamp(now),
    summary: { total: cases.length, passed: cases.length - failed, failed, skipped },
    corpus: { name: corpus.name, root: corpus.root, artifact_count: corpus.manifest.length, digest: corpus.digest },
    ...(submission && { sut_results: recordOf(submission, judgement.cases) }),
    cases,
    ...(fatalErrors.length > 0 && { fatal_errors: fatalErrors }),
  };
  return corpus.line.finishReport(report, judgement.cases);
}

export function caseResultOf(judged: JudgedCase, escalates: Escalation): ConformanceReport["cases"][number] {
  const { corpusCase, actual, mode } = judged;
  const { id, category, expected } = corpusCase;
  const failures = failuresOf(judged.faults, escalates);
  const [expectedCodes, actualCodes] = [expected.reasonCodes.map(nonEmpty), actual.reasonCodes.map(nonEmpty)];
  return {
    case_id: id,
    category: nonEmpty(category),
    ...(mode && { artifact_mode: mode }),
    expected_outcome: nonEmpty(expected.outcome),
    actual_outcome: nonEmpty(actual.outcome),
    expected_should_execute: expected.shouldExecute,
    actual_should_execute: actual.shouldExecute,
    expected_primary_reason_code: primaryReasonCode(expectedCodes),
    actual_primary_reason_code: primaryReasonCode(actualCodes),
    expected_reason_codes: expectedCodes,
    actual_reason_codes: actualCodes,
    pass: failures.length === 0,
    failures,
  };
}

function recordOf({ file, mode }: Submission, cases: readonly JudgedCase[]): ConformanceReport["sut_results"] {
  const implementation = file.object?.implementation;
  return {
    path: file.path,
    digest: file.object ? file.digest : digestOf({}),
    digest_basis: DIGEST_BASIS,
    artifact_mode: mode,
    artifact_mode_counts: countModes(cases.map((judged) => judged.mode)),
    implementation: isObject(implementation) ? implementation : {},
  };
}

/** The report's schema has no room for an empty string. */
function nonEmpty(text: string): string {
  return text || '""';
}
