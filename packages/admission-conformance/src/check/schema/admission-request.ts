import Type from "typebox";
import { AnyObject, Digest, Profile, ProfileHash, Text, Time, Version } from "./common.js";
import { EvidenceType, ProtocolHint } from "./vocabulary.js";

export const AdmissionRequestSchema = Type.Object(
  {
    version: Version,
    profile: Profile,
    request_id: Text,
    transaction_id: Text,
    issued_at: Time,
    expires_at: Time,
    action: Text,
    target: Type.Object({ resource: Text, audience: Text }),
    actor: Text,
    principal: Text,
    runtime: Text,
    audience: Text,
    input_hash: ProfileHash,
    constraints: Type.Optional(AnyObject),
    correlation: Type.Optional(AnyObject),
    evidence_refs: Type.Array(
      Type.Object({
        type: EvidenceType,
        uri: Text,
        media_type: Text,
        protocol_hint: Type.Optional(ProtocolHint),
        digest: Digest,
      }),
      { minItems: 1 },
    ),
  },
  { title: "VATE admission request", description: "An agent asks to act for a principal, and cites its evidence." },
);

export type AdmissionRequest = Type.Static<typeof AdmissionRequestSchema>;
