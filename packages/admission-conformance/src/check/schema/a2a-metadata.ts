import Type from "typebox";
import { AnyObject, closed, Digest, Outcome, Profile, SomeTexts, Text, Time, when } from "./common.js";

const Extensions = Type.Unsafe<Record<string, unknown>>({
  type: "object",
  propertyNames: { anyOf: [{ format: "uri" }, { pattern: "^x_[A-Za-z0-9_.-]+$" }] },
});

const reference = {
  type: Text,
  uri: Type.String({ format: "uri" }),
  media_type: Text,
  digest: Type.Object(Digest.properties, closed),
};
const ArtifactReference = Type.Optional(Type.Object(reference, closed));
const additions = { extensions: Type.Optional(Extensions), annotations: Type.Optional(AnyObject) };

const EvidenceReference = Type.Object(
  {
    ...reference,
    signature_profile: Type.Optional(
      Type.Object({ format: Text, canonicalization: Text, required_headers: SomeTexts }, closed),
    ),
    ...additions,
  },
  closed,
);

export const A2aMetadataSchema = Type.Object(
  {
    profile: Profile,
    phase: Type.Enum(["admission_requested", "admission_issued", "post_execution_receipt_issued"]),
    transaction_id: Text,
    assurance_level: Type.Literal("AL2"),
    decision: Type.Optional(Outcome),
    admission_request: ArtifactReference,
    admission_receipt: ArtifactReference,
    post_execution_receipt: ArtifactReference,
    policy_snapshot: ArtifactReference,
    evidence_refs: Type.Optional(Type.Array(EvidenceReference)),
    issuer: Text,
    issued_at: Time,
    expires_at: Type.Optional(Time),
    ...additions,
  },
  {
    ...closed,
    title: "VATE A2A metadata",
    description: "References, by digest, to the VATE records of an A2A task.",
    allOf: [
      when("phase", ["admission_requested"], ["admission_request"]),
      when("phase", ["admission_issued"], ["admission_receipt"]),
      when("phase", ["post_execution_receipt_issued"], ["admission_receipt", "post_execution_receipt"]),
    ],
  },
);

export type A2aMetadata = Type.Static<typeof A2aMetadataSchema>;
