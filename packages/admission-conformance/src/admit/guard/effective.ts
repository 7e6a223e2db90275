import type { JsonObject } from "@crossfoot/core";
import { type Digest, digestOf } from "../../check/canonical/digest.js";
import type { Refusal } from "../../wire/refusal.js";
import type { AdmissionRequest } from "../../check/schema/index.js";
import { moneyOf } from "./amount.js";
import { effectiveOperation, type Operation } from "./operation.js";
import type { Tool } from "./types.js";

/** An operation as it would run. */
export interface Effective {
  operation: Operation;
  digest: Digest;
  /** Its side effect, for the post-execution receipt. */
  effect: JsonObject;
}

/** Gives the operation under a narrowed request. The hook, the store and the receipt mostly ask about the same one. */
export function narrowerOf(
  original: Operation,
  asked: AdmissionRequest,
  tool: Tool,
): (granted: AdmissionRequest) => Effective | Refusal {
  function under(granted: AdmissionRequest): Effective | Refusal {
    const operation = granted === asked ? original : effectiveOperation(original, tool, granted);
    if ("reason" in operation) return operation;
    const { action, target, payload } = operation;
    const effect: JsonObject = { type: action, tool: tool.name, resource: target.resource };
    if (tool.amount !== "none") effect.amount = moneyOf(tool.amount, payload.arguments);
    const digest: Digest =
      granted === asked ? { alg: "sha-256", value: asked.input_hash.slice(-64) } : digestOf(operation);
    return { operation, digest, effect };
  }
  let last: { granted: AdmissionRequest; effective: Effective | Refusal } | undefined;
  return (granted) => {
    if (last?.granted !== granted) last = { granted, effective: under(granted) };
    return last.effective;
  };
}
