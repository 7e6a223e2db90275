// Judges a corpus's cases, and writes VATE's two reports of that.
import { isObject, type JsonObject, option, type OptionsOf } from "@crossfoot/core";
import { type Digest, digestOf } from "../check/canonical/digest.js";
import { DIGEST_BASIS, PROFILE } from "../check/profile.js";
import { findPrimaryCode } from "../check/reason-codes.js";
import { countBindingCoverage, countPasses } from "../check/rules/reports.js";
import type { ConformanceReport, ImplementationReport } from "../check/schema/index.js";
import { isBlank, isOneOf, isText, type Unchecked } from "../check/values.js";
import { compareCase, type ComparedCase } from "./compare/compare-case.js";
import { ARTIFACT_MODES, countModes, type Submission } from "./compare/submission.js";
import type { Corpus } from "./corpus/corpus.js";
import { type Escalation, type Fault, listFailures } from "./faults.js";
import { runCase } from "./run/run-case.js";
import { nameVersion } from "./versions/line.js";

export type ReportCase = ConformanceReport["cases"][number];
type Identity = ImplementationReport["implementation"];

/** A run of the corpus, or a comparison with it. */
export interface Judgement {
  corpus: Corpus;
  submission: Submission | undefined;
  cases: ComparedCase[];
  /** Those that belong to no case. */
  faults: Fault[];
}

/** What an implementation report says beyond the conformance report, in the report's own field names. */
export const IMPLEMENTATION_DETAILS = {
  /** Where the conformance report is, or will be, published. */
  conformanceReportUri: option.text,
  /** Who ran the corpus. A comparison takes this from the SUT results instead. */
  implementation: option.typed<Partial<Identity>>(option.object),
  publication: option.typed<NonNullable<ImplementationReport["publication"]>>(option.object),
  proofs: option.typed<NonNullable<ImplementationReport["proofs"]>>(option.listOf(option.object)),
};

export type ImplementationDetails = OptionsOf<typeof IMPLEMENTATION_DETAILS> & { conformanceReportUri: string };

/** Milliseconds since the epoch, for the time in what is written. */
export const reportTime = option.is<number>(
  "a number of milliseconds since 1970, before the year 10000",
  (value) => typeof value === "number" && value >= 0 && value < Date.UTC(10_000, 0),
  "time",
);

const OURSELVES = { name: "Crossfoot", type: "reference-artifact-checker", version: "unknown", language: "TypeScript" };
const ANONYMOUS = {
  name: "Unknown external VATE verifier",
  type: "external-verifier",
  version: "unknown",
  language: "unknown",
};
export const IDENTITY_FIELDS = ["name", "type", "version", "language", "source", "commit", "environment"] as const;
const REPEATED_FIELDS = [
  ...["case_id", "pass", "expected_outcome", "actual_outcome", "expected_should_execute", "actual_should_execute"],
  ...["expected_primary_reason_code", "actual_primary_reason_code"],
];
const LIMITATIONS = [
  "These results hold for a single run on the corpus with this digest.",
  "They are no certification, and say nothing of fitness for production.",
];

/** Judges an implementation's results or, without any, the corpus's own receipts. */
export function judge(corpus: Corpus, submission?: Submission): Judgement {
  const faults = [...corpus.faults, ...corpus.warnings, ...(submission?.faults ?? [])];
  // Under rules that we do not know, no case can be said to pass.
  const cases = corpus.isUnderstood ? corpus.cases : [];
  if (submission) return { corpus, submission, cases: cases.map((one) => compareCase(submission, one)), faults };
  const isStopped = corpus.line.isStrict && cases.some((one) => one.faults.length > 0);
  return { corpus, submission, cases: isStopped ? [] : cases.map(runCase), faults };
}

export function buildConformanceReport(judgement: Judgement, now: number, escalates: Escalation): ConformanceReport {
  const { corpus, submission } = judgement;
  const cases = judgement.cases.map((judged) => reportCase(judged, escalates));
  const skipped = [...(submission?.byCase.values() ?? [])].filter(({ fields }) => fields.status === "skipped").length;
  const fatalErrors = listFailures(judgement.faults, escalates);
  const implementation = submission?.file.object?.implementation;
  return {
    version: nameVersion("conformance-report", corpus.line),
    profile: PROFILE,
    checked_at: formatReportTime(now),
    summary: { ...countPasses(cases), skipped },
    corpus: { name: corpus.name, root: corpus.root, artifact_count: corpus.manifest.length, digest: corpus.digest },
    ...(submission && {
      sut_results: {
        path: submission.file.path,
        digest: digestResults(submission),
        digest_basis: DIGEST_BASIS,
        artifact_mode: submission.mode,
        artifact_mode_counts: countModes(judgement.cases.map(({ mode }) => mode)),
        implementation: isObject(implementation) ? implementation : {},
      },
    }),
    cases,
    ...(fatalErrors.length > 0 && { fatal_errors: fatalErrors }),
    ...(corpus.line.isStrict && { request_binding_coverage: countBindingCoverage(cases) }),
  };
}

export function reportCase(judged: ComparedCase, escalates: Escalation = () => false): ReportCase {
  const { corpusCase, actual, mode, binding } = judged;
  const { id, definition, expected, line } = corpusCase;
  const failures = listFailures(judged.faults, escalates);
  // The report's schema has no room for an empty string.
  const fill = (text: string): string => text || '""';
  const [expectedCodes, actualCodes] = [expected.reasonCodes.map(fill), actual.reasonCodes.map(fill)];
  return {
    case_id: id,
    category: definition.category ?? "missing",
    ...(mode && { artifact_mode: mode }),
    expected_outcome: fill(expected.outcome),
    actual_outcome: fill(actual.outcome),
    expected_should_execute: expected.shouldExecute,
    actual_should_execute: actual.shouldExecute,
    expected_primary_reason_code: findPrimaryCode(expectedCodes),
    actual_primary_reason_code: findPrimaryCode(actualCodes),
    expected_reason_codes: expectedCodes,
    actual_reason_codes: actualCodes,
    pass: failures.length === 0,
    failures,
    ...(line.isStrict && { request_binding_required: binding !== undefined }),
    ...(binding && {
      request_binding: { assessment: binding.assessment, failures: binding.fault ? [binding.fault.cause] : [] },
    }),
  };
}

/** Results that are no JSON object count as the empty one. */
export function digestResults({ file }: Submission): Digest {
  return file.object ? file.digest : digestOf({});
}

export function buildImplementationReport(
  report: ConformanceReport,
  corpus: Corpus,
  details: ImplementationDetails,
): ImplementationReport {
  const { sut_results: compared, summary } = report;
  const { conformanceReportUri: uri, publication, proofs } = details;
  return {
    version: nameVersion("implementation-report", corpus.line),
    profile: PROFILE,
    generated_at: report.checked_at,
    status: deriveStatus(report),
    implementation: compared ? readIdentity(compared.implementation) : readIdentity(details.implementation, OURSELVES),
    corpus: { ...report.corpus, case_count: summary.total, manifest: corpus.manifest },
    conformance_report: {
      uri,
      media_type: "application/vate-conformance-report+json",
      digest: digestOf(report),
      digest_basis: DIGEST_BASIS,
    },
    summary,
    case_results: report.cases.map(pickRepeatedFields) as ImplementationReport["case_results"],
    limitations: LIMITATIONS,
    ...(compared && { artifact_mode_counts: compared.artifact_mode_counts }),
    ...(publication && { publication }),
    ...(proofs && { proofs }),
  };
}

/** The status that a conformance report earns, whatever state it is in. */
export function deriveStatus(report: Unchecked<ConformanceReport>): "pass" | "partial" | "fail" {
  const { fatal_errors: fatal, summary } = report;
  if (!isBlank(fatal) || !isObject(summary) || !isBlank(summary.failed)) return "fail";
  return isBlank(summary.skipped) ? "pass" : "partial";
}

/** The part of a conformance report's case that the implementation report repeats. */
export function pickRepeatedFields(result: JsonObject): JsonObject {
  const fields = isOneOf(result.artifact_mode, ARTIFACT_MODES)
    ? [...REPEATED_FIELDS, "artifact_mode"]
    : REPEATED_FIELDS;
  return Object.fromEntries(fields.map((field) => [field, result[field] ?? null]));
}

/** What an implementation report repeats of an `implementation`. */
export function readIdentity(given: unknown, fallback: Identity = ANONYMOUS): Identity {
  const stated = Object.entries(isObject(given) ? given : {}).filter(
    ([key, value]) => isOneOf(key, IDENTITY_FIELDS) && isText(value),
  );
  return { ...fallback, ...Object.fromEntries(stated) };
}

/** To the second, in UTC. */
export function formatReportTime(epochMs: number): string {
  return new Date(epochMs).toISOString().replace(/\.\d+/, "");
}
