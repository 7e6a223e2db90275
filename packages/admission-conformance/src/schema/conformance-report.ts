import Type from "typebox";
import { AnyObject, Count, Digest, Profile, Text, Texts, Time } from "./common.js";
import { ArtifactMode, CanonicalBasis, caseResult, ModeCounts, modesRequiredBy, Summary } from "./report-parts.js";

export const ConformanceReportSchema = Type.Object(
  {
    version: Type.Literal("vate-conformance-report-2026-07"),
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
      }),
    ),
    fatal_errors: Type.Optional(Texts),
  },
  {
    title: "VATE conformance report",
    description: "What a run or a comparison found, case by case.",
    ...modesRequiredBy("sut_results", "cases"),
  },
);

export type ConformanceReport = Type.Static<typeof ConformanceReportSchema>;
