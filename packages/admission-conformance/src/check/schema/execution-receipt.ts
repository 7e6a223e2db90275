import Type from "typebox";
import { AnyObject, Outcome, Text, Texts, Time } from "./common.js";
import { ActionBinding, disclosure, withheldIsNotDisclosed } from "./receipt-parts.js";

const SomeText = Type.Optional(Text);

const Narrowing = Type.Object(
  {
    field: Text,
    original: Type.Unknown(),
    applied: Type.Unknown(),
    reason_code: Text,
    ...disclosure,
    source_status_ref: SomeText,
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
    principal: SomeText,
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
    admission_receipt_ref: SomeText,
    attestation_id: SomeText,
    correlation: Type.Optional(AnyObject),
    action_binding: Type.Optional(ActionBinding),
    evidence_refs: Type.Optional(Texts),
    artifact_digests: Type.Optional(Type.Object({ request: SomeText, response: SomeText })),
    started_at: Time,
    finished_at: Time,
    outcome: Type.Enum(["success", "failure", "partial", "cancelled"]),
  },
  { title: "VATE execution receipt", description: "The HTTP profile's one receipt for both phases of an action." },
);

export type ExecutionReceipt = Type.Static<typeof ExecutionReceiptSchema>;
