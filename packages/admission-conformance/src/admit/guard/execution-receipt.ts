import { InputError, type JsonObject } from "@crossfoot/core";
import { compareInstants } from "@crossfoot/core/formats";
import { digestOfBytes } from "../../check/canonical/digest.js";
import { canonicalJson } from "../../check/canonical/stringify.js";
import { postExecutionReceiptKind } from "../../check/kinds/messages.js";
import type { AdmissionReceipt, PostExecutionReceipt } from "../../check/schema/index.js";
import type { Configuration } from "../settings.js";
import { detachedJws } from "../../wire/keys.js";
import type { Ticket } from "./admit-call.js";
import type { SignedReceipt } from "./types.js";

export interface Execution {
  outcome: "success" | "failed" | "cancelled";
  startedAt: string;
  finishedAt: string;
  output: string | Uint8Array;
  sideEffects: JsonObject[];
  /** Why it was cancelled, or that its outcome is unknown. Never an error's text. */
  code?: string;
}

/** `admitted.content` is the admission receipt's canonical JSON. */
export async function executionReceipt(
  admitted: { receipt: AdmissionReceipt; content: string },
  { binding }: Ticket,
  { outcome, startedAt, finishedAt, output, sideEffects, code }: Execution,
  { kid, signBytes }: Configuration,
): Promise<Required<SignedReceipt>> {
  const { receipt: admission } = admitted;
  const digest = digestOfBytes(admitted.content);
  // The clock may be set back while a handler runs.
  const finished_at = compareInstants(finishedAt, startedAt) < 0 ? startedAt : finishedAt;
  const receipt: PostExecutionReceipt = {
    version: admission.version,
    profile: admission.profile,
    receipt_type: "post_execution",
    receipt_id: admission.receipt_id.replace("admrec", "postrec"),
    issued_at: finished_at,
    issuer: { id: admission.verifier.id, role: "verifier", key_id: kid },
    admission: {
      receipt_id: admission.receipt_id,
      uri: `urn:sha256:${digest.value}`,
      digest,
      decision: admission.attenuation ? "attenuate" : "allow",
    },
    execution: {
      transaction_id: admission.request.transaction_id,
      started_at: startedAt,
      finished_at,
      effective_request_hash: `sha-256:${binding.digest.value}`,
      action_binding: binding,
      runtime: admission.subject.runtime,
    },
    result: {
      outcome,
      output_hash: `sha-256:${digestOfBytes(output).value}`,
      side_effects: sideEffects,
      policy_violations: [],
      ...(code !== undefined && { error: { code } }),
    },
  };
  const content = canonicalJson(receipt);
  // Another thread signs while the receipt is checked.
  const signing = detachedJws(signBytes, content);
  const { ok, findings } = postExecutionReceiptKind.check(receipt);
  const proof = await signing;
  if (!ok) throw new InputError("the guard made a receipt that is not valid, and will not issue it", { findings });
  return { receipt, content, proof };
}
