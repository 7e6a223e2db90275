import Type from "typebox";
import {
  ActionBinding,
  AnyObject,
  closed,
  ClosedDigest,
  Digest,
  disclosure,
  EvidenceType,
  Money,
  Outcome,
  Profile,
  ProfileHash,
  Proof,
  ProtocolHint,
  SomeTexts,
  taskIds,
  Text,
  Texts,
  Time,
  Version,
  when,
  withheldIsNotDisclosed,
} from "./common.js";

export const AdmissionRequestSchema = Type.Object(
  {
    version: Version,
    profile: Profile,
    request_id: Text,
    transaction_id: Text,
    issued_at: Time,
    expires_at: Time,
    action: Text,
    target: Type.Object({ resource: Text, audience: Text }),
    actor: Text,
    principal: Text,
    runtime: Text,
    audience: Text,
    input_hash: ProfileHash,
    constraints: Type.Optional(AnyObject),
    correlation: Type.Optional(AnyObject),
    evidence_refs: Type.Array(
      Type.Object({
        type: EvidenceType,
        uri: Text,
        media_type: Text,
        protocol_hint: Type.Optional(ProtocolHint),
        digest: Digest,
      }),
      { minItems: 1 },
    ),
  },
  { title: "VATE admission request", description: "An agent asks to act for a principal, and cites its evidence." },
);

export type AdmissionRequest = Type.Static<typeof AdmissionRequestSchema>;

const Evidence = Type.Object({
  type: EvidenceType,
  uri: Text,
  protocol_hint: Type.Optional(ProtocolHint),
  digest: Digest,
  verification: Type.Object({
    result: Type.Enum(["verified", "failed", "unknown", "stale", "unavailable"]),
    checked_at: Time,
    method: Text,
    status_result: Type.Optional(Text),
    failure_reason: Type.Optional(Text),
  }),
});

const Change = Type.Object(
  {
    op: Type.Enum(["add", "remove", "replace"]),
    path: Type.String({
      pattern: "^/(approval|constraints|runtime|target|tools)(/|$)",
      title: "a JSON Pointer under /approval, /constraints, /runtime, /target or /tools",
    }),
    from: Type.Optional(Type.Unknown()),
    to: Type.Optional(Type.Unknown()),
    reason_code: Text,
    ...disclosure,
    source_status_ref: Type.Optional(Text),
    source_evidence_ref: Type.Optional(Text),
  },
  withheldIsNotDisclosed,
);

const Attenuation = Type.Object({
  mode: Type.Enum(["narrow", "require_new_permit", "deny_if_not_accepted"]),
  original_request_hash: ProfileHash,
  effective_request_hash: ProfileHash,
  changes: Type.Array(Change, { minItems: 1 }),
  effective_constraints: Type.Object(
    {
      max_amount: Type.Optional(Money),
      tool_allowlist: Type.Optional(Texts),
      target_resource: Type.Optional(Text),
      approval: Type.Optional(Type.Object({ mode: Text, policy_ref: Type.Optional(Text) })),
      expires_at: Type.Optional(Time),
    },
    { minProperties: 1, allOf: [{ not: { required: ["max_amount_usd"] } }, { not: { required: ["resource"] } }] },
  ),
  require_new_permit: Type.Boolean(),
});

export const AdmissionReceiptSchema = Type.Object(
  {
    version: Version,
    profile: Profile,
    receipt_type: Type.Literal("admission"),
    receipt_id: Text,
    issued_at: Time,
    expires_at: Time,
    verifier: Type.Object({ id: Text, key_id: Type.Optional(Text) }),
    request: Type.Object({
      request_id: Text,
      transaction_id: Text,
      ...taskIds,
      action: Text,
      input_hash: ProfileHash,
      action_binding: Type.Optional(ActionBinding),
      constraints: Type.Optional(AnyObject),
    }),
    subject: Type.Object({ principal: Text, actor: Text, runtime: Text }),
    evidence: Type.Array(Evidence),
    policy: Type.Object({
      policy_id: Text,
      policy_version: Text,
      policy_ref: Text,
      policy_snapshot: Type.Optional(Type.Object({ uri: Text, media_type: Text, digest: Digest })),
    }),
    decision: Type.Object(
      { outcome: Outcome, reason_codes: Texts, ...disclosure, human_readable_summary: Type.Optional(Text) },
      withheldIsNotDisclosed,
    ),
    attenuation: Type.Optional(Attenuation),
    request_binding: Type.Optional(AnyObject),
    proof: Type.Optional(Proof),
  },
  {
    title: "VATE admission receipt",
    description: "What a verifier decided about one request, on what evidence and under which policy.",
    if: {
      properties: {
        decision: { type: "object", properties: { outcome: { const: "attenuate" } }, required: ["outcome"] },
      },
      required: ["decision"],
    },
    then: { required: ["attenuation"] },
  },
);

export type AdmissionReceipt = Type.Static<typeof AdmissionReceiptSchema>;

export const PostExecutionReceiptSchema = Type.Object(
  {
    version: Version,
    profile: Profile,
    receipt_type: Type.Literal("post_execution"),
    receipt_id: Text,
    issued_at: Time,
    issuer: Type.Object({
      id: Text,
      role: Type.Enum(["runtime", "agent", "verifier", "broker"]),
      key_id: Type.Optional(Text),
    }),
    admission: Type.Object({
      receipt_id: Text,
      uri: Text,
      digest: Digest,
      decision: Type.Enum(["allow", "attenuate"]),
    }),
    execution: Type.Object({
      transaction_id: Text,
      ...taskIds,
      started_at: Time,
      finished_at: Time,
      effective_request_hash: ProfileHash,
      action_binding: Type.Optional(ActionBinding),
      runtime: Text,
    }),
    result: Type.Object({
      outcome: Type.Enum(["success", "partial_success", "failed", "cancelled"]),
      output_hash: ProfileHash,
      side_effects: Type.Array(AnyObject),
      policy_violations: Type.Array(
        Type.String({ pattern: "^[a-z][a-z0-9_]*$", title: "a lower-case token, as in runtime_mismatch" }),
      ),
      error: Type.Optional(AnyObject),
    }),
    proof: Type.Optional(Proof),
  },
  { title: "VATE post-execution receipt", description: "What was done under an admission." },
);

export type PostExecutionReceipt = Type.Static<typeof PostExecutionReceiptSchema>;

const Extensions = Type.Unsafe<Record<string, unknown>>({
  type: "object",
  propertyNames: { anyOf: [{ format: "uri" }, { pattern: "^x_[A-Za-z0-9_.-]+$" }] },
});

const reference = {
  type: Text,
  uri: Type.String({ format: "uri" }),
  media_type: Text,
  digest: ClosedDigest,
};
const ArtifactReference = Type.Optional(Type.Object(reference, closed));
const additions = { extensions: Type.Optional(Extensions), annotations: Type.Optional(AnyObject) };

const EvidenceReference = Type.Object(
  {
    ...reference,
    signature_profile: Type.Optional(
      Type.Object({ format: Text, canonicalization: Text, required_headers: SomeTexts }, closed),
    ),
    ...additions,
  },
  closed,
);

export const A2aMetadataSchema = Type.Object(
  {
    profile: Profile,
    phase: Type.Enum(["admission_requested", "admission_issued", "post_execution_receipt_issued"]),
    transaction_id: Text,
    assurance_level: Type.Literal("AL2"),
    decision: Type.Optional(Outcome),
    admission_request: ArtifactReference,
    admission_receipt: ArtifactReference,
    post_execution_receipt: ArtifactReference,
    policy_snapshot: ArtifactReference,
    evidence_refs: Type.Optional(Type.Array(EvidenceReference)),
    issuer: Text,
    issued_at: Time,
    expires_at: Type.Optional(Time),
    ...additions,
  },
  {
    ...closed,
    title: "VATE A2A metadata",
    description: "References, by digest, to the VATE records of an A2A task.",
    allOf: [
      when("phase", ["admission_requested"], ["admission_request"]),
      when("phase", ["admission_issued"], ["admission_receipt"]),
      when("phase", ["post_execution_receipt_issued"], ["admission_receipt", "post_execution_receipt"]),
    ],
  },
);

export type A2aMetadata = Type.Static<typeof A2aMetadataSchema>;

const Anchor = Type.Object({
  issuer_id: Text,
  kid: Text,
  alg: Text,
  allowed_algs: Type.Optional(SomeTexts),
  status: Type.Optional(Type.Enum(["active", "disabled", "suspended", "revoked"])),
  not_before: Type.Optional(Time),
  not_after: Type.Optional(Time),
  // Not VATE's own, but common names for the end of a key. Crossfoot's verifier enforces them.
  expires_at: Type.Optional(Time),
  revoked_at: Type.Optional(Time),
  public_key_ref: Text,
  usages: Type.Optional(SomeTexts),
  constraints: Type.Optional(AnyObject),
  allowed_evidence_types: SomeTexts,
});

export const TrustBundleSchema = Type.Object(
  {
    version: Type.Enum(["vate-trust-bundle-2026-07", "vate-trust-bundle-2026-09"]),
    trust_bundle_id: Text,
    issuers: Type.Array(Anchor, { minItems: 1 }),
  },
  { title: "VATE trust bundle", description: "The keys that a verifier trusts, and for which types of evidence." },
);

export type TrustBundle = Type.Static<typeof TrustBundleSchema>;
export type TrustAnchor = TrustBundle["issuers"][number];

// The parts of a generated receipt that a conformance test does not compare whole with the corpus's receipt.

export const GeneratedAdmissionSchema = Type.Pick(AdmissionReceiptSchema, [
  "receipt_id",
  "verifier",
  "decision",
  "proof",
]);
export const GeneratedExecutionSchema = Type.Pick(PostExecutionReceiptSchema, [
  "receipt_id",
  "issuer",
  "admission",
  "proof",
]);

export type GeneratedAdmission = Type.Static<typeof GeneratedAdmissionSchema>;
export type GeneratedExecution = Type.Static<typeof GeneratedExecutionSchema>;
