import { type Finding, findingOf } from "@crossfoot/core";
import { canonicalJson } from "../canonical/stringify.js";
import { executionRefusals } from "../gates/execution.js";
import { linkedReasonCodes } from "../gates/linkage.js";
import { refuse, type Refusal } from "../gates/refusal.js";
import { admissionReceiptKind, postExecutionReceiptKind, trustBundleKind } from "../kinds/messages.js";
import { brokenLink, receiptSignature } from "../rules/link.js";
import type { AdmissionReceipt, PostExecutionReceipt, TrustBundle } from "../schema/index.js";
import { usable } from "./inputs.js";
import { bytesOf, EVIDENCE_TYP, RECEIPT_TYP } from "./sign.js";
import { jsonOf, Signatures } from "./signatures.js";
import type { Evidence, PublicKeySource } from "./types.js";

export interface Link {
  ok: boolean;
  /** VATE's `POST_EXEC_…` codes, or those of a sound link. */
  reasonCodes: string[];
  /** Pointers are within the post-execution receipt. */
  findings: Finding[];
}

export interface Trust {
  trustBundle: TrustBundle;
  publicKey: PublicKeySource;
}

const UNSIGNED = refuse("SIGNATURE_INVALID", { pointer: "", message: "it has no signature" });
const NOT_JSON = refuse("SCHEMA_INVALID", { pointer: "", message: "only JSON in UTF-8 can be signed" });

/**
 * Holds a post-execution receipt against its admission receipt. It looks at no signature.
 *
 * @example
 * const { ok, reasonCodes } = linkReceipts(admission.receipt, postExecutionReceipt);
 */
export function linkReceipts(admission: AdmissionReceipt, post: PostExecutionReceipt): Link {
  const refusals = executionRefusals(admission, post);
  const findings = refusals.map(({ reason, pointer, message, expected, actual }) =>
    findingOf(brokenLink, postExecutionReceiptKind.id, {
      pointer,
      message: `${reason}: ${message}`,
      ...(expected !== undefined && { expected, actual }),
    }),
  );
  const ok = refusals.length === 0;
  return {
    ok,
    reasonCodes: ok ? linkedReasonCodes(post) : [...new Set(refusals.map(({ reason }) => reason))],
    findings,
  };
}

/**
 * What is wrong with the signature in an admission receipt; nothing if it holds. The key must be trusted for
 * `admission_receipt` as of the receipt's `issued_at`.
 *
 * @example
 * const [fault] = await verifyAdmissionReceipt(receipt, { trustBundle, publicKey });
 */
export async function verifyAdmissionReceipt(receipt: AdmissionReceipt, trust: Trust): Promise<Finding[]> {
  const { jws, ...proof } = (receipt.proof ?? {}) as Record<string, unknown>;
  const statement = {
    typ: RECEIPT_TYP,
    issuer: receipt.verifier.id,
    evidenceType: "admission_receipt",
    checkedAt: receipt.issued_at,
  };
  const payload = bytesOf(canonicalJson({ ...receipt, proof }));
  const refusal =
    typeof jws === "string" ? await signaturesOf(trust).detachedRefusal(jws, payload, statement) : UNSIGNED;
  return signatureFindings(refusal, admissionReceiptKind.id, "/proof");
}

/** The same for a post-execution receipt, whose exact bytes are signed as evidence is. */
export async function verifyPostExecutionReceipt({ content, proof }: Evidence, trust: Trust): Promise<Finding[]> {
  const value = jsonOf(content);
  if (value === undefined) return signatureFindings(NOT_JSON, postExecutionReceiptKind.id, "");
  const { issuer, issued_at: checkedAt } = usable(postExecutionReceiptKind, value);
  const statement = { typ: EVIDENCE_TYP, issuer: issuer.id, evidenceType: "post_execution_receipt", checkedAt };
  const refusal =
    proof === undefined ? UNSIGNED : await signaturesOf(trust).detachedRefusal(proof, bytesOf(content), statement);
  return signatureFindings(refusal, postExecutionReceiptKind.id, "/issuer");
}

function signaturesOf({ trustBundle, publicKey }: Trust): Signatures {
  return new Signatures(usable(trustBundleKind, trustBundle), publicKey);
}

function signatureFindings(refusal: Refusal | undefined, kind: string, pointer: string): Finding[] {
  if (!refusal) return [];
  return [findingOf(receiptSignature, kind, { pointer, message: `${refusal.reason}: ${refusal.message}` })];
}
