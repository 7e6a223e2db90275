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
  optional,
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

/** An object within a record, with the words that an editor shows for it. */
function section<Fields extends Type.TProperties>(description: string, fields: Fields): Type.TObject<Fields> {
  return Type.Object(fields, { description });
}

export const AdmissionRequestSchema = Type.Object(
  {
    version: Version,
    profile: Profile,
    request_id: about(Text, "Names this request. A verifier admits it once."),
    transaction_id: about(Text, "Ties together the request and its receipts."),
    issued_at: about(Time, "When the request was made."),
    expires_at: about(Time, "When it can no longer be admitted."),
    action: about(Text, "What the agent wants to do, such as commerce.purchase."),
    target: section("The resource to act on, and the service that holds it.", {
      resource: about(Text, "What the action is done to."),
      audience: about(Text, "The service that holds the resource."),
    }),
    actor: about(Text, "The agent that acts."),
    principal: about(Text, "On whose behalf it acts."),
    runtime: about(Text, "Where the agent runs."),
    audience: about(Text, "The service that the request is meant for."),
    input_hash: about(ProfileHash, "The hash of the action's exact input."),
    constraints: optional(AnyObject, "The limits that the agent asks to act within, such as max_amount."),
    correlation: optional(AnyObject, "Ids by which other systems know this request."),
    evidence_refs: Type.Array(
      Type.Object({
        type: EvidenceType,
        uri: about(Text, "Where the evidence is."),
        media_type: about(Text, "Its format, such as application/json."),
        protocol_hint: Type.Optional(ProtocolHint),
        digest: Digest,
      }),
      { minItems: 1, description: "The evidence of authority, each piece by its address and digest." },
    ),
  },
  { title: "VATE admission request", description: "An agent asks to act for a principal, and cites its evidence." },
);

const Evidence = Type.Object({
  type: EvidenceType,
  uri: about(Text, "Where the evidence is."),
  protocol_hint: Type.Optional(ProtocolHint),
  digest: Digest,
  verification: Type.Object({
    result: Type.Enum(["verified", "failed", "unknown", "stale", "unavailable"]),
    checked_at: about(Time, "When it was checked."),
    method: about(Text, "How it was checked, such as detached-jws."),
    status_result: optional(Text, "What its issuer's status list said, such as active."),
    failure_reason: optional(Text, "Why it was not verified."),
  }),
});

const Change = Type.Object(
  {
    op: Type.Enum(["add", "remove", "replace"]),
    path: Type.String({
      pattern: "^/(approval|constraints|runtime|target|tools)(/|$)",
      title: "a JSON Pointer under /approval, /constraints, /runtime, /target or /tools",
      description: "The part of the request that is changed.",
    }),
    from: Type.Optional(Type.Unknown()),
    to: Type.Optional(Type.Unknown()),
    reason_code: about(Text, "Why this change was made."),
    ...disclosure,
    source_status_ref: optional(Text, "The status entry that called for it."),
    source_evidence_ref: optional(Text, "The evidence that called for it."),
  },
  withheldIsNotDisclosed,
);

const Attenuation = Type.Object({
  mode: Type.Enum(["narrow", "require_new_permit", "deny_if_not_accepted"]),
  original_request_hash: about(ProfileHash, "The hash of the request as it was made."),
  effective_request_hash: about(ProfileHash, "The hash of the request after the changes."),
  changes: Type.Array(Change, { minItems: 1 }),
  effective_constraints: Type.Object(
    {
      max_amount: Type.Optional(Money),
      tool_allowlist: Type.Optional(Texts),
      target_resource: optional(Text, "The only resource that may be acted on."),
      approval: Type.Optional(
        Type.Object({
          mode: about(Text, "The kind of approval that is needed."),
          policy_ref: optional(Text, "The policy that asks for approval."),
        }),
      ),
      expires_at: optional(Time, "When the narrowed authority runs out."),
    },
    { minProperties: 1, allOf: [{ not: { required: ["max_amount_usd"] } }, { not: { required: ["resource"] } }] },
  ),
  require_new_permit: about(Type.Boolean(), "Whether the agent needs a new permit before it acts."),
});

export const AdmissionReceiptSchema = Type.Object(
  {
    version: Version,
    profile: Profile,
    receipt_type: about(Type.Literal("admission"), "Which of the two receipts this is."),
    receipt_id: about(Text, "Names this receipt."),
    issued_at: about(Time, "When the verifier decided."),
    expires_at: about(Time, "When the admission runs out."),
    verifier: section("Who decided, and with which key it signs.", {
      id: about(Text, "The verifier's identifier."),
      key_id: optional(Text, "The key that signs this receipt."),
    }),
    request: section("The request that was decided.", {
      request_id: about(Text, "As in the request."),
      transaction_id: about(Text, "As in the request."),
      ...taskIds,
      action: about(Text, "As in the request."),
      input_hash: about(ProfileHash, "The hash of the action's exact input."),
      action_binding: Type.Optional(ActionBinding),
      constraints: Type.Optional(AnyObject),
    }),
    subject: section("Who asked, for whom, and from where.", {
      principal: about(Text, "On whose behalf the agent acts."),
      actor: about(Text, "The agent that acts."),
      runtime: about(Text, "Where the agent runs."),
    }),
    evidence: about(Type.Array(Evidence), "Each piece of evidence, and how its verification went."),
    policy: section("The policy that was applied.", {
      policy_id: about(Text, "Names the policy."),
      policy_version: about(Text, "Which version of it was applied."),
      policy_ref: about(Text, "Where the policy can be found."),
      policy_snapshot: Type.Optional(
        Type.Object({
          uri: about(Text, "Where the copy of the policy is."),
          media_type: about(Text, "The format of that copy."),
          digest: Digest,
        }),
      ),
    }),
    decision: Type.Object(
      {
        outcome: Outcome,
        reason_codes: Texts,
        ...disclosure,
        human_readable_summary: optional(Text, "The decision in words."),
      },
      { ...withheldIsNotDisclosed, description: "The outcome, and the reasons for it." },
    ),
    attenuation: optional(Attenuation, "How the request was narrowed. Required if the outcome is attenuate."),
    request_binding: optional(AnyObject, "Ties the receipt to the exact bytes of the request."),
    proof: optional(Proof, "Says how the receipt is signed. The signature itself is kept apart."),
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
    issuer: section("Who reports the execution.", {
      id: about(Text, "The issuer's identifier."),
      role: Type.Enum(["runtime", "agent", "verifier", "broker"]),
      key_id: optional(Text, "The key that signs this receipt."),
    }),
    admission: section("The admission receipt that allowed it.", {
      receipt_id: about(Text, "The admission receipt's id."),
      uri: about(Text, "Where that receipt is."),
      digest: Digest,
      decision: Type.Enum(["allow", "attenuate"]),
    }),
    execution: section("What ran, when and where.", {
      transaction_id: about(Text, "As in the admission receipt."),
      ...taskIds,
      started_at: about(Time, "When the action began."),
      finished_at: about(Time, "When it ended."),
      effective_request_hash: about(ProfileHash, "The hash of the request that ran, after any narrowing."),
      action_binding: Type.Optional(ActionBinding),
      runtime: about(Text, "Where it ran."),
    }),
    result: section("How it ended, and what it changed.", {
      outcome: Type.Enum(["success", "partial_success", "failed", "cancelled"]),
      output_hash: about(ProfileHash, "The hash of what the action returned."),
      side_effects: Type.Array(AnyObject),
      policy_violations: Type.Array(
        Type.String({ pattern: "^[a-z][a-z0-9_]*$", title: "a lower-case token, as in runtime_mismatch" }),
      ),
      error: Type.Optional(AnyObject),
    }),
    proof: optional(Proof, "Says how the receipt is signed. The signature itself is kept apart."),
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

export type {
  AdmissionRequest,
  AdmissionReceipt,
  PostExecutionReceipt,
  A2aMetadata,
  TrustBundle,
} from "../../generated/types.js";
