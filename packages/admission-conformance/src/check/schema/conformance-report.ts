import Type from "typebox";
import { AnyObject, closed, Count, Dated, Digest, Profile, Text, Texts, Time, when } from "./common.js";
import { ArtifactMode, CanonicalBasis, caseResult, ModeCounts, modesRequiredBy, Summary } from "./report-parts.js";
import { Assessment } from "./request-binding.js";

export const ConformanceReportSchema = Type.Object(
  {
    version: Dated("vate-conformance-report"),
    profile: Profile,
    checked_at: Time,
    summary: Summary,
    corpus: Type.Object({ name: Text, root: Text, artifact_count: Count, digest: Digest }),
    sut_results: Type.Optional(
      Type.Object({
        path: Text,
        digest: Digest,
        digest_basis: CanonicalBasis,
        artifact_mode: ArtifactMode,
        artifact_mode_counts: ModeCounts,
        implementation: AnyObject,
      }),
    ),
    cases: Type.Array(
      Type.Object({
        ...caseResult,
        category: Text,
        expected_reason_codes: Texts,
        actual_reason_codes: Texts,
        failures: Type.Optional(Texts),
        request_binding_required: Type.Optional(Type.Boolean()),
        request_binding: Type.Optional(
          Type.Object({ assessment: Type.Union([Assessment, Type.Null()]), failures: Texts }, closed),
        ),
      }),
    ),
    request_binding_coverage: Type.Optional(
      Type.Object(
        {
          required_cases: Count,
          satisfied_cases: Count,
          not_required_cases: Count,
          all_cases_satisfied: Type.Boolean(),
        },
        closed,
      ),
    ),
    fatal_errors: Type.Optional(Texts),
  },
  {
    title: "VATE conformance report",
    description: "What a run or a comparison found, case by case.",
    allOf: [
      modesRequiredBy("sut_results", "cases"),
      {
        ...when("version", ["vate-conformance-report-2026-09"], []),
        then: { properties: { cases: { items: { required: ["failures"] } } } },
      },
    ],
  },
);

const { sut_results: compared, ...rest } = ConformanceReportSchema.properties;
const { path, digest, digest_basis, implementation } = compared.properties;

export const EarlyConformanceReportSchema = Type.Object(
  { ...rest, sut_results: Type.Object({ path, digest, digest_basis, implementation }) },
  { title: "VATE conformance report", description: "A comparison by v0.3.0 to v0.3.2, which had no artifact modes." },
);

export type EarlyConformanceReport = Type.Static<typeof EarlyConformanceReportSchema>;
export type ConformanceReport = Type.Static<typeof ConformanceReportSchema>;
