import Type from "typebox";
import { AnyObject, Digest, Money, Outcome, Profile, ProfileHash, Text, Texts, Time, Version } from "./common.js";
import { ActionBinding, disclosure, Proof, taskIds, withheldIsNotDisclosed } from "./receipt-parts.js";
import { EvidenceType, ProtocolHint } from "./vocabulary.js";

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
