import { InputError, isObject, type JsonObject, show } from "@crossfoot/core";
import { digestOf, profileHashOf } from "../check/canonical/digest.js";
import { canonicalJson } from "../check/canonical/stringify.js";
import { admissionReceiptKind } from "../check/kinds/messages.js";
import { DIGEST_BASIS, isProfileHash, PROFILE } from "../check/profile.js";
import type { AdmissionReceipt, AdmissionRequest } from "../check/schema/index.js";
import { dig, isText } from "../check/values.js";
import { detachedJws, jwsMaker } from "../wire/keys.js";
import { RECEIPT_TYP } from "../wire/signatures.js";
import type { Decision } from "./decide.js";
import type { Examined } from "./gates/evidence.js";
import { type Change, moneyText, nameOf, type Narrowing } from "./gates/limits.js";
import { isHeld } from "./gates/policy.js";
import type { Configuration } from "./settings.js";
import type { EvidenceReference, Signer } from "./types.js";

type Attenuation = NonNullable<AdmissionReceipt["attenuation"]>;
type Constraints = Attenuation["effective_constraints"];
type Item = AdmissionReceipt["evidence"][number];

const RESULTS: Readonly<Record<string, Item["verification"]["result"]>> = {
  EVIDENCE_UNAVAILABLE: "unavailable",
  RUNTIME_PROOF_STALE: "stale",
  STATUS_STALE: "stale",
  STATUS_UNAVAILABLE: "unavailable",
};

export type Hashes = Pick<Attenuation, "original_request_hash" | "effective_request_hash">;

export function hashesOf(asked: AdmissionRequest, granted: AdmissionRequest): Hashes {
  return { original_request_hash: profileHashOf(asked), effective_request_hash: profileHashOf(granted) };
}

/**
 * The unsigned receipt of a decision. `request` may be any JSON if it was refused. An attenuation has `hashes`, which
 * by default are those of the request before and after it.
 */
export function receiptOf(
  request: unknown,
  { verdict, evidence, charges, hashes: known }: Decision,
  now: string,
  configuration: Configuration,
  hashes: Hashes | undefined = known,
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
    verifier: { id: configuration.policy.issuer.id, key_id: configuration.kid },
    request: asked,
    subject: { principal: text("principal"), actor: text("actor"), runtime: text("runtime") },
    evidence: evidence.map(({ reference, examined }) => itemOf(reference, examined, now)),
    policy: citationOf(configuration),
    decision: decisionOf(verdict),
  };
  const { executors } = configuration.policy.rules;
  if (executors) Object.assign(receipt, { executors: [...executors] });
  if (charges.length > 0) Object.assign(receipt, { budgets: charges });
  if (verdict.ok) addTerms(receipt, request as AdmissionRequest, verdict, hashes);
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

function citationOf({ policy, policyRef: policy_ref, policyDigest: value }: Configuration): AdmissionReceipt["policy"] {
  const { policy_id, policy_version } = policy;
  const media_type = "application/vate-policy-snapshot+json";
  const policy_snapshot = { uri: policy_ref, media_type, digest: { alg: "sha-256", value } } as const;
  return { policy_id, policy_version, policy_ref, policy_snapshot };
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
  const who = nameOf({ source });
  if (reason_code === "NEW_PERMIT_REQUIRED") {
    return `${who} asks for ${dig(to, "request_hash") ? "a permit that names this request, and that a person has approved" : "a new permit"}`;
  }
  const value = isObject(to) ? `${String(to.value)} ${String(to.currency)}` : show(to);
  const name = path.split("/")[2] ?? path;
  return from === undefined
    ? `${who} sets ${name} to ${value}`
    : `${who} narrows ${name} from ${show(from)} to ${value}`;
}

function itemOf({ type, uri, protocol_hint, digest }: EvidenceReference, examined: Examined, now: string): Item {
  const method = examined.ok && !examined.signed ? "digest" : "detached-jws";
  const verification: Item["verification"] = { result: "verified", checked_at: now, method };
  if (!examined.ok) {
    verification.result = RESULTS[examined.reason] ?? "failed";
    verification.failure_reason = examined.reason;
  } else if (examined.signed?.claims.status) verification.status_result = examined.signed.claims.status;
  const item: Item = { type, uri, digest: { alg: digest.alg, value: digest.value }, verification };
  if (protocol_hint) item.protocol_hint = protocol_hint;
  return item;
}

function addTerms(receipt: AdmissionReceipt, asked: AdmissionRequest, narrowing: Narrowing, hashes?: Hashes): void {
  const { request, changes } = narrowing;
  if (asked.constraints) receipt.request.constraints = bindingConstraints(asked.constraints);
  if (changes.length === 0) return;
  const held = isHeld(narrowing);
  const effective_constraints = bindingConstraints(request.constraints ?? {});
  effective_constraints.target_resource = request.target.resource;
  if (held) effective_constraints.approval = request.constraints?.approval as NonNullable<Constraints["approval"]>;
  const { original_request_hash, effective_request_hash } = hashes ?? hashesOf(asked, request);
  receipt.attenuation = {
    mode: held ? "require_new_permit" : "narrow",
    original_request_hash,
    effective_request_hash,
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

/**
 * Gives a receipt its `proof`: a detached JWS over its canonical JSON without `proof.jws`, so that it may be laid out
 * anew. The result is the canonical JSON of the signed receipt.
 */
export function receiptSigner(signer: Signer): (receipt: AdmissionReceipt) => Promise<string> {
  const make = jwsMaker(signer, RECEIPT_TYP);
  const { alg, kid } = signer;
  return async (receipt) => {
    const proof = { format: "detached_jws", alg, kid, payload_canonicalization: DIGEST_BASIS } as const;
    receipt.proof = proof;
    const text = canonicalJson(receipt);
    // Another thread signs while the receipt is checked.
    const signing = detachedJws(make, text);
    const { ok, findings } = admissionReceiptKind.check(receipt);
    // `jws` sorts just before `kid`, and no member that sorts after `proof` has a `kid`.
    const at = text.lastIndexOf('"kid":');
    const jws = await signing;
    Object.assign(proof, { jws });
    if (!ok) throw new InputError("the verifier made a receipt that is not valid, and will not issue it", { findings });
    return `${text.slice(0, at)}"jws":"${jws}",${text.slice(at)}`;
  };
}
