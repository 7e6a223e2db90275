import Type from "typebox";
import { closed, EvidenceType, optional, ProfileHash, Sha256, Text, Time, when } from "./common.js";
import { limits, totals } from "./policy.js";

function subjectNames(key: string, types: string[]): object {
  return { ...when("evidence_type", types, []), then: { properties: { subject: { required: [key] } } } };
}

const State = Type.Enum(["active", "attenuated", "suspended", "revoked", "quarantined"]);
const Approval = Type.Object({ mode: Type.Enum(["none", "human_required"]), policy_ref: Type.Optional(Text) }, closed);

/** How an attenuated status narrows. VATE's status records spell two of the limits in an older way. */
const Effect = Type.Object(
  {
    mode: Type.Optional(Type.Literal("narrow")),
    require_new_permit: Type.Optional(Type.Boolean()),
    supersedes: Type.Optional(Text),
    constraints: Type.Object(
      {
        ...limits,
        max_amount_usd: Type.Optional(Type.Number({ minimum: 0 })),
        resource: Type.Optional(Text),
        approval: Type.Optional(Approval),
      },
      closed,
    ),
  },
  closed,
);

const Entry = Type.Optional(
  Type.Object(
    {
      id: Type.Optional(Text),
      state: State,
      last_changed_at: Type.Optional(Time),
      reason: Type.Optional(Text),
      effect: Type.Optional(Effect),
    },
    closed,
  ),
);

export const EvidenceClaimsSchema = Type.Object(
  {
    evidence_type: EvidenceType,
    issuer: Text,
    subject: Type.Object({ actor: Text, principal: Type.Optional(Text), runtime: Type.Optional(Text) }),
    audience: Text,
    issued_at: Time,
    not_before: Type.Optional(Time),
    expires_at: Time,
    transaction_id: optional(Text, "Binds it to one transaction."),
    input_hash: optional(ProfileHash, "Binds it to one input."),
    request_hash: optional(
      ProfileHash,
      "Binds it to the canonical request without request_id, issued_at, expires_at and evidence_refs.",
    ),
    requires_evidence: optional(Type.Array(Sha256), "Digests of other signed evidence that the request must cite too."),
    nonce: optional(Text, "Makes it work once."),
    exp: Type.Optional(Type.Number()),
    nbf: Type.Optional(Type.Number()),
    status: optional(State, "It must be active, or attenuated with an effect."),
    revoked: Type.Optional(Type.Boolean()),
    availability: optional(
      Type.Enum(["available", "unavailable"]),
      "Evidence whose source is unavailable denies the request.",
    ),
    effect: Type.Optional(Effect),
    entries: optional(
      Type.Object({ passport: Entry, runtime: Entry, permit: Entry }, closed),
      "A status bundle's entries. Only the permit can be attenuated.",
    ),
    actions: limits.allowed_actions,
    approval: Type.Optional(Approval),
    human_approved: optional(
      Type.Boolean(),
      "On a mission_permit that is bound to one request, and not issued by its actor: a person approves it, once.",
    ),
    // Closed, since a limit that was ignored would widen what the issuer granted.
    constraints: Type.Optional(Type.Object({ ...limits, ...totals }, closed)),
  },
  {
    title: "VATE evidence",
    description: "What signed evidence must state for Crossfoot's verifier to hold a request against it.",
    allOf: [
      subjectNames("runtime", ["runtime_attestation"]),
      subjectNames("principal", ["mission_permit", "payment_mandate", "payment_authority", "delegated_payment_token"]),
    ],
  },
);

export type { EvidenceClaims } from "../../generated/types.js";
