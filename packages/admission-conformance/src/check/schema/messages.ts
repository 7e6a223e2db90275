import Type from "typebox";
import type { TrustBundle } from "../../generated/types.js";
import {
  about,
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
    request_id: about(Text, "Names this request. A verifier admits it once."),
    transaction_id: about(Text, "Ties together the request and its receipts."),
    issued_at: about(Time, "When the request was made."),
    expires_at: about(Time, "When it can no longer be admitted."),
    action: about(Text, "What the agent wants to do, such as commerce.purchase."),
    target: about(
      Type.Object({ resource: Text, audience: Text }),
      "The resource to act on, and the service that holds it.",
    ),
    actor: about(Text, "The agent that acts."),
    principal: about(Text, "On whose behalf it acts."),
    runtime: about(Text, "Where the agent runs."),
    audience: about(Text, "The service that the request is meant for."),
    input_hash: about(ProfileHash, "The hash of the action's exact input."),
    constraints: Type.Optional(about(AnyObject, "The limits that the agent asks to act within, such as max_amount.")),
    correlation: Type.Optional(about(AnyObject, "Ids by which other systems know this request.")),
    evidence_refs: about(
      Type.Array(
        Type.Object({
          type: EvidenceType,
          uri: Text,
          media_type: Text,
          protocol_hint: Type.Optional(ProtocolHint),
          digest: Digest,
        }),
        { minItems: 1 },
      ),
      "The evidence of authority, each piece by its address and digest.",
    ),
  },
  { title: "VATE admission request", description: "An agent asks to act for a principal, and cites its evidence." },
);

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
    receipt_type: about(Type.Literal("admission"), "Which of the two receipts this is."),
    receipt_id: about(Text, "Names this receipt."),
    issued_at: about(Time, "When the verifier decided."),
    expires_at: about(Time, "When the admission runs out."),
    verifier: about(
      Type.Object({ id: Text, key_id: Type.Optional(Text) }),
      "Who decided, and with which key it signs.",
    ),
    request: about(
      Type.Object({
        request_id: Text,
        transaction_id: Text,
        ...taskIds,
        action: Text,
        input_hash: ProfileHash,
        action_binding: Type.Optional(ActionBinding),
        constraints: Type.Optional(AnyObject),
      }),
      "The request that was decided.",
    ),
    subject: about(
      Type.Object({ principal: Text, actor: Text, runtime: Text }),
      "Who asked, for whom, and from where.",
    ),
    evidence: about(Type.Array(Evidence), "Each piece of evidence, and how its verification went."),
    policy: about(
      Type.Object({
        policy_id: Text,
        policy_version: Text,
        policy_ref: Text,
        policy_snapshot: Type.Optional(Type.Object({ uri: Text, media_type: Text, digest: Digest })),
      }),
      "The policy that was applied.",
    ),
    decision: about(
      Type.Object(
        { outcome: Outcome, reason_codes: Texts, ...disclosure, human_readable_summary: Type.Optional(Text) },
        withheldIsNotDisclosed,
      ),
      "The outcome, and the reasons for it.",
    ),
    attenuation: Type.Optional(
      about(Attenuation, "How the request was narrowed. Required if the outcome is attenuate."),
    ),
    request_binding: Type.Optional(about(AnyObject, "Ties the receipt to the exact bytes of the request.")),
    proof: Type.Optional(about(Proof, "Says how the receipt is signed. The signature itself is kept apart.")),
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

export const PostExecutionReceiptSchema = Type.Object(
  {
    version: Version,
    profile: Profile,
    receipt_type: about(Type.Literal("post_execution"), "Which of the two receipts this is."),
    receipt_id: about(Text, "Names this receipt."),
    issued_at: about(Time, "When the receipt was written."),
    issuer: about(
      Type.Object({
        id: Text,
        role: Type.Enum(["runtime", "agent", "verifier", "broker"]),
        key_id: Type.Optional(Text),
      }),
      "Who reports the execution.",
    ),
    admission: about(
      Type.Object({
        receipt_id: Text,
        uri: Text,
        digest: Digest,
        decision: Type.Enum(["allow", "attenuate"]),
      }),
      "The admission receipt that allowed it.",
    ),
    execution: about(
      Type.Object({
        transaction_id: Text,
        ...taskIds,
        started_at: Time,
        finished_at: Time,
        effective_request_hash: ProfileHash,
        action_binding: Type.Optional(ActionBinding),
        runtime: Text,
      }),
      "What ran, when and where.",
    ),
    result: about(
      Type.Object({
        outcome: Type.Enum(["success", "partial_success", "failed", "cancelled"]),
        output_hash: ProfileHash,
        side_effects: Type.Array(AnyObject),
        policy_violations: Type.Array(
          Type.String({ pattern: "^[a-z][a-z0-9_]*$", title: "a lower-case token, as in runtime_mismatch" }),
        ),
        error: Type.Optional(AnyObject),
      }),
      "How it ended, and what it changed.",
    ),
    proof: Type.Optional(about(Proof, "Says how the receipt is signed. The signature itself is kept apart.")),
  },
  { title: "VATE post-execution receipt", description: "What was done under an admission." },
);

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

export type {
  AdmissionRequest,
  AdmissionReceipt,
  PostExecutionReceipt,
  A2aMetadata,
  TrustBundle,
  GeneratedAdmission,
  GeneratedExecution,
} from "../../generated/types.js";
