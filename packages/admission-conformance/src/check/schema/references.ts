import Type from "typebox";
import { CanonicalBasis, Dated, EvidenceType, ProtocolHint, Text, Texts, Time } from "./common.js";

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

const StatedDigest = Type.Object({ alg: Type.Literal("sha-256"), value: Text });

export const ProofPackageSchema = Type.Object(
  {
    version: Dated("vate-jose-proof-fixture"),
    proof_type: Type.Literal("detached_jws"),
    payload_canonicalization: CanonicalBasis,
    evidence_type: Text,
    issuer: Text,
    protected: Type.Object({ alg: Text, kid: Text, typ: Text, crit: Type.Optional(Texts) }),
    protected_b64u: Text,
    detached_payload_b64u: Text,
    detached_payload_sha256: StatedDigest,
    signature_b64u: Text,
    signing_input_sha256: StatedDigest,
  },
  { title: "VATE JOSE proof package", description: "The parts of a detached JWS, each beside its digest." },
);

export type ProofPackage = Type.Static<typeof ProofPackageSchema>;

export type { ArtifactReference, EvidenceReference } from "../../generated/types.js";
