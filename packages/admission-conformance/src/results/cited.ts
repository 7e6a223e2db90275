import { type Finding, sameJson } from "@crossfoot/core";
import type { Bundle, EvidenceFile } from "@crossfoot/core/verify";
import { digestOf, profileHashOf, sha256Hex } from "../check/canonical/digest.js";
import { moneyText, type Money } from "../admit/gates/limits.js";
import { dig } from "../check/values.js";
import { admissionRequestKind } from "../check/kinds/messages.js";
import { citedFile } from "../check/rules/receipts.js";
import type { AdmissionReceipt, AdmissionRequest, EvidenceClaims, Policy } from "../check/schema/index.js";
import { evidenceClaimsKind, policyKind } from "../check/enforceable.js";
import type { Collection } from "./collect.js";
import { entriesOf, faultIn, grouped } from "./entries.js";

export interface Cited {
  /** By the digest that receipts cite. */
  evidence: Map<string, EvidenceClaims>;
  /** Those that Crossfoot's verifier can read, by digest. */
  policies: Map<string, Policy>;
  /** By the receipt that answers each. */
  requests: Map<AdmissionReceipt, AdmissionRequest>;
  files: Bundle["files"];
  findings: Finding[];
}

/** Finds the evidence, policies and requests that the receipts cite, and holds each against what is cited. */
export async function citedAmong(all: readonly EvidenceFile[], { admissions, signed }: Collection): Promise<Cited> {
  const cited: Cited = { evidence: new Map(), policies: new Map(), requests: new Map(), files: [], findings: [] };
  const receipts = admissions.map(({ value }) => value);
  const digests = new Set(receipts.flatMap(({ evidence }) => evidence.map(({ digest }) => digest.value)));
  const policyKey = (policy: unknown): string =>
    JSON.stringify([dig(policy, "policy_id"), dig(policy, "policy_version")]);
  const byPolicy = grouped(receipts, ({ policy }) => policyKey(policy));
  const byRequest = grouped(receipts, ({ request, subject }) => JSON.stringify([subject.actor, request.request_id]));
  const hasSignature = new Set(signed.map(({ file }) => file));

  for (const file of all) {
    const { first, path } = file;
    const ofPolicy = first?.rules === undefined ? undefined : byPolicy.get(policyKey(first));
    const ofRequest =
      first?.evidence_refs === undefined ? undefined : byRequest.get(JSON.stringify([first.actor, first.request_id]));
    const isEvidence = hasSignature.has(file) || first?.evidence_type !== undefined;
    if (!ofPolicy && !ofRequest && !isEvidence) continue;
    const [entry] = await entriesOf(file);
    const value = entry?.value ?? null;
    const mismatch = (message: string): void => {
      if (entry) cited.findings.push(faultIn(entry, citedFile, { pointer: "", message }));
    };
    if (ofPolicy) {
      cited.files.push({ path, role: "policy" });
      const digest = digestOf(value).value;
      const isCited = ofPolicy.some(({ policy }) => (policy.policy_snapshot?.digest.value ?? digest) === digest);
      if (!isCited) mismatch("receipts cite a policy with this id and version, but with other content");
      const result = policyKind.check(value);
      if (result.ok) cited.policies.set(digest, result.value);
    } else if (ofRequest) {
      cited.files.push({ path, role: "admission request" });
      const result = admissionRequestKind.check(value);
      const answering = result.ok ? ofRequest.filter((receipt) => answers(receipt, result.value)) : [];
      if (answering.length === 0) mismatch("a receipt answers a request with this id, but with other content");
      for (const receipt of answering) cited.requests.set(receipt, value as AdmissionRequest);
    } else {
      const digest = [sha256Hex(file.bytes), digestOf(value).value].find((one) => digests.has(one));
      if (digest !== undefined || hasSignature.has(file)) cited.files.push({ path, role: "evidence" });
      const result = evidenceClaimsKind.check(value);
      if (digest !== undefined && result.ok) cited.evidence.set(digest, result.value);
    }
  }
  return cited;
}

/** Compares all that a receipt repeats of its request. */
function answers(
  { request: said, subject, attenuation, decision, evidence }: AdmissionReceipt,
  request: AdmissionRequest,
): boolean {
  const { transaction_id, action, input_hash, principal, runtime, target, constraints } = request;
  const repeated = [said.transaction_id, said.action, said.input_hash, subject.principal, subject.runtime];
  if (!sameJson(repeated, [transaction_id, action, input_hash, principal, runtime])) return false;
  if ((dig(said, "target_resource") ?? target.resource) !== target.resource) return false;
  if (decision.outcome === "deny") return true;
  const amount = (money: unknown): unknown[] => (money ? [dig(money, "currency"), moneyText(money as Money)] : []);
  const digests = (items: readonly { digest: { value: string } }[]): string[] =>
    items.map(({ digest }) => digest.value).sort();
  return (
    sameJson(amount(said.constraints?.max_amount), amount(constraints?.max_amount)) &&
    sameJson(digests(evidence), digests(request.evidence_refs)) &&
    (!attenuation || [input_hash, profileHashOf(request)].includes(attenuation.original_request_hash))
  );
}
