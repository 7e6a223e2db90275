import Type from "typebox";
import { MOST_TOLERANCE_SECONDS } from "../profile.js";
import { AnyObject, closed, Count, EvidenceType, Money, SomeTexts, Text, Texts, Time, Version } from "./common.js";

/** What a policy or a permit may limit. */
export const limits = {
  allowed_actions: Type.Optional(Texts),
  allowed_resources: Type.Optional(Texts),
  tool_allowlist: Type.Optional(Texts),
  max_amount: Type.Optional(Money),
};

/** What a policy or a permit may limit across requests. */
export const totals = {
  max_total: Type.Optional(Money),
  max_uses: Type.Optional(Count),
};

const EvidenceTypes = Type.Optional(Type.Array(EvidenceType));

/** What a policy may ask of every request, or of those that one of its cases matches. */
const demands = {
  ...limits,
  ...totals,
  budget_per: Type.Optional(Type.Enum(["verifier", "actor", "principal"])),
  budget_period_seconds: Type.Optional(Type.Integer({ minimum: 1, maximum: 1_000_000_000 })),
  required_evidence_types: EvidenceTypes,
  bound_evidence_types: EvidenceTypes,
  single_use_evidence_types: EvidenceTypes,
  requires_human_approval: Type.Optional(Type.Boolean()),
  approval_above: Type.Optional(Money),
};

const Case = Type.Object(
  {
    name: Text,
    when: Type.Object(
      {
        actions: Type.Optional(SomeTexts),
        actors: Type.Optional(SomeTexts),
        currencies: Type.Optional(Type.Array(Money.properties.currency, { minItems: 1 })),
      },
      closed,
    ),
    ...demands,
  },
  closed,
);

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
        ...demands,
        allowed_actions: Texts,
        target_audiences: SomeTexts,
        cases: Type.Optional(Type.Array(Case)),
        unsigned_evidence_types: EvidenceTypes,
        ignored_claims: Type.Optional(Texts),
        executors: Type.Optional(Texts),
        clock_tolerance_seconds: Type.Optional(Type.Integer({ minimum: 0, maximum: MOST_TOLERANCE_SECONDS })),
        request_freshness_seconds: Type.Optional(Count),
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
