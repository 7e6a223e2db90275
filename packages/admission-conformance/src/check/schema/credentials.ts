import Type from "typebox";
import { closed, Count, Text, Texts, Time } from "./common.js";

// The records of VATE's HTTP profile, which came before admission requests.

const SomeText = Type.Optional(Text);
const Level = Type.Enum(["AL0", "AL1", "AL2", "AL3", "AL4"]);
const Names = Type.Optional(Type.Array(Type.String()));
const Seconds = Type.Integer({ minimum: 1 });
export const Party = Type.Object({ id: Text });
export const Approval = Type.Object({ mode: Text, policy_ref: SomeText });

export const PassportSchema = Type.Object(
  {
    version: Type.Literal("appc-0.1"),
    passport_id: Text,
    subject: Type.Object({ root_id: Text, public_alias: Text }),
    controller: Type.Object({ id: Text, type: Text }),
    issuer: Party,
    assurance_level: Level,
    capabilities: Type.Object({ self_declared: Names, verified: Names, observed: Names }),
    status_ref: Type.String({ format: "uri" }),
    valid_from: Time,
    valid_until: Time,
  },
  { title: "VATE passport", description: "Who an agent is, who controls it, and what it can do." },
);

export const RuntimeProofSchema = Type.Object(
  {
    version: Type.Literal("arp-0.1"),
    runtime_id: Text,
    subject_id: Text,
    attestor: Party,
    environment: Type.Object({ type: Text, class: SomeText, measurement: SomeText }),
    challenge_binding: Type.Object({ nonce: Text, aud: SomeText }),
    presented_key: Type.Object({ kid: Text, alg: SomeText, spki_sha256: SomeText }),
    issued_at: Time,
    expires_at: Time,
  },
  { title: "VATE runtime proof", description: "Where an agent is running, and with which key." },
);

export const MissionPermitSchema = Type.Object(
  {
    version: Type.Literal("amp-0.1"),
    permit_id: Text,
    transaction_id: Text,
    actor: Text,
    principal: SomeText,
    aud: Text,
    issued_at: Time,
    actions: Type.Array(Text, { minItems: 1 }),
    constraints: Type.Object({
      resource: Text,
      max_amount_usd: Type.Number({ minimum: 0 }),
      max_redelegation_depth: Count,
      expires_at: Time,
      geography: SomeText,
      tool_allowlist: Type.Optional(Texts),
    }),
    approval: Approval,
    proof_binding: Type.Object({ type: Text, cnf: SomeText, kid: SomeText, spki_sha256: SomeText }),
  },
  { title: "VATE mission permit", description: "What an agent may do in one task, and within which limits." },
);

export const HttpPolicySchema = Type.Object(
  {
    version: Type.Literal("app-verifier-policy-0.1"),
    policy_id: Text,
    policy_version: Text,
    profile: Type.Literal("AL2-http"),
    verifier_id: Type.String({ format: "uri" }),
    required_assurance_level: Level,
    fail_closed: Type.Boolean(),
    accepted_states: Type.Object({ passport: Texts, runtime: Texts, permit: Texts }, closed),
    freshness: Type.Object({ status_max_age_seconds: Seconds, runtime_max_age_seconds: Seconds }),
    allowed_actions: Texts,
    allowed_resources: Texts,
    attenuation_handlers: Type.Object(
      {
        resource: Type.Optional(Type.Literal("replace")),
        max_amount_usd: Type.Optional(Type.Literal("min")),
        max_redelegation_depth: Type.Optional(Type.Literal("min")),
        tool_allowlist: Type.Optional(Type.Literal("intersect")),
        approval: Type.Optional(Type.Literal("escalate")),
      },
      closed,
    ),
  },
  { title: "VATE HTTP verifier policy", description: "What a verifier of the HTTP profile accepts." },
);

export type Passport = Type.Static<typeof PassportSchema>;
export type RuntimeProof = Type.Static<typeof RuntimeProofSchema>;
export type MissionPermit = Type.Static<typeof MissionPermitSchema>;
export type HttpPolicy = Type.Static<typeof HttpPolicySchema>;
