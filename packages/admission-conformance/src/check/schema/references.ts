import Type from "typebox";
import { Text, Time } from "./common.js";
import { EvidenceType, ProtocolHint } from "./vocabulary.js";

const digest = Type.Object({ alg: Type.Enum(["sha-256", "sha-384", "sha-512"]), value: Text });

export const ArtifactReferenceSchema = Type.Object(
  {
    type: Type.Enum([
      ...["admission_request", "admission_receipt", "post_execution_receipt", "passport_credential", "runtime_proof"],
      ...["mission_permit", "status", "agent_card", "payment_authority", "policy_snapshot", "evidence"],
    ]),
    uri: Text,
    media_type: Text,
    digest,
    phase: Type.Optional(
      Type.Enum([
        "admission_requested",
        "admission_issued",
        "post_execution_receipt_issued",
        "admission",
        "post_execution",
      ]),
    ),
    issuer: Type.Optional(Text),
    kid: Type.Optional(Text),
    issued_at: Type.Optional(Time),
    expires_at: Type.Optional(Time),
  },
  { title: "VATE artifact reference", description: "Cites a record by its address and digest." },
);

export const EvidenceReferenceSchema = Type.Object(
  {
    type: EvidenceType,
    uri: Text,
    protocol_hint: Type.Optional(ProtocolHint),
    digest,
    verification: Type.Object({
      result: Type.Enum(["verified", "failed", "unknown", "stale", "unavailable"]),
      checked_at: Time,
      method: Text,
      status_result: Type.Optional(
        Type.Enum(["active", "attenuated", "suspended", "revoked", "quarantined", "unknown", "not_applicable"]),
      ),
      failure_reason: Type.Optional(Text),
    }),
  },
  { title: "VATE evidence reference", description: "Cites a piece of evidence, and says how its verification went." },
);

export type ArtifactReference = Type.Static<typeof ArtifactReferenceSchema>;
export type EvidenceReference = Type.Static<typeof EvidenceReferenceSchema>;
