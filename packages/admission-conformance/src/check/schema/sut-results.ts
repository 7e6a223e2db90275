import Type from "typebox";
import { closed, Dated, Digest, Profile, Text, Texts, Time, when } from "./common.js";
import { ArtifactMode, implementation } from "./report-parts.js";
import { ClosedDigest } from "./request-binding.js";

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

export const Checks = Type.Array(Type.Object({ name: Text, pass: Type.Boolean(), details: Type.Optional(Text) }));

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

export type SutResults = Type.Static<typeof SutResultsSchema>;
