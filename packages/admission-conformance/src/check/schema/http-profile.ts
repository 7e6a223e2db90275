import Type from "typebox";
import {
  ActionBinding,
  AnyObject,
  closed,
  Count,
  disclosure,
  Money,
  OptionalText,
  Outcome,
  Text,
  Texts,
  Time,
  when,
  withheldIsNotDisclosed,
} from "./common.js";

// The records of VATE's HTTP profile, which came before admission requests.

const Level = Type.Enum(["AL0", "AL1", "AL2", "AL3", "AL4"]);
const Names = Type.Optional(Type.Array(Type.String()));
const Seconds = Type.Integer({ minimum: 1 });
const Party = Type.Object({ id: Text });
const Approval = Type.Object({ mode: Text, policy_ref: OptionalText });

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
    environment: Type.Object({ type: Text, class: OptionalText, measurement: OptionalText }),
    challenge_binding: Type.Object({ nonce: Text, aud: OptionalText }),
    presented_key: Type.Object({ kid: Text, alg: OptionalText, spki_sha256: OptionalText }),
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
    principal: OptionalText,
    aud: Text,
    issued_at: Time,
    actions: Type.Array(Text, { minItems: 1 }),
    constraints: Type.Object({
      resource: Text,
      max_amount_usd: Type.Number({ minimum: 0 }),
      max_redelegation_depth: Count,
      expires_at: Time,
      geography: OptionalText,
      tool_allowlist: Type.Optional(Texts),
    }),
    approval: Approval,
    proof_binding: Type.Object({ type: Text, cnf: OptionalText, kid: OptionalText, spki_sha256: OptionalText }),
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

const Narrowing = Type.Object(
  {
    field: Text,
    original: Type.Unknown(),
    applied: Type.Unknown(),
    reason_code: Text,
    ...disclosure,
    source_status_ref: OptionalText,
  },
  withheldIsNotDisclosed,
);

export const ExecutionReceiptSchema = Type.Object(
  {
    version: Type.Literal("aer-0.1"),
    receipt_id: Text,
    receipt_phase: Type.Enum(["admission", "post_execution"]),
    transaction_id: Text,
    actor: Text,
    principal: OptionalText,
    runtime_ref: Text,
    permit_ref: Text,
    verifier: Text,
    issuer_role: Type.Enum(["runtime", "verifier", "broker"]),
    skill: Type.Object({ id: Text, version: Text }),
    input_hash: Text,
    output_hash: Text,
    policy_ref: Text,
    policy_id: Text,
    policy_version: Text,
    decision: Type.Optional(Outcome),
    attenuations: Type.Optional(Type.Array(Narrowing)),
    admission_receipt_ref: OptionalText,
    attestation_id: OptionalText,
    correlation: Type.Optional(AnyObject),
    action_binding: Type.Optional(ActionBinding),
    evidence_refs: Type.Optional(Texts),
    artifact_digests: Type.Optional(Type.Object({ request: OptionalText, response: OptionalText })),
    started_at: Time,
    finished_at: Time,
    outcome: Type.Enum(["success", "failure", "partial", "cancelled"]),
  },
  { title: "VATE execution receipt", description: "The HTTP profile's one receipt for both phases of an action." },
);

const narrowMode = { mode: Type.Literal("narrow"), require_new_permit: Type.Boolean(), supersedes: OptionalText };
const limits = {
  max_redelegation_depth: Type.Optional(Count),
  tool_allowlist: Type.Optional(Texts),
  approval: Type.Optional(Approval),
};

const state = {
  state: Type.Enum(["active", "suspended", "revoked", "quarantined", "attenuated"]),
  last_changed_at: Time,
  reason: Text,
  effect: Type.Optional(
    Type.Object({
      ...narrowMode,
      constraints: Type.Object({
        ...limits,
        resource: OptionalText,
        max_amount_usd: Type.Optional(Type.Number({ minimum: 0 })),
      }),
    }),
  ),
};
const attenuatedHasEffect = when("state", ["attenuated"], ["effect"]);

const Entry = Type.Object({ id: Text, ...state }, { ...attenuatedHasEffect });
const entries = Type.Object({ passport: Entry, runtime: Entry, permit: Entry }, closed);
const head = { issuer: Party, generated_at: Time, next_update_at: Time };

export const StatusBundleSchema = Type.Object(
  { version: Type.Literal("asn-0.1"), ...head, delivery: Type.Enum(["pull", "stapled", "push"]), entries },
  { title: "VATE status bundle", description: "The state of an agent's passport, runtime and permit." },
);

export const StatusEventSchema = Type.Object(
  { version: Type.Literal("asn-event-0.1"), ...head, delivery: Type.Literal("push"), event_id: Text, entries },
  { title: "VATE status event", description: "A change of state that the issuer pushes." },
);

export const StatusEntrySchema = Type.Object(
  {
    version: Type.Literal("asn-entry-0.1"),
    ...head,
    delivery: Type.Literal("pull"),
    object_type: Type.Enum(["passport", "runtime", "permit"]),
    object_id: Text,
    ...state,
  },
  { title: "VATE status entry", description: "The state of one passport, runtime or permit.", ...attenuatedHasEffect },
);

export const AttenuationEffectSchema = Type.Object(
  {
    version: Type.Literal("app-effect-0.2"),
    ...narrowMode,
    original_request_hash: OptionalText,
    effective_request_hash: OptionalText,
    changes: Type.Optional(
      Type.Array(
        Type.Object(
          {
            op: Type.Enum(["add", "remove", "replace"]),
            path: Text,
            reason_code: Text,
            ...disclosure,
            source_status_ref: OptionalText,
            source_evidence_ref: OptionalText,
          },
          withheldIsNotDisclosed,
        ),
      ),
    ),
    constraints: Type.Object(
      { ...limits, target_resource: OptionalText, max_amount: Type.Optional(Money) },
      { minProperties: 1, allOf: [{ not: { required: ["max_amount_usd"] } }, { not: { required: ["resource"] } }] },
    ),
  },
  {
    title: "VATE attenuation effect",
    description: "How an attenuated status narrows what was permitted.",
    not: { required: ["effective_constraints"] },
  },
);

export type {
  Passport,
  RuntimeProof,
  MissionPermit,
  HttpPolicy,
  ExecutionReceipt,
  StatusBundle,
  StatusEvent,
  StatusEntry,
  AttenuationEffect,
} from "../../generated/types.js";
