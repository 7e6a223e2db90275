// The operation of a call: what its request is the hash of, before and after narrowing.
import { OPERATION_PROFILE } from "../../check/profile.js";
import { errorMessage, type JsonObject, sameJson, show } from "@crossfoot/core";
import { digestOf, profileHashOf } from "../../check/canonical/digest.js";
import { PROFILE } from "../../check/profile.js";
import type { AdmissionReceipt, AdmissionRequest } from "../../check/schema/index.js";
import { CANONICALIZATION } from "../../wire/binding/operation.js";
import { malformed, type Refusal, refuse } from "../../wire/refusal.js";
import { type Money, formatMoney, describeSource, narrowFurther, type Narrowing } from "../gates/limits.js";
import { checkField } from "../gates/request.js";
import { lowerAmount, readAmount } from "./amount.js";
import { type Amount, type Arguments, fillResource, type Tool } from "./tool.js";

/** What a request's `input_hash` is the hash of. */
export interface Operation {
  preimage_profile: typeof OPERATION_PROFILE;
  operation_id: string;
  action: string;
  target: { resource: string; audience: string };
  payload: { tool: string; arguments: Arguments };
  constraints: JsonObject & { max_amount?: Amount };
}

/** What a call does, as a post-execution receipt states it. */
export interface SideEffect {
  type: string;
  tool: string;
  resource: string;
  amount?: Amount;
}

/** An operation as it would run. */
export interface Effective {
  arguments: Arguments;
  /** Its SHA-256, in hex. */
  digest: string;
  effect: SideEffect;
}

export type Parties = Pick<AdmissionRequest, "actor" | "principal" | "runtime">;

/** As in VATE's request binding: a field that the guard would not enforce is refused, not dropped. */
const REQUEST_FIELDS = new Set([
  ...["version", "profile", "request_id", "transaction_id", "issued_at", "expires_at", "action", "target"],
  ...["actor", "principal", "runtime", "audience", "input_hash", "constraints", "evidence_refs"],
]);

/** How long a call has to finish. It must start within the policy's `request_freshness_seconds`. */
export const DEFAULT_VALID_FOR_MS = 60 * 60 * 1000;

/** The agent and the guard each work this out from the arguments. It throws if they do not fit the tool. */
export function buildOperation(tool: Tool, args: Arguments, transactionId: string, audience: string): Operation {
  const constraints: Operation["constraints"] = { tool_allowlist: [tool.name] };
  if (tool.amount !== "none") constraints.max_amount = readAmount(tool.amount, args);
  return {
    preimage_profile: OPERATION_PROFILE,
    operation_id: transactionId,
    action: tool.action ?? tool.name,
    target: { resource: fillResource(tool.resource, args), audience },
    payload: { tool: tool.name, arguments: args },
    constraints,
  };
}

/** The request for an operation, with no evidence yet. */
export function buildRequest(
  operation: Operation,
  parties: Parties,
  issuedAt: string,
  expiresAt: string,
): AdmissionRequest {
  const { operation_id: transaction_id, action, target, constraints } = operation;
  return {
    version: "vate-0.3",
    profile: PROFILE,
    request_id: crypto.randomUUID(),
    transaction_id,
    issued_at: issuedAt,
    expires_at: expiresAt,
    actor: parties.actor,
    principal: parties.principal,
    runtime: parties.runtime,
    audience: target.audience,
    action,
    target,
    constraints,
    input_hash: profileHashOf(operation),
    evidence_refs: [],
  };
}

/** The operation that was really called, if the request is for exactly that. */
export function bindRequest(request: AdmissionRequest, tool: Tool, args: Arguments): Operation | Refusal {
  const stray = Object.keys(request).find((key) => !REQUEST_FIELDS.has(key));
  if (stray !== undefined) return malformed(`a guarded request cannot have ${show(stray)}`);
  let operation: Operation;
  try {
    operation = buildOperation(tool, args, request.transaction_id, request.audience);
  } catch (error) {
    return malformed(errorMessage(error));
  }
  const compare = (reason: string, field: "target" | "constraints"): Refusal | undefined => {
    if (sameJson(request[field], operation[field])) return undefined;
    const [signed, real] = [request, operation].map((one) => JSON.stringify(one[field] ?? null).slice(0, 200));
    return refuse(reason, `the request has the ${field} ${signed ?? ""}, but the call has ${real ?? ""}`, `/${field}`);
  };
  const refusal =
    checkField("ACTION_NOT_PERMITTED", "action", request.action, "the call's", operation.action) ??
    compare("TARGET_NOT_PERMITTED", "target") ??
    compare("DIGEST_MISMATCH", "constraints");
  if (refusal || request.input_hash === profileHashOf(operation)) return refusal ?? operation;
  const message =
    "the call's arguments are not those that the request was made for; if the tool's schema adds defaults, give the agent its inputSchema";
  return refuse("DIGEST_MISMATCH", message, "/input_hash");
}

/** The narrowing that a call can really run under. Only an amount that is not fixed can be lowered; all else denies. */
export function fitCall(original: Operation, tool: Tool, narrowing: Narrowing): Narrowing | Refusal {
  const { request, changes } = narrowing;
  const { resource } = request.target;
  if (resource !== original.target.resource) {
    return refuse("TARGET_NOT_PERMITTED", `only ${show(resource)} is allowed`, "/target");
  }
  const cap = findLowerCap(original, request);
  if (!cap || tool.amount === "none") return narrowing;
  const source = changes.at(-1)?.source_evidence_ref;
  const args = lowerArguments(original, tool, cap);
  // Keeping its form may take the amount below the cap, and only that much is to be charged.
  if (args) return narrowFurther(narrowing, [{ limits: { max_amount: readAmount(tool.amount, args) }, source }]);
  const message = `${describeSource({ source })} allows at most ${formatMoney(cap)} ${cap.currency} for one call`;
  return refuse("POLICY_DENIED", message, "/constraints/max_amount");
}

/** The call under a request that `fitCall` has accepted. */
export function applyRequest(
  original: Operation,
  tool: Tool,
  asked: AdmissionRequest,
  granted: AdmissionRequest,
): Effective {
  const cap = findLowerCap(original, granted);
  const args = (cap && lowerArguments(original, tool, cap)) ?? original.payload.arguments;
  const effect: SideEffect = { type: original.action, tool: tool.name, resource: original.target.resource };
  const amount = cap && tool.amount !== "none" ? readAmount(tool.amount, args) : original.constraints.max_amount;
  if (amount) effect.amount = amount;
  if (granted === asked) return { arguments: args, digest: asked.input_hash.slice("sha-256:".length), effect };
  const operation = { ...original, payload: { tool: tool.name, arguments: args }, constraints: granted.constraints };
  return { arguments: args, digest: digestOf(operation).value, effect };
}

export function toActionBinding(digest: string): NonNullable<AdmissionReceipt["request"]["action_binding"]> {
  return {
    type: "profile_defined_digest",
    preimage_profile: OPERATION_PROFILE,
    canonicalization: CANONICALIZATION,
    digest: { alg: "sha-256", value: digest },
  };
}

function findLowerCap(original: Operation, granted: AdmissionRequest): Money | undefined {
  const cap = granted.constraints?.max_amount as Money | undefined;
  return cap?.value === original.constraints.max_amount?.value ? undefined : cap;
}

function lowerArguments({ payload, target }: Operation, { amount, resource }: Tool, cap: Money): Arguments | undefined {
  const args = typeof amount === "object" && amount.fixed === false && lowerAmount(amount, payload.arguments, cap);
  return args && fillResource(resource, args) === target.resource ? args : undefined;
}
