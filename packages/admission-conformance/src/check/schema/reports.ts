import Type from "typebox";
import {
  AnyObject,
  CanonicalBasis,
  closed,
  ClosedDigest,
  Count,
  Dated,
  Digest,
  Profile,
  Sha256,
  Text,
  Texts,
  Time,
  when,
} from "./common.js";
import { BindingAssessmentSchema } from "./request-binding.js";

const ArtifactMode = Type.Enum(["corpus-fixture-validation", "generated-receipts"]);
const ModeCounts = Type.Object({ "corpus-fixture-validation": Count, "generated-receipts": Count }, closed);
const Summary = Type.Object({ total: Count, passed: Count, failed: Count, skipped: Count });

const implementation = {
  name: Text,
  type: Text,
  version: Text,
  language: Text,
  source: Type.Optional(Text),
  commit: Type.Optional(Text),
};

const CodeOrNull = Type.Union([Text, Type.Null()]);

const caseResult = {
  case_id: Text,
  artifact_mode: Type.Optional(ArtifactMode),
  expected_outcome: Text,
  actual_outcome: Text,
  expected_should_execute: Type.Boolean(),
  actual_should_execute: Type.Union([Type.Boolean(), Type.Null()]),
  expected_primary_reason_code: CodeOrNull,
  actual_primary_reason_code: CodeOrNull,
  pass: Type.Boolean(),
};

/** A report that has `key` is of a comparison, so each item of its `list` names its mode. */
function modesRequiredBy(key: string, list: string): object {
  return { if: { required: [key] }, then: { properties: { [list]: { items: { required: ["artifact_mode"] } } } } };
}

const local = { uri: Text, local_path: Type.Optional(Text), media_type: Text, digest: Digest };
const ReceiptReference = Type.Optional(Type.Object(local));
const receipts = { admission_receipt: ReceiptReference, post_execution_receipt: ReceiptReference };

const Binding = Type.Object(
  {
    role: Type.Enum(["admission_receipt", "admission_request", "transaction_id", "runtime", "evidence"]),
    source_artifact: Text,
    path: Type.Optional(Text),
    evidence_type: Type.Optional(Text),
    digest: Type.Optional(Digest),
    value: Type.Optional(Text),
  },
  {
    allOf: [
      when("role", ["admission_receipt", "admission_request"], ["digest"]),
      when("role", ["transaction_id", "runtime"], ["path", "value"]),
      when("role", ["evidence"], ["path", "evidence_type", "digest"]),
    ],
  },
);

const ContextReference = Type.Object({
  kind: Text,
  case_artifact: Text,
  uri: Text,
  media_type: Type.Optional(Text),
  digest: Digest,
  context_bindings: Type.Array(Binding, { minItems: 1 }),
});

const ProofReference = Type.Object({
  kind: Type.Enum(["jose_proof_package", "jose_detached_payload", "jose_trust_bundle"]),
  case_artifact: Text,
  uri: Text,
  media_type: Text,
  digest: Digest,
});

const InputReference = Type.Object(
  { case_artifact: Text, role: Text, uri: Text, media_type: Text, digest: ClosedDigest },
  closed,
);

const inputsStandAlone = {
  if: { required: ["input_artifacts"] },
  then: { properties: { input_artifacts: {} }, ...closed },
};

const Checks = Type.Array(Type.Object({ name: Text, pass: Type.Boolean(), details: Type.Optional(Text) }));

const Result = Type.Object({
  case_id: Text,
  artifact_mode: Type.Optional(ArtifactMode),
  status: Type.Enum(["completed", "skipped", "error"]),
  outcome: Text,
  should_execute: Type.Boolean(),
  reason_codes: Texts,
  checks: Type.Optional(Checks),
  artifacts: Type.Optional(
    Type.Object(
      {
        ...receipts,
        verification_context: Type.Optional(Type.Array(ContextReference)),
        proof_artifacts: Type.Optional(Type.Array(ProofReference)),
        input_artifacts: Type.Optional(Type.Array(InputReference, { minItems: 1 })),
      },
      inputsStandAlone,
    ),
  ),
  generated_artifacts: Type.Optional(Type.Object(receipts, closed)),
  request_binding_artifacts: Type.Optional(Type.Object({ ...local, media_type: Type.Literal("application/json") })),
  limitations: Type.Optional(Texts),
});

export const SutResultsSchema = Type.Object(
  {
    version: Dated("vate-sut-results"),
    profile: Profile,
    generated_at: Time,
    artifact_mode: Type.Optional(ArtifactMode),
    implementation: Type.Object(implementation),
    corpus: Type.Object({ profile: Profile, digest: Digest }),
    results: Type.Array(Result),
    limitations: Type.Optional(Texts),
  },
  { title: "VATE SUT results", description: "An implementation's answers to the cases of one corpus." },
);

export const HarnessReplySchema = Type.Object(
  {
    id: Text,
    status: Type.Optional(Type.Enum(["completed", "skipped", "error"])),
    outcome: Type.Optional(Text),
    should_execute: Type.Optional(Type.Boolean()),
    reason_codes: Type.Optional(Texts),
    effective: Type.Optional(AnyObject),
    checks: Type.Optional(Checks),
    limitations: Type.Optional(Texts),
    observes: Type.Optional(Type.Boolean()),
  },
  {
    title: "reply to crossfoot vate test",
    if: { properties: { status: { const: "completed" } } },
    then: { required: ["outcome", "should_execute", "reason_codes"] },
  },
);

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
          Type.Object({ assessment: Type.Union([BindingAssessmentSchema, Type.Null()]), failures: Texts }, closed),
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
const { path, digest, digest_basis } = compared.properties;
const withoutModes = { path, digest, digest_basis, implementation: AnyObject };

export const EarlyConformanceReportSchema = Type.Object(
  { ...rest, sut_results: Type.Object(withoutModes) },
  { title: "VATE conformance report", description: "A comparison by v0.3.0 to v0.3.2, which had no artifact modes." },
);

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

const File = Type.Object({ path: Text, digest: Digest, digest_basis: CanonicalBasis });

export const BundleReportSchema = Type.Object(
  {
    version: Dated("vate-report-bundle-verification"),
    profile: Profile,
    checked_at: Time,
    status: Type.Enum(["pass", "fail"]),
    summary: Type.Object({ total: Count, passed: Count, failed: Count }),
    artifacts: Type.Object({
      corpus: Type.Object({ root: Text, digest: Digest, artifact_count: Count }),
      sut_results: Type.Optional(File),
      conformance_report: File,
      implementation_report: File,
    }),
    checks: Type.Array(
      Type.Object({
        name: Text,
        pass: Type.Boolean(),
        expected: Type.Optional(Type.Unknown()),
        actual: Type.Optional(Type.Unknown()),
        details: Type.Optional(Text),
      }),
    ),
  },
  { title: "VATE bundle report", description: "Whether a corpus, its reports and their digests agree." },
);

export type {
  SutResults,
  HarnessReply,
  EarlyConformanceReport,
  ConformanceReport,
  ImplementationReport,
  BundleReport,
} from "../../generated/types.js";
