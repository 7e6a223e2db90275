import Type from "typebox";
import { closed, ProfileHash, Text, Time, when } from "./common.js";
import { limits } from "./policy.js";
import { EvidenceType } from "./vocabulary.js";

function subjectNames(key: string, types: string[]): object {
  return { ...when("evidence_type", types, []), then: { properties: { subject: { required: [key] } } } };
}

export const EvidenceClaimsSchema = Type.Object(
  {
    evidence_type: EvidenceType,
    issuer: Text,
    subject: Type.Object({ actor: Text, principal: Type.Optional(Text), runtime: Type.Optional(Text) }),
    audience: Text,
    issued_at: Time,
    not_before: Type.Optional(Time),
    expires_at: Time,
    transaction_id: Type.Optional(Text),
    input_hash: Type.Optional(ProfileHash),
    nonce: Type.Optional(Text),
    status: Type.Optional(Type.Enum(["active", "attenuated", "suspended", "revoked", "quarantined"])),
    human_approved: Type.Optional(Type.Boolean()),
    // Closed, since a limit that was ignored would widen what the issuer granted.
    constraints: Type.Optional(Type.Object(limits, closed)),
  },
  {
    title: "VATE evidence",
    description: "What signed evidence must state for Crossfoot's verifier to hold a request against it.",
    allOf: [
      subjectNames("runtime", ["runtime_attestation"]),
      subjectNames("principal", ["mission_permit", "payment_mandate", "payment_authority", "delegated_payment_token"]),
      when("evidence_type", ["status_bundle", "vc_status"], ["status"]),
    ],
  },
);

export type EvidenceClaims = Type.Static<typeof EvidenceClaimsSchema>;
