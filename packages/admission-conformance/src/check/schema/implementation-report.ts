import Type from "typebox";
import { Count, Dated, Digest, Profile, Sha256, Text, Texts, Time } from "./common.js";
import { caseResult, implementation, ModeCounts, modesRequiredBy, Summary } from "./report-parts.js";

const Publication = Type.Object({
  uri: Type.Optional(Text),
  controlled_origin: Type.Optional(Text),
  published_at: Type.Optional(Time),
  immutability: Type.Optional(
    Type.Enum(["content_addressed", "release_asset", "git_commit", "versioned_url", "mutable_url"]),
  ),
});

const Proof = Type.Object({
  format: Type.Enum(["detached_jws", "signed_git_tag", "sigstore_bundle", "other"]),
  uri: Text,
  key_ref: Type.Optional(Text),
  covered_artifact: Type.Optional(
    Type.Enum(["implementation_report", "conformance_report", "sut_results", "release_bundle"]),
  ),
  payload_digest: Type.Optional(Digest),
});

export const ImplementationReportSchema = Type.Object(
  {
    version: Dated("vate-implementation-report"),
    profile: Profile,
    generated_at: Time,
    status: Type.Enum(["pass", "fail", "partial", "not_applicable"]),
    implementation: Type.Object({ ...implementation, environment: Type.Optional(Text) }),
    corpus: Type.Object({
      name: Text,
      root: Text,
      case_count: Count,
      artifact_count: Count,
      digest: Digest,
      manifest: Type.Array(Type.Object({ path: Text, sha256: Sha256 })),
    }),
    conformance_report: Type.Object({
      uri: Text,
      media_type: Type.Literal("application/vate-conformance-report+json"),
      digest: Digest,
      digest_basis: Type.Enum(["json-sorted-no-whitespace", "exact-bytes"]),
    }),
    publication: Type.Optional(Publication),
    proofs: Type.Optional(Type.Array(Proof)),
    summary: Summary,
    artifact_mode_counts: Type.Optional(ModeCounts),
    case_results: Type.Array(Type.Object(caseResult)),
    limitations: Type.Optional(Texts),
  },
  {
    title: "VATE implementation report",
    description: "What an implementer publishes of a conformance report.",
    ...modesRequiredBy("artifact_mode_counts", "case_results"),
  },
);

export type ImplementationReport = Type.Static<typeof ImplementationReportSchema>;
