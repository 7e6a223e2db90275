import Type from "typebox";
import { AnyObject, Digest, Profile, ProfileHash, Text, Time, Version } from "./common.js";
import { ActionBinding, Proof, taskIds } from "./receipt-parts.js";

export const PostExecutionReceiptSchema = Type.Object(
  {
    version: Version,
    profile: Profile,
    receipt_type: Type.Literal("post_execution"),
    receipt_id: Text,
    issued_at: Time,
    issuer: Type.Object({
      id: Text,
      role: Type.Enum(["runtime", "agent", "verifier", "broker"]),
      key_id: Type.Optional(Text),
    }),
    admission: Type.Object({
      receipt_id: Text,
      uri: Text,
      digest: Digest,
      decision: Type.Enum(["allow", "attenuate"]),
    }),
    execution: Type.Object({
      transaction_id: Text,
      ...taskIds,
      started_at: Time,
      finished_at: Time,
      effective_request_hash: ProfileHash,
      action_binding: Type.Optional(ActionBinding),
      runtime: Text,
    }),
    result: Type.Object({
      outcome: Type.Enum(["success", "partial_success", "failed", "cancelled"]),
      output_hash: ProfileHash,
      side_effects: Type.Array(AnyObject),
      policy_violations: Type.Array(
        Type.String({ pattern: "^[a-z][a-z0-9_]*$", title: "a lower-case token, as in runtime_mismatch" }),
      ),
      error: Type.Optional(AnyObject),
    }),
    proof: Type.Optional(Proof),
  },
  { title: "VATE post-execution receipt", description: "What was done under an admission." },
);

export type PostExecutionReceipt = Type.Static<typeof PostExecutionReceiptSchema>;
