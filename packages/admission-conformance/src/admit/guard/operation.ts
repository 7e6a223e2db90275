import { errorMessage, type JsonObject, sameJson, show } from "@crossfoot/core";
import { profileHashOf } from "../../check/canonical/digest.js";
import type { Money } from "../gates/limits.js";
import { malformed, type Refusal, refuse } from "../../wire/refusal.js";
import { fieldRefusal } from "../gates/request.js";
import { dig } from "../../check/values.js";
import type { AdmissionRequest } from "../../check/schema/index.js";
import { lowered, moneyOf } from "./amount.js";
import { fill } from "./tool.js";
import type { Arguments, Tool } from "./types.js";

/** VATE's own operation profile covers purchases only. This one has the same layout, with any tool's arguments as payload. */
export const OPERATION_PROFILE = "crossfoot-tool-call-v1";

/** What a request's `input_hash` is the hash of. */
export interface Operation {
  preimage_profile: typeof OPERATION_PROFILE;
  operation_id: string;
  action: string;
  target: { resource: string; audience: string };
  payload: { tool: string; arguments: Arguments };
  constraints: JsonObject;
}

/** As in VATE's request binding: a field that the guard would not enforce is refused, not dropped. */
const REQUEST_FIELDS = new Set([
  ...["version", "profile", "request_id", "transaction_id", "issued_at", "expires_at", "action", "target"],
  ...["actor", "principal", "runtime", "audience", "input_hash", "constraints", "evidence_refs"],
]);

/** The agent and the guard each work this out from the arguments. It throws if they do not fit the tool. */
export function operationOf(tool: Tool, args: Arguments, transactionId: string, audience: string): Operation {
  const constraints: JsonObject = { tool_allowlist: [tool.name] };
  if (tool.amount !== "none") constraints.max_amount = moneyOf(tool.amount, args);
  return {
    preimage_profile: OPERATION_PROFILE,
    operation_id: transactionId,
    action: tool.action ?? tool.name,
    target: { resource: fill(tool.resource, args), audience },
    payload: { tool: tool.name, arguments: args },
    constraints,
  };
}

/** The operation that was really called, if the request is for exactly that. */
export function bind(request: AdmissionRequest, tool: Tool, args: Arguments): Operation | Refusal {
  const stray = Object.keys(request).find((key) => !REQUEST_FIELDS.has(key));
  if (stray !== undefined) return malformed({ pointer: "", message: `a guarded request cannot have ${show(stray)}` });
  let operation: Operation;
  try {
    operation = operationOf(tool, args, request.transaction_id, request.audience);
  } catch (error) {
    return malformed({ pointer: "", message: errorMessage(error) });
  }
  const differs = (reason: string, field: "target" | "constraints"): Refusal | undefined => {
    if (sameJson(request[field], operation[field])) return undefined;
    const [signed, real] = [request, operation].map((one) => JSON.stringify(one[field] ?? null).slice(0, 200));
    return refuse(reason, {
      pointer: `/${field}`,
      message: `the request has the ${field} ${signed ?? ""}, but the call has ${real ?? ""}`,
    });
  };
  const refusal =
    fieldRefusal("ACTION_NOT_PERMITTED", "action", request.action, "the call's", operation.action) ??
    differs("TARGET_NOT_PERMITTED", "target") ??
    differs("DIGEST_MISMATCH", "constraints");
  if (refusal || request.input_hash === profileHashOf(operation)) return refusal ?? operation;
  return refuse("DIGEST_MISMATCH", {
    pointer: "/input_hash",
    message: "the call's arguments are not those that the request was made for",
  });
}

/** The operation under a narrowed request. Only its amount can be lowered; any other narrowing denies it. */
export function effectiveOperation(original: Operation, tool: Tool, granted: AdmissionRequest): Operation | Refusal {
  const { constraints = {}, target } = granted;
  if (target.resource !== original.target.resource) {
    return refuse("TARGET_NOT_PERMITTED", { pointer: "/target", message: `only ${show(target.resource)} is allowed` });
  }
  const cap = constraints.max_amount as Money;
  if (tool.amount === "none" || cap.value === dig(original.constraints, "max_amount", "value"))
    return { ...original, constraints };
  const args = tool.amount.fixed ? undefined : lowered(tool.amount, original.payload.arguments, cap);
  if (args && fill(tool.resource, args) === target.resource)
    return { ...original, payload: { tool: tool.name, arguments: args }, constraints };
  const message = `at most ${cap.value} ${cap.currency} is allowed, and this call cannot be lowered to that`;
  return refuse("POLICY_DENIED", { pointer: "/constraints/max_amount", message });
}
