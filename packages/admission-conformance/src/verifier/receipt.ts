import { isObject, type JsonObject, show } from "@crossfoot/core";
import { digestOf, profileHashOf } from "../canonical/digest.js";
import { type Change, moneyText, nameOf, type Narrowing } from "../gates/limits.js";
import { isProfileHash, PROFILE } from "../gates/profile.js";
import { dig, isText } from "../gates/values.js";
import type { AdmissionReceipt, AdmissionRequest } from "../schema/index.js";
import type { Decision } from "./decide.js";
import type { Examined } from "./evidence.js";
import type { EvidenceReference } from "./types.js";

type Attenuation = NonNullable<AdmissionReceipt["attenuation"]>;
type Constraints = Attenuation["effective_constraints"];
type Item = AdmissionReceipt["evidence"][number];

const RESULTS: Readonly<Record<string, Item["verification"]["result"]>> = {
  EVIDENCE_UNAVAILABLE: "unavailable",
  RUNTIME_PROOF_STALE: "stale",
  STATUS_STALE: "stale",
};

/** The unsigned receipt of a decision. `request` may be any JSON if it was refused. */
export function receiptOf(
  request: unknown,
  { verdict, evidence }: Decision,
  now: string,
  issuer: Pick<AdmissionReceipt, "verifier" | "policy">,
): AdmissionReceipt {
  const text = (...keys: string[]): string => {
    const value = dig(request, ...keys);
    return isText(value) ? value : "unknown";
  };
  const inputHash = dig(request, "input_hash");
  const asked = {
    request_id: text("request_id"),
    transaction_id: text("transaction_id"),
    action: text("action"),
    input_hash: isProfileHash(inputHash) ? inputHash : profileHashOf(request),
    audience: text("audience"),
    target_audience: text("target", "audience"),
    target_resource: text("target", "resource"),
  };
  const receipt: AdmissionReceipt = {
    version: "vate-0.3",
    profile: PROFILE,
    receipt_type: "admission",
    receipt_id: `admrec-${crypto.randomUUID()}`,
    issued_at: now,
    expires_at: verdict.ok ? verdict.expiresAt : now,
    verifier: { ...issuer.verifier },
    request: asked,
    subject: { principal: text("principal"), actor: text("actor"), runtime: text("runtime") },
    evidence: evidence.map(({ reference, examined }) => itemOf(reference, examined, now)),
    policy: issuer.policy,
    decision: decisionOf(verdict),
  };
  if (verdict.ok) addTerms(receipt, request as AdmissionRequest, verdict);
  else if (evidence.every(({ examined }) => examined.ok)) {
    const verification = {
      result: "failed",
      checked_at: now,
      method: "request",
      failure_reason: verdict.reason,
    } as const;
    const inline = { type: "admission_request", uri: "inline:admission-request" } as const;
    receipt.evidence.push({ ...inline, digest: digestOf(request), verification });
  }
  return receipt;
}

function decisionOf(verdict: Decision["verdict"]): AdmissionReceipt["decision"] {
  if (!verdict.ok) {
    return { outcome: "deny", reason_codes: [verdict.reason, "FAIL_CLOSED"], human_readable_summary: verdict.message };
  }
  if (verdict.changes.length === 0) {
    const human_readable_summary = "the evidence holds, and the request is within every limit";
    return { outcome: "allow", reason_codes: ["EVIDENCE_VERIFIED", "POLICY_MATCH"], human_readable_summary };
  }
  const human_readable_summary = verdict.changes.map(describe).join("; ");
  return { outcome: "attenuate", reason_codes: verdict.reasons, human_readable_summary };
}

function describe({ path, from, to, reason_code, source_evidence_ref: source }: Change): string {
  if (reason_code === "NEW_PERMIT_REQUIRED") return "the policy asks for a permit that a person has approved";
  const who = nameOf({ source });
  const value = isObject(to) ? `${String(to.value)} ${String(to.currency)}` : show(to);
  const name = path.split("/")[2] ?? path;
  return from === undefined
    ? `${who} sets ${name} to ${value}`
    : `${who} narrows ${name} from ${show(from)} to ${value}`;
}

function itemOf({ type, uri, protocol_hint, digest }: EvidenceReference, examined: Examined, now: string): Item {
  const method = examined.ok && !examined.claims ? "digest" : "detached-jws";
  const verification: Item["verification"] = { result: "verified", checked_at: now, method };
  if (!examined.ok) {
    verification.result = RESULTS[examined.reason] ?? "failed";
    verification.failure_reason = examined.reason;
  } else if (examined.claims?.status) verification.status_result = examined.claims.status;
  const item: Item = { type, uri, digest: { alg: digest.alg, value: digest.value }, verification };
  if (protocol_hint) item.protocol_hint = protocol_hint;
  return item;
}

function addTerms(receipt: AdmissionReceipt, asked: AdmissionRequest, { request, changes, reasons }: Narrowing): void {
  if (asked.constraints) receipt.request.constraints = bindingConstraints(asked.constraints);
  if (changes.length === 0) return;
  const held = reasons.includes("NEW_PERMIT_REQUIRED");
  const effective_constraints = bindingConstraints(request.constraints ?? {});
  effective_constraints.target_resource = request.target.resource;
  if (held) effective_constraints.approval = request.constraints?.approval as NonNullable<Constraints["approval"]>;
  receipt.attenuation = {
    mode: held ? "require_new_permit" : "narrow",
    original_request_hash: profileHashOf(asked),
    effective_request_hash: profileHashOf(request),
    changes,
    effective_constraints,
    require_new_permit: held,
  };
}

/** Only what binds an execution is repeated: receipts travel, and the rest may hold tokens. */
function bindingConstraints(constraints: JsonObject): Constraints {
  const { max_amount: cap, tool_allowlist: tools } = constraints as Constraints;
  const binding: Constraints = {};
  if (cap) binding.max_amount = { currency: cap.currency, value: moneyText(cap) };
  if (tools) binding.tool_allowlist = [...tools];
  return binding;
}
