import { isObject, type JsonObject } from "@crossfoot/core";
import { digestOf } from "../../check/canonical/digest.js";
import { DIGEST_BASIS, PROFILE } from "../../check/profile.js";
import { dig, isBlank, isOneOf, isText } from "../../check/values.js";
import type { ConformanceReport, ImplementationReport } from "../../check/schema/index.js";
import type { Corpus } from "../corpus/corpus.js";
import { versionOf } from "../lines/line.js";
import { ARTIFACT_MODES } from "./vocabulary.js";

type Implementation = ImplementationReport["implementation"];

/** What an implementation report says beyond the conformance report, in the report's own field names. */
export interface ImplementationDetails {
  /** Where the conformance report is, or will be, published. */
  conformanceReportUri: string;
  /** Who ran the corpus. A comparison takes this from the SUT results instead. */
  implementation?: Partial<ImplementationReport["implementation"]> | undefined;
  publication?: ImplementationReport["publication"];
  proofs?: ImplementationReport["proofs"];
}

const OURSELVES = { name: "Crossfoot", type: "reference-artifact-checker", version: "unknown", language: "TypeScript" };
const ANONYMOUS = {
  name: "Unknown external VATE verifier",
  type: "external-verifier",
  version: "unknown",
  language: "unknown",
};
export const IDENTITY = ["name", "type", "version", "language", "source", "commit", "environment"];
const REPEATED = [
  "case_id",
  "expected_outcome",
  "actual_outcome",
  "expected_should_execute",
  "actual_should_execute",
  "expected_primary_reason_code",
  "actual_primary_reason_code",
  "pass",
];
const LIMITATIONS = [
  "These results hold for a single run on the corpus with this digest.",
  "They are no certification, and say nothing of fitness for production.",
];

export function implementationReportOf(
  report: ConformanceReport,
  corpus: Corpus,
  details: ImplementationDetails,
): ImplementationReport {
  const { sut_results: compared, summary } = report;
  const { conformanceReportUri: uri, publication, proofs } = details;
  return {
    version: versionOf("implementation-report", corpus.line),
    profile: PROFILE,
    generated_at: report.checked_at,
    status: statusOf(report),
    implementation: compared ? comparedIdentity(compared.implementation) : identity(details.implementation, OURSELVES),
    corpus: { ...report.corpus, case_count: summary.total, manifest: corpus.manifest },
    conformance_report: {
      uri,
      media_type: "application/vate-conformance-report+json",
      digest: digestOf(report),
      digest_basis: DIGEST_BASIS,
    },
    summary,
    case_results: report.cases.map(repeatedPart) as ImplementationReport["case_results"],
    limitations: LIMITATIONS,
    ...(compared && { artifact_mode_counts: compared.artifact_mode_counts }),
    ...(publication && { publication }),
    ...(proofs && { proofs }),
  };
}

/** The status that a conformance report earns, whatever state it is in. */
export function statusOf({ fatal_errors: fatal, summary }: JsonObject): "pass" | "partial" | "fail" {
  if (!isBlank(fatal) || !isObject(summary) || !isBlank(summary.failed)) return "fail";
  return isBlank(summary.skipped) ? "pass" : "partial";
}

/** The part of a conformance report's case that the implementation report repeats. */
export function repeatedPart(result: JsonObject): JsonObject {
  const fields = isOneOf(result.artifact_mode, ARTIFACT_MODES) ? [...REPEATED, "artifact_mode"] : REPEATED;
  return Object.fromEntries(fields.map((field) => [field, result[field] ?? null]));
}

/** What an implementation report repeats of the `implementation` in SUT results. */
export function comparedIdentity(given: unknown): Implementation {
  return identity(given, ANONYMOUS);
}

function identity(given: unknown, fallback: Implementation): Implementation {
  const stated = IDENTITY.map((field) => [field, dig(given, field)] as const).filter(([, value]) => isText(value));
  return { ...fallback, ...Object.fromEntries(stated) };
}
