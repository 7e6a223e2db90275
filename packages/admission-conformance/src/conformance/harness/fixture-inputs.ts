import { isArray, isObject, type JsonObject } from "@crossfoot/core";
import { digestOf } from "../../check/canonical/digest.js";
import { statusContextKind } from "../../check/kinds/http-profile.js";
import type { HarnessReply } from "../../check/schema/index.js";
import { dig } from "../../check/values.js";
import { requireRequestFor } from "../../wire/binding/admission.js";
import { attempt } from "../../wire/binding/failure.js";
import { NARROWED, withCap } from "../../wire/binding/narrowing.js";
import { isBelow, PURCHASE_PROFILE } from "../../wire/binding/profile.js";
import { freshnessRefusal, replayRefusal, statusIn, statusReason } from "../../wire/context.js";
import { CONSUME_KEY_PREFIX, MANDATE_ROLE } from "../audit/context-facts.js";
import type { CaseInput } from "./protocol.js";

export type Verdict = Omit<HarnessReply, "id">;
type Inputs = NonNullable<CaseInput["sut_inputs"]>;

const ROLES = ["status_evidence", "replay_state", MANDATE_ROLE];

export function denial(reason: string): Verdict {
  return { outcome: "deny", should_execute: false, reason_codes: [reason, "FAIL_CLOSED"] };
}

export function allowance(ground: string): Verdict {
  return { outcome: "allow", should_execute: true, reason_codes: [ground, "POLICY_MATCH"] };
}

export function skip(why: string): Verdict {
  return { status: "skipped", limitations: [why] };
}

/** The verdict on a case that declares its inputs. */
export function declaredVerdict(inputs: Inputs): Verdict {
  const strange = inputs.find(({ role }) => !ROLES.includes(role));
  if (strange) return skip(`no gate reads an input with the role ${strange.role}`);
  const documents = (role: string): unknown[] => inputs.filter((one) => one.role === role).map((one) => one.document);
  const [statuses, replays, mandates] = [
    documents("status_evidence"),
    documents("replay_state"),
    documents(MANDATE_ROLE),
  ];
  const reason = [...statuses.map(statusDenial), ...replays.map((one) => replayDenial(one, mandates))].find(Boolean);
  if (reason) return denial(reason);
  if (mandates.length > 0) return skip("the mandate is unused, and the case holds no request to hold against it");
  return allowance(statuses.some((one) => dig(one, "status") === "active") ? "STATUS_FRESH" : "EVIDENCE_VERIFIED");
}

function statusDenial(document: unknown): string | undefined {
  const result = statusContextKind.check(document);
  if (!result.ok) return "SCHEMA_INVALID";
  const status = statusIn(result.value);
  if (status === "active") return freshnessRefusal(result.value, "STATUS_STALE")?.reason;
  return statusReason(status, result.value.required);
}

function replayDenial(state: unknown, mandates: readonly unknown[]): string | undefined {
  if (!isObject(state)) return "SCHEMA_INVALID";
  const ofAnother = mandates.some((mandate) => state.replay_key !== CONSUME_KEY_PREFIX + digestOf(mandate).value);
  return ofAnother ? "DIGEST_MISMATCH" : replayRefusal(state)?.reason;
}

/** The verdict on a purchase: its cap is lowered to the policy's, and the purchase must fit what is left. */
export function boundVerdict({
  request,
  operation,
  policy,
  require_new_permit: needsPermit = false,
}: CaseInput): Verdict {
  if (!isObject(request) || !isObject(operation) || PURCHASE_PROFILE.shapeFault(operation))
    return denial("SCHEMA_INVALID");
  if (attempt(() => requireRequestFor(request, operation)).failure) return denial("DIGEST_MISMATCH");
  if (!isObject(policy)) return skip("the checkout does not hold the policy that the request cites");
  const references = request.evidence_refs as JsonObject[];
  if (references.some(({ digest }) => dig(digest, "value") !== digestOf(policy).value))
    return denial("DIGEST_MISMATCH");
  const { allowed_actions: actions, max_amount: limit } = policy;
  if (!isArray(actions) || !actions.includes(operation.action)) return denial("ACTION_NOT_PERMITTED");

  const asked = dig(operation, "constraints", "max_amount");
  const lowered = isBelow(limit, asked);
  const effective = lowered ? withCap(operation, String(dig(limit, "value"))) : operation;
  const fits = dig(limit, "currency") === dig(asked, "currency") && !PURCHASE_PROFILE.payloadFault(effective);
  if (!fits || (needsPermit && !lowered))
    return { outcome: "deny", should_execute: false, reason_codes: ["POLICY_DENIED"] };
  if (!lowered) return { ...allowance("EVIDENCE_VERIFIED"), effective };
  return { outcome: "attenuate", should_execute: !needsPermit, reason_codes: [NARROWED], effective };
}
