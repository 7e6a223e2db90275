// Writes and signs admission receipts, and signs post-execution receipts.
import { InputError, isObject, type JsonObject, show } from "@crossfoot/core";
import { digestOf, profileHashOf } from "../check/canonical/digest.js";
import { canonicalJson } from "../check/canonical/stringify.js";
import { admissionReceiptKind, postExecutionReceiptKind } from "../check/kinds/messages.js";
import { DIGEST_BASIS, isProfileHash, PROFILE } from "../check/profile.js";
import type { AdmissionReceipt, AdmissionRequest, Policy, PostExecutionReceipt } from "../check/schema/index.js";
import { dig, isText } from "../check/values.js";
import { signDetached, createJwsSigner, type Signer } from "../wire/keys.js";
import { EVIDENCE_TYP, RECEIPT_TYP } from "../wire/signatures.js";
import type { Decision } from "./decide.js";
import type { EvidenceReference, Examined } from "./gates/evidence.js";
import { type Change, formatMoney, describeSource, type Narrowing } from "./gates/limits.js";
import { isHeld } from "./gates/policy.js";

type Attenuation = NonNullable<AdmissionReceipt["attenuation"]>;
type Constraints = Attenuation["effective_constraints"];
type Item = AdmissionReceipt["evidence"][number];
type Hashes = Pick<Attenuation, "original_request_hash" | "effective_request_hash">;

export type Receipt = AdmissionReceipt | PostExecutionReceipt;

export interface SignedReceipt<R extends Receipt = Receipt> {
  receipt: R;
  /** Its JSON text. Store this as it is: a post-execution receipt is signed byte for byte. */
  content: string;
  /** The signature of a post-execution receipt. An admission receipt carries its own. */
  proof?: string;
}

/** What a receipt says of each budget that its admission drew on. */
export interface Charge {
  id: string;
  name: string;
  /** This admission's number among the budget's uses, from 1. */
  use: number;
  max_uses?: number;
  max_total?: { currency: string; value: string };
  /** What this admission took from `max_total`. */
  amount?: string;
}

/** A signer, made ready for both kinds of receipt. Each function gives a detached JWS over canonical JSON. */
export interface ReceiptKey extends Pick<Signer, "alg" | "kid"> {
  signAdmission(payload: string): Promise<string>;
  signExecution(payload: string): Promise<string>;
}

/** The parts of a verifier's configuration that its receipts cite. */
export interface Issuer {
  policy: Policy;
  policyDigest: string;
  policyRef: string;
  key: ReceiptKey;
}

const RESULTS: Readonly<Record<string, Item["verification"]["result"]>> = {
  EVIDENCE_UNAVAILABLE: "unavailable",
  RUNTIME_PROOF_STALE: "stale",
  STATUS_STALE: "stale",
  STATUS_UNAVAILABLE: "unavailable",
};

export function createReceiptKey(signer: Signer): ReceiptKey {
  const [admissions, executions] = [createJwsSigner(signer, RECEIPT_TYP), createJwsSigner(signer, EVIDENCE_TYP)];
  return {
    alg: signer.alg,
    kid: signer.kid,
    signAdmission: (payload) => signDetached(admissions, payload),
    signExecution: (payload) => signDetached(executions, payload),
  };
}

/**
 * Checks a receipt and fixes the bytes to be signed; `sign` then completes `signed`. An admission receipt gets a
 * `proof` over its canonical JSON without `proof.jws`, so that it may be laid out anew.
 */
export function prepareReceipt<R extends Receipt>(
  receipt: R,
  key: ReceiptKey,
): { signed: SignedReceipt<R>; payload: string; sign: () => Promise<void> } {
  const isAdmission = receipt.receipt_type === "admission";
  const proof = { format: "detached_jws", alg: key.alg, kid: key.kid, payload_canonicalization: DIGEST_BASIS } as const;
  if (isAdmission) receipt.proof = proof;
  const { ok, findings } = (isAdmission ? admissionReceiptKind : postExecutionReceiptKind).check(receipt);
  if (!ok) throw new InputError("the verifier made a receipt that is not valid, and will not issue it", { findings });
  const payload = canonicalJson(receipt);
  const signed: SignedReceipt<R> = { receipt, content: payload };

  async function signAdmission(): Promise<void> {
    const jws = await key.signAdmission(payload);
    Object.assign(proof, { jws });
    // `jws` sorts just before `kid`, and no member that sorts after `proof` has a `kid`.
    const at = payload.lastIndexOf('"kid":');
    signed.content = `${payload.slice(0, at)}"jws":"${jws}",${payload.slice(at)}`;
  }
  async function signExecution(): Promise<void> {
    signed.proof = await key.signExecution(payload);
  }
  return { signed, payload, sign: isAdmission ? signAdmission : signExecution };
}

/** Signs a receipt that no store keeps. */
export async function signReceipt<R extends Receipt>(receipt: R, key: ReceiptKey): Promise<SignedReceipt<R>> {
  const { signed, sign } = prepareReceipt(receipt, key);
  await sign();
  return signed;
}

/** A decision, after the store has had its say. */
export interface Outcome extends Decision {
  charges?: Charge[] | undefined;
  /** For an attenuation. By default, those of the request before and after it. */
  hashes?: Hashes | undefined;
}

/** The unsigned receipt of a decision. `request` may be any JSON if it was refused. */
export function draftAdmissionReceipt(
  request: unknown,
  { verdict, evidence, basis, charges = [], hashes }: Outcome,
  now: string,
  issuer: Issuer,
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
    expires_at: verdict.ok && basis ? basis.expiresAt : now,
    verifier: { id: issuer.policy.issuer.id, key_id: issuer.key.kid },
    request: asked,
    subject: { principal: text("principal"), actor: text("actor"), runtime: text("runtime") },
    evidence: evidence.map(({ reference, examined }) => describeEvidence(reference, examined, now)),
    policy: citePolicy(issuer),
    decision: describeVerdict(verdict),
  };
  const { executors } = issuer.policy.rules;
  if (executors) Object.assign(receipt, { executors: [...executors] });
  if (charges.length > 0) Object.assign(receipt, { budgets: charges });
  if (verdict.ok) addTerms(receipt, request as AdmissionRequest, verdict, hashes);
  else if (evidence.every(({ examined }) => examined.ok)) {
    const verification = { checked_at: now, method: "request", failure_reason: verdict.reason };
    const inline = { type: "admission_request", uri: "inline:admission-request" } as const;
    receipt.evidence.push({
      ...inline,
      digest: digestOf(request),
      verification: { result: "failed", ...verification },
    });
  }
  return receipt;
}

function citePolicy({ policy, policyRef: policy_ref, policyDigest: value }: Issuer): AdmissionReceipt["policy"] {
  const { policy_id, policy_version } = policy;
  const media_type = "application/vate-policy-snapshot+json";
  const policy_snapshot = { uri: policy_ref, media_type, digest: { alg: "sha-256", value } } as const;
  return { policy_id, policy_version, policy_ref, policy_snapshot };
}

function describeVerdict(verdict: Decision["verdict"]): AdmissionReceipt["decision"] {
  if (!verdict.ok) {
    return { outcome: "deny", reason_codes: [verdict.reason, "FAIL_CLOSED"], human_readable_summary: verdict.message };
  }
  if (verdict.changes.length === 0) {
    const human_readable_summary = "the evidence holds, and the request is within every limit";
    return { outcome: "allow", reason_codes: ["EVIDENCE_VERIFIED", "POLICY_MATCH"], human_readable_summary };
  }
  const human_readable_summary = verdict.changes.map(describeChange).join("; ");
  return { outcome: "attenuate", reason_codes: verdict.reasons, human_readable_summary };
}

function describeChange({ path, from, to, reason_code, source_evidence_ref: source }: Change): string {
  const who = describeSource({ source });
  if (reason_code === "NEW_PERMIT_REQUIRED") {
    return `${who} asks for ${dig(to, "request_hash") ? "a permit that names this request, and that a person has approved" : "a new permit"}`;
  }
  const value = isObject(to) ? `${String(to.value)} ${String(to.currency)}` : show(to);
  const name = path.split("/")[2] ?? path;
  return from === undefined
    ? `${who} sets ${name} to ${value}`
    : `${who} narrows ${name} from ${show(from)} to ${value}`;
}

function describeEvidence(
  { type, uri, protocol_hint, digest }: EvidenceReference,
  examined: Examined,
  now: string,
): Item {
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
  if (asked.constraints) receipt.request.constraints = pickBindingConstraints(asked.constraints);
  if (changes.length === 0) return;
  const held = isHeld(narrowing);
  const effective_constraints = pickBindingConstraints(request.constraints ?? {});
  effective_constraints.target_resource = request.target.resource;
  if (held) effective_constraints.approval = request.constraints?.approval as NonNullable<Constraints["approval"]>;
  receipt.attenuation = {
    mode: held ? "require_new_permit" : "narrow",
    ...(hashes ?? { original_request_hash: profileHashOf(asked), effective_request_hash: profileHashOf(request) }),
    changes,
    effective_constraints,
    require_new_permit: held,
  };
}

/** Only what binds an execution is repeated: receipts travel, and the rest may hold tokens. */
function pickBindingConstraints(constraints: JsonObject): Constraints {
  const { max_amount: cap, tool_allowlist: tools } = constraints as Constraints;
  const binding: Constraints = {};
  if (cap) binding.max_amount = { currency: cap.currency, value: formatMoney(cap) };
  if (tools) binding.tool_allowlist = [...tools];
  return binding;
}
