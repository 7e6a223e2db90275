import Type from "typebox";
import { MOST_TOLERANCE_SECONDS } from "../profile.js";
import {
  about,
  AnyObject,
  closed,
  Count,
  EvidenceType,
  Money,
  optional,
  SomeTexts,
  Text,
  Texts,
  Time,
  Version,
} from "./common.js";

/** What a policy or a permit may limit. */
export const limits = {
  allowed_actions: optional(Texts, "Any other action is denied."),
  allowed_resources: optional(
    Texts,
    "Names, or prefixes that end in *. A target that ends in * is narrowed if exactly one entry lies within it.",
  ),
  tool_allowlist: optional(Texts, "The request's list of tools is cut to these."),
  max_amount: optional(
    Money,
    "The most for one request. A request that names no amount asks for any; one in another currency is denied.",
  ),
};

/** What a policy or a permit may limit across requests. */
export const totals = {
  max_total: optional(Money, "The most for all admitted requests together."),
  max_uses: optional(Count, "How many requests may be admitted."),
};

const EvidenceTypes = Type.Array(EvidenceType);

/** What a policy may ask of every request, or of those that one of its cases matches. */
const demands = {
  ...limits,
  ...totals,
  budget_per: optional(
    Type.Enum(["verifier", "actor", "principal"]),
    "Who shares a budget: all, by default. A principal must be named by evidence from someone other than the actor.",
  ),
  budget_period_seconds: optional(
    Type.Integer({ minimum: 1, maximum: 1_000_000_000 }),
    "The budget refills at each multiple of this since 1970. Without it, it never does.",
  ),
  required_evidence_types: optional(
    EvidenceTypes,
    "Types that a request must cite. A request chooses its evidence, so list all that must bind it.",
  ),
  bound_evidence_types: optional(
    EvidenceTypes,
    "Required types that must also name the request, by request_hash or input_hash.",
  ),
  single_use_evidence_types: optional(EvidenceTypes, "Required types of which each piece admits one request."),
  requires_human_approval: optional(Type.Boolean(), "Every request is held until a person approves it."),
  approval_above: optional(Money, "A request for more than this is held until a person approves it."),
};

const Case = Type.Object(
  {
    name: about(Text, "Identifies the budget of this case."),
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
        target_audiences: about(SomeTexts, "The audiences that this verifier serves."),
        cases: optional(
          Type.Array(Case),
          "Every case that matches applies, beside the general rules. Once a case names currencies, any other is denied.",
        ),
        unsigned_evidence_types: optional(
          EvidenceTypes,
          "Types that pass on their digest alone. They prove nothing and limit nothing.",
        ),
        ignored_claims: optional(Texts, "Claims in evidence that are known to restrict nothing."),
        executors: optional(Texts, "Who else may issue a post-execution receipt, such as a broker."),
        clock_tolerance_seconds: optional(
          Type.Integer({ minimum: 0, maximum: MOST_TOLERANCE_SECONDS }),
          "Widens each period of requests and evidence at both ends, but not a key's. Without it, only a start may be 30 s ahead.",
        ),
        request_freshness_seconds: optional(
          Count,
          "The greatest age of the actor's signature when a guarded call starts; 300 by default.",
        ),
        runtime_freshness_seconds: optional(Count, "The greatest age of a runtime attestation; 300 by default."),
        status_freshness_seconds: optional(Count, "The greatest age of a status; 300 by default."),
        fail_closed: Type.Optional(Type.Literal(true)),
      },
      closed,
    ),
    proof: Type.Optional(AnyObject),
  },
  { title: "VATE policy", description: "A VATE policy snapshot with the rules that Crossfoot's verifier enforces." },
);

export const PolicySnapshotSchema = Type.Object(
  { ...Type.Omit(PolicySchema, ["policy_ref"]).properties, rules: AnyObject },
  { title: "VATE policy snapshot", description: "A verifier's policy at one time. Its rules are that verifier's own." },
);

export type { Policy, PolicySnapshot } from "../../generated/types.js";
