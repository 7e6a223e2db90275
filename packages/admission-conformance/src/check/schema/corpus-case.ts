import Type from "typebox";
import {
  AnyObject,
  closed,
  ClosedDigest,
  Count,
  OptionalText,
  Outcome,
  Profile,
  SomeTexts,
  Text,
  Texts,
  Time,
  when,
} from "./common.js";

const Flag = Type.Optional(Type.Boolean());
const checkedAt = { checked_at: Type.Optional(Time), expected_failure_reason: OptionalText };

function block<Fields extends Type.TProperties>(
  fields: Fields,
  options: Type.TObjectOptions = {},
): Type.TOptional<Type.TArray<Type.TObject<Fields>>> {
  return Type.Optional(Type.Array(Type.Object(fields, options)));
}

const records = {
  admission_receipt: OptionalText,
  a2a_metadata: OptionalText,
  admission_request: OptionalText,
  post_execution_receipt: OptionalText,
};

const checks = {
  integrity_checks: block({ artifact: Text, expected_digest: ClosedDigest, expect_match: Flag }),
  trust_checks: block({
    ...{ trust_bundle: Text, issuer_id: Text, kid: Text, evidence_type: Text, alg: OptionalText },
    ...{ expect_trusted: Type.Boolean(), ...checkedAt },
  }),
  jose_checks: block({
    ...{ proof_package: Text, detached_payload: Text, trust_bundle: Text },
    ...{ expect_valid: Type.Boolean(), expected_typ: OptionalText, ...checkedAt },
  }),
  policy_snapshot_checks: block({
    artifact: Text,
    expect_match: Flag,
    reference_paths: block({ artifact: Type.Enum(["admission_receipt", "a2a_metadata"]), path: Text }),
    compare_fields: Type.Optional(Texts),
  }),
  artifact_reference_checks: block({
    artifact: Text,
    expect_match: Flag,
    reference_paths: Type.Array(Type.Object({ artifact: Type.Enum(Object.keys(records)), path: Text })),
  }),
  linkage_checks: block({
    ...{
      kind: Text,
      reason_code: Text,
      artifact: OptionalText,
      admission_path: OptionalText,
      post_execution_path: OptionalText,
    },
    ...{ value: OptionalText, expect_match: Flag, expect_valid: Flag, expect_present: Flag },
  }),
  attenuation_checks: block({
    artifact: Text,
    source_path: OptionalText,
    expect_valid: Type.Boolean(),
    expected_failure_reason: OptionalText,
  }),
  al2_context_checks: block(
    {
      kind: Type.Enum(["freshness", "binding", "replay", "status"]),
      artifact: Text,
      max_age_seconds: Type.Optional(Count),
      expect_status: Type.Optional(Type.Enum(["active", "revoked", "unavailable"])),
      ...{ expect_fresh: Flag, expect_match: Flag, expect_replayed: Flag, expect_required: Flag },
      expected_failure_reason: OptionalText,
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

function expects(categories: string[], key: string): object {
  return { ...when("category", categories, []), then: { properties: { expected: { required: [key] } } } };
}

export const CaseFileSchema = Type.Object(
  {
    version: Type.Literal("vate-conformance-0.3"),
    profile: Profile,
    case_id: Text,
    title: Text,
    category: Type.Enum(["positive", "negative", "linkage"]),
    purpose: Text,
    validation_focus: Type.Optional(Texts),
    artifacts: Type.Unsafe<Record<string, unknown>>(
      Type.Object({
        ...records,
        policy_snapshot: OptionalText,
        base_artifact: OptionalText,
        mutation: Type.Optional(AnyObject),
      }),
    ),
    sut_inputs: Type.Optional(
      Type.Array(Type.Object({ artifact: Text, role: Text, media_type: Text }, closed), { minItems: 1 }),
    ),
    request_binding: Type.Optional(Type.Object({ required_contract: Text }, closed)),
    pairing: Type.Optional(
      Type.Object(
        {
          ...{ pair_id: Text, role: Type.Enum(["positive", "negative"]), paired_case_id: Text, mutation_axis: Text },
          ...{ stable_fields: SomeTexts, mutated_fields: SomeTexts },
        },
        closed,
      ),
    ),
    expected: Type.Object({
      admission_decision: Type.Optional(Outcome),
      post_execution_outcome: Type.Optional(Type.Enum(["success", "partial_success", "failed", "cancelled"])),
      should_execute: Type.Boolean(),
      reason_codes: Texts,
      checks: Type.Array(Type.Object({ name: Text, expected: Type.Enum(["pass", "fail", "present", "absent"]) })),
    }),
    ...checks,
  },
  {
    title: "VATE conformance case",
    description: "One case of a corpus on the 2026-09 line. Its keys are all that the runner understands.",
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

export type CaseFile = Type.Static<typeof CaseFileSchema>;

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

export type StatusContext = Type.Static<typeof StatusContextSchema>;
