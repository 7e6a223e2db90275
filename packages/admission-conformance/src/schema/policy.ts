import Type from "typebox";
import { AnyObject, closed, Count, Money, SomeTexts, Text, Texts, Time, Version } from "./common.js";
import { EvidenceType } from "./vocabulary.js";

/** What a policy or a permit may limit. */
export const limits = {
  allowed_actions: Type.Optional(Texts),
  allowed_resources: Type.Optional(Texts),
  tool_allowlist: Type.Optional(Texts),
  max_amount: Type.Optional(Money),
};

export const PolicySchema = Type.Object(
  {
    version: Version,
    type: Type.Literal("policy_snapshot"),
    policy_id: Text,
    policy_version: Text,
    policy_ref: Type.Optional(Text),
    issued_at: Time,
    issuer: Type.Object({ id: Text, key_id: Type.Optional(Text) }),
    // Closed, since a rule that was ignored would admit too much.
    rules: Type.Object(
      {
        ...limits,
        allowed_actions: Texts,
        target_audiences: SomeTexts,
        required_evidence_types: Type.Optional(Type.Array(EvidenceType)),
        unsigned_evidence_types: Type.Optional(Type.Array(EvidenceType)),
        requires_human_approval: Type.Optional(Type.Boolean()),
        runtime_freshness_seconds: Type.Optional(Count),
        status_freshness_seconds: Type.Optional(Count),
        fail_closed: Type.Optional(Type.Literal(true)),
      },
      closed,
    ),
    proof: Type.Optional(AnyObject),
  },
  { title: "VATE policy", description: "A VATE policy snapshot with the rules that Crossfoot's verifier enforces." },
);

export type Policy = Type.Static<typeof PolicySchema>;
