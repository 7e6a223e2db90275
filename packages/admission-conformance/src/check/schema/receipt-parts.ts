import Type from "typebox";
import { Digest, Text, when } from "./common.js";

export const ActionBinding = Type.Object(
  {
    type: Type.Enum(["canonical_request_digest", "profile_defined_digest", "external_reference"]),
    canonicalization: Type.Optional(Text),
    preimage_profile: Type.Optional(Text),
    uri: Type.Optional(Text),
    digest: Digest,
  },
  {
    allOf: [
      when("type", ["canonical_request_digest"], ["canonicalization"]),
      when("type", ["profile_defined_digest"], ["preimage_profile"]),
      when("type", ["external_reference"], ["uri"]),
    ],
  },
);

export const Proof = Type.Object({
  format: Type.Optional(Type.Enum(["detached_jws", "jwt", "vc_proof", "external", "none"])),
  alg: Type.Optional(Text),
  kid: Type.Optional(Text),
  signature_ref: Type.Optional(Text),
});

export const taskIds = { a2a_context_id: Type.Optional(Text), a2a_task_id: Type.Optional(Text) };

export const disclosure = {
  reason_visibility: Type.Optional(Type.Enum(["disclosed", "opaque", "withheld"])),
  reason_withheld: Type.Optional(Type.Boolean()),
};

export const withheldIsNotDisclosed = {
  if: { properties: { reason_withheld: { const: true } }, required: ["reason_withheld"] },
  then: { required: ["reason_visibility"], properties: { reason_visibility: { enum: ["opaque", "withheld"] } } },
};
