import { isObject, type JsonObject, sameJson, show } from "@crossfoot/core";
import { copyWith } from "@crossfoot/core/json";
import type { AdmissionReceipt, AdmissionRequest, EvidenceClaims } from "../../check/schema/index.js";
import { readMoneyValue, formatDecimal } from "../../check/money.js";
import { type Refusal, refuse } from "../../wire/refusal.js";
import { covers } from "../../wire/resources.js";
import { checkRequestedTool } from "./transport.js";
import { isTextList } from "../../check/values.js";

export type Limits = NonNullable<EvidenceClaims["constraints"]>;
export type Money = NonNullable<Limits["max_amount"]>;
export type Change = NonNullable<AdmissionReceipt["attenuation"]>["changes"][number];

/** What one authority allows: a piece of evidence, named by its URI, or else the policy. An absent limit limits nothing. */
export interface LimitSet {
  limits: Limits;
  source?: string | undefined;
}

export interface Narrowing {
  ok: true;
  /** The request within every set of limits. It is the very request that was given if nothing changed. */
  request: AdmissionRequest;
  /** In the order made, so that each `from` is the `to` of the last change at its path. */
  changes: Change[];
  reasons: string[];
}

/** Cuts a well-formed request down to what every set of limits allows, or refuses it if nothing is left. */
export function narrow(asked: AdmissionRequest, limitSets: readonly LimitSet[]): Narrowing | Refusal {
  const result: Narrowing = { ok: true, request: asked, changes: [], reasons: [] };
  for (const limitSet of limitSets) {
    const refusal =
      checkAction(asked, limitSet) ??
      narrowResource(result, limitSet) ??
      narrowTools(result, limitSet) ??
      narrowAmount(result, limitSet, asked);
    if (refusal) return refusal;
  }
  return checkRequestedTool(result.request) ?? result;
}

/** `narrowing` within more sets of limits too: a copy, if they change it. */
export function narrowFurther(narrowing: Narrowing, limitSets: readonly LimitSet[]): Narrowing | Refusal {
  const more = narrow(narrowing.request, limitSets);
  if (!more.ok) return more;
  if (more.reasons.length === 0) return narrowing;
  const reasons = [...new Set([...narrowing.reasons, ...more.reasons])];
  return { ...more, changes: [...narrowing.changes, ...more.changes], reasons };
}

/** An exact decimal string, which no reader can round. */
export function formatMoney(money: Money): string {
  const amount = typeof money.value === "number" && readMoneyValue(money);
  return amount ? formatDecimal(amount) : String(money.value);
}

export function describeSource({ source }: { source?: string | undefined }): string {
  return source === undefined ? "the policy" : `the evidence ${show(source)}`;
}

function checkAction({ action }: AdmissionRequest, limitSet: LimitSet): Refusal | undefined {
  const allowed = limitSet.limits.allowed_actions;
  if (allowed === undefined || allowed.includes(action)) return undefined;
  const message = `${describeSource(limitSet)} allows ${show(allowed)}, not ${show(action)}`;
  return refuse("ACTION_NOT_PERMITTED", message, "/action");
}

function narrowResource(result: Narrowing, limitSet: LimitSet): Refusal | undefined {
  const { target } = result.request;
  const allowed = limitSet.limits.allowed_resources;
  if (allowed === undefined || allowed.some((pattern) => covers(pattern, target.resource))) return undefined;
  // A request has one target, and choosing among several is not the verifier's part.
  const [resource, other] = allowed.filter((pattern) => covers(target.resource, pattern));
  if (resource === undefined || other !== undefined) {
    const message = `${describeSource(limitSet)} allows ${show(allowed)}, not ${show(target.resource)}`;
    return refuse("TARGET_NOT_PERMITTED", message, "/target/resource");
  }
  result.request = copyWith(result.request, { target: copyWith(target, { resource }) });
  recordChange(result, limitSet, "TARGET_SCOPE_NARROWED", "/target/resource", target.resource, resource);
  return undefined;
}

function narrowTools(result: Narrowing, limitSet: LimitSet): Refusal | undefined {
  if (limitSet.limits.tool_allowlist === undefined) return undefined;
  const allowed = new Set(limitSet.limits.tool_allowlist);
  const asked = result.request.constraints?.tool_allowlist;
  const tools = isTextList(asked) ? asked.filter((tool) => allowed.has(tool)) : [...allowed];
  if (isTextList(asked) && tools.length === asked.length) return undefined;
  if (tools.length === 0) {
    const message = `${describeSource(limitSet)} allows none of the tools asked for`;
    return refuse("TARGET_NOT_PERMITTED", message, "/constraints/tool_allowlist");
  }
  constrain(result, "tool_allowlist", tools);
  recordChange(result, limitSet, "TARGET_SCOPE_NARROWED", "/constraints/tool_allowlist", asked, tools);
  return undefined;
}

/** Each cap below the amount first asked for is a reason, even one that an earlier cap has undercut. */
function narrowAmount(result: Narrowing, limitSet: LimitSet, asked: AdmissionRequest): Refusal | undefined {
  const cap = limitSet.limits.max_amount;
  if (cap === undefined) return undefined;
  const current = result.request.constraints?.max_amount;
  if (isObject(current) && current.currency !== cap.currency) {
    const message = `${describeSource(limitSet)} allows ${cap.currency}, not ${show(current.currency)}`;
    return refuse("POLICY_DENIED", message, "/constraints/max_amount/currency");
  }
  if (isWithin(asked.constraints?.max_amount, cap)) return undefined;
  const reason = limitSet.source === undefined ? "LOCAL_POLICY_MAX_AMOUNT_NARROWED" : "PAYMENT_TOKEN_LIMIT";
  if (!result.reasons.includes(reason)) result.reasons.push(reason);
  if (isWithin(current, cap)) return undefined;
  const lowered = { currency: cap.currency, value: formatMoney(cap) };
  constrain(result, "max_amount", isObject(current) ? copyWith(current, lowered) : lowered);
  if (isObject(current))
    recordChange(
      result,
      limitSet,
      reason,
      "/constraints/max_amount/value",
      formatMoney(current as Money),
      lowered.value,
    );
  else recordChange(result, limitSet, reason, "/constraints/max_amount", undefined, lowered);
  return undefined;
}

/** A request that names no amount asks for any. */
export function isWithin(money: unknown, cap: Money): boolean {
  const [amount, limit] = [readMoneyValue(money), readMoneyValue(cap)];
  return amount !== undefined && limit !== undefined && amount.lte(limit);
}

/** A copy that holds the action back until it comes with the permit that `approval` describes. */
export function holdBack(narrowing: Narrowing, approval: JsonObject, source?: string): Narrowing {
  const result = { ...narrowing, changes: [...narrowing.changes], reasons: [...narrowing.reasons] };
  const from = structuredClone(result.request.constraints?.approval);
  // A request that already says so must still differ from its effective form.
  constrain(result, "approval", sameJson(from, approval) ? { ...approval, mode: "fresh_permit_required" } : approval);
  const to = result.request.constraints?.approval;
  recordChange(result, { source }, "NEW_PERMIT_REQUIRED", "/constraints/approval", from, to);
  return result;
}

function constrain(result: Narrowing, name: string, value: unknown): void {
  const constraints = copyWith(result.request.constraints ?? {}, { [name]: value });
  result.request = copyWith(result.request, { constraints });
}

function recordChange(
  result: Narrowing,
  { source }: Pick<LimitSet, "source">,
  reason: string,
  path: string,
  from: unknown,
  to: unknown,
): void {
  const change: Change = { op: from === undefined ? "add" : "replace", path, to, reason_code: reason };
  if (from !== undefined) change.from = from;
  if (source !== undefined) change.source_evidence_ref = source;
  result.changes.push(change);
  if (!result.reasons.includes(reason)) result.reasons.push(reason);
}
