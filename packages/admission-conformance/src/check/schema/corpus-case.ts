import Type from "typebox";
import {
  AnyObject,
  closed,
  ClosedDigest,
  Count,
  OptionalText,
  Outcome,
  Profile,
  Text,
  Texts,
  Time,
  when,
} from "./common.js";

const Flag = Type.Optional(Type.Boolean());
const Anything = Type.Optional(Type.Unknown());
const AnyString = Type.Optional(Type.String());
const expectedReason = { expected_failure_reason: Type.Optional(Type.Union([Type.String(), Type.Null()])) };

function block<Fields extends Type.TProperties>(
  fields: Fields,
  options: Type.TObjectOptions = {},
): Type.TOptional<Type.TArray<Type.TObject<Fields>>> {
  return Type.Optional(Type.Array(Type.Object(fields, options)));
}

const RecordName = Type.Enum(["admission_request", "admission_receipt", "post_execution_receipt", "a2a_metadata"]);
const LinkageKind = Type.Enum([
  ...(["transaction_id", "runtime", "effective_request_hash", "path_match", "admission_digest"] as const),
  ...(["admission_receipt_id", "admission_decision", "admission_executable", "admission_time_window"] as const),
  ...(["effective_constraints", "policy_violation"] as const),
]);

const checks = {
  integrity_checks: block({
    artifact: Text,
    expected_digest: Type.Object({ alg: Anything, value: Type.String() }),
    expect_match: Flag,
  }),
  // What a trust check asks may be malformed on purpose.
  trust_checks: block({
    ...{ trust_bundle: Text, issuer_id: Type.Unknown(), kid: Anything, evidence_type: Anything, alg: Anything },
    ...{ expect_trusted: Flag, checked_at: Anything, ...expectedReason },
  }),
  jose_checks: block({
    ...{ proof_package: Text, detached_payload: Text, trust_bundle: Text },
    ...{ expect_valid: Flag, expected_typ: AnyString, checked_at: Anything, ...expectedReason },
  }),
  policy_snapshot_checks: block({
    artifact: Text,
    expect_match: Flag,
    reference_paths: block({ artifact: Type.Enum(["admission_receipt", "a2a_metadata"]), path: Text }),
    compare_fields: Type.Optional(Type.Array(Type.String())),
  }),
  artifact_reference_checks: block({
    artifact: Text,
    expect_match: Flag,
    reference_paths: block({ artifact: RecordName, path: Text }),
  }),
  linkage_checks: block(
    {
      ...{ kind: LinkageKind, reason_code: Text, artifact: OptionalText, value: OptionalText },
      ...{ admission_path: OptionalText, post_execution_path: OptionalText },
      ...{ expect_match: Flag, expect_valid: Flag, expect_present: Flag },
    },
    {
      allOf: [
        when(
          "kind",
          ["transaction_id", "runtime", "effective_request_hash", "path_match"],
          ["expect_match", "admission_path", "post_execution_path"],
        ),
        when("kind", ["admission_digest"], ["expect_match", "post_execution_path"]),
        when("kind", ["admission_receipt_id", "admission_decision"], ["expect_match"]),
        when("kind", ["admission_executable", "admission_time_window", "effective_constraints"], ["expect_valid"]),
        when("kind", ["policy_violation"], ["expect_present", "value"]),
      ],
    },
  ),
  attenuation_checks: block({ artifact: Text, source_path: AnyString, expect_valid: Flag, ...expectedReason }),
  al2_context_checks: block(
    {
      kind: Type.Enum(["freshness", "binding", "replay", "status"]),
      artifact: Text,
      max_age_seconds: Type.Optional(Count),
      expect_status: Type.Optional(Type.Enum(["active", "revoked", "unavailable"])),
      ...{ expect_fresh: Flag, expect_match: Flag, expect_replayed: Flag, expect_required: Flag, ...expectedReason },
    },
    {
      allOf: [
        when("kind", ["freshness"], ["expect_fresh"]),
        when("kind", ["binding"], ["expect_match"]),
        when("kind", ["replay"], ["expect_replayed"]),
        when("kind", ["status"], ["expect_status", "expect_required"]),
      ],
    },
  ),
};

export const CaseFileSchema = Type.Object(
  {
    version: Type.Optional(Type.Literal("vate-conformance-0.3")),
    profile: Type.Optional(Profile),
    case_id: Text,
    category: Type.Enum(["positive", "negative", "linkage"]),
    ...{ title: Anything, purpose: Anything, validation_focus: Anything },
    artifacts: Type.Optional(AnyObject),
    sut_inputs: Type.Optional(
      Type.Array(Type.Object({ artifact: Text, role: Text, media_type: Text }, closed), { minItems: 1 }),
    ),
    request_binding: Type.Optional(Type.Object({ required_contract: Text }, closed)),
    // A broken pair is a fault of the corpus, and fails neither of its cases.
    pairing: Anything,
    expected: Type.Object({
      admission_decision: AnyString,
      post_execution_outcome: AnyString,
      should_execute: Flag,
      reason_codes: Type.Array(Type.String()),
      checks: block({ name: Type.String(), expected: Type.Enum(["pass", "fail", "present", "absent"]) }),
    }),
    ...checks,
  },
  {
    title: "VATE conformance case",
    description: "What the runner needs of a case on any line. Its keys are all that the runner understands.",
  },
);

const FieldNames = Type.Array(Text, { minItems: 1, uniqueItems: true });

export const PairingSchema = Type.Object(
  {
    ...{ pair_id: Text, role: Type.Enum(["positive", "negative"]), paired_case_id: Text, mutation_axis: Text },
    ...{ stable_fields: FieldNames, mutated_fields: FieldNames },
  },
  { title: "pairing of two VATE cases" },
);

function expects(categories: string[], key: string): object {
  return { ...when("category", categories, []), then: { properties: { expected: { required: [key] } } } };
}

const strictReason = { expected_failure_reason: OptionalText };
const strictTime = { checked_at: Type.Optional(Time), ...strictReason };

export const StrictCaseFileSchema = Type.Object(
  {
    ...{ version: Text, profile: Text, title: Text, purpose: Text, validation_focus: Type.Optional(Texts) },
    artifacts: Type.Object({
      ...{ admission_request: OptionalText, admission_receipt: OptionalText, post_execution_receipt: OptionalText },
      ...{ a2a_metadata: OptionalText, policy_snapshot: OptionalText, base_artifact: OptionalText },
      mutation: Type.Optional(Type.Object({})),
    }),
    pairing: Type.Optional(PairingSchema),
    expected: Type.Object({
      admission_decision: Type.Optional(Outcome),
      post_execution_outcome: Type.Optional(Type.Enum(["success", "partial_success", "failed", "cancelled"])),
      ...{ should_execute: Type.Boolean(), reason_codes: Texts, checks: Type.Array(Type.Object({ name: Text })) },
    }),
    integrity_checks: block({ expected_digest: ClosedDigest }),
    trust_checks: block({
      ...{ issuer_id: Text, kid: Text, evidence_type: Text, alg: OptionalText },
      ...{ expect_trusted: Type.Boolean(), ...strictTime },
    }),
    jose_checks: block({ expect_valid: Type.Boolean(), expected_typ: OptionalText, ...strictTime }),
    artifact_reference_checks: block({ reference_paths: Type.Unknown() }),
    attenuation_checks: block({ source_path: OptionalText, expect_valid: Type.Boolean(), ...strictReason }),
    al2_context_checks: block(strictReason),
  },
  {
    title: "VATE conformance case",
    description: "What the 2026-09 line asks of a case beyond that.",
    allOf: [
      expects(["positive", "negative"], "admission_decision"),
      expects(["linkage"], "post_execution_outcome"),
      {
        if: { required: ["request_binding"] },
        then: {
          properties: {
            artifacts: { required: ["admission_request", "admission_receipt", "request_binding_manifest"] },
          },
        },
      },
    ],
  },
);

export const CaseReceiptSchema = Type.Object(
  { request: AnyObject, evidence: Type.Array(Type.Object({ verification: AnyObject })) },
  { title: "VATE admission receipt", description: "The parts that the 2026-09 line reads of every case's receipt." },
);

export const RegistrySchema = Type.Object(
  {
    version: Text,
    profile: Profile,
    protocol_hints: Type.Array(Type.Object({ id: Text })),
    evidence_types: Type.Array(Type.Object({ id: Text, allowed_protocol_hints: Texts })),
  },
  { title: "VATE evidence vocabulary" },
);

export const StatusContextSchema = Type.Object(
  {
    version: Type.Literal("vate-status-context-2026-09"),
    source: Type.Literal("status_bundle"),
    required: Type.Boolean(),
    availability: Type.Enum(["available", "unavailable"]),
    status: Type.Optional(Type.Enum(["active", "revoked"])),
    source_issued_at: Type.Optional(Time),
    checked_at: Time,
    max_age_seconds: Type.Optional(Count),
  },
  {
    ...closed,
    title: "VATE status context",
    description: "What a verifier found when it looked up a status: whether the source answered, and with what.",
    allOf: [
      when("availability", ["available"], ["status", "source_issued_at", "max_age_seconds"]),
      { ...when("availability", ["unavailable"], []), then: { not: { required: ["status"] } } },
    ],
  },
);

export type { CaseFile, CaseReceipt, Pairing, StrictCaseFile, Registry, StatusContext } from "../../generated/types.js";
