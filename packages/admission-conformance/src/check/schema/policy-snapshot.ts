import Type from "typebox";
import { AnyObject, Text, Time, Version } from "./common.js";

export const PolicySnapshotSchema = Type.Object(
  {
    version: Version,
    type: Type.Literal("policy_snapshot"),
    policy_id: Text,
    policy_version: Text,
    issued_at: Time,
    issuer: Type.Object({ id: Text, key_id: Type.Optional(Text) }),
    rules: AnyObject,
    proof: Type.Optional(AnyObject),
  },
  { title: "VATE policy snapshot", description: "A verifier's policy at one time. Its rules are that verifier's own." },
);

export type PolicySnapshot = Type.Static<typeof PolicySnapshotSchema>;
