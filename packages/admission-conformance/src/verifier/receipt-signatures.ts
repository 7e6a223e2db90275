import { type Finding, findingOf } from "@crossfoot/core";
import { copyWith } from "../canonical/spellings.js";
import { canonicalJson } from "../canonical/stringify.js";
import { refuse, type Refusal } from "../gates/refusal.js";
import { dig } from "../gates/values.js";
import { admissionReceiptKind, postExecutionReceiptKind, trustBundleKind } from "../kinds/messages.js";
import { receiptSignature } from "../rules/link.js";
import type { AdmissionReceipt } from "../schema/index.js";
import { bytesOf, readJson } from "./content.js";
import { usable } from "./inputs.js";
import { EVIDENCE_TYP, RECEIPT_TYP, Signatures } from "./signatures.js";
import type { Evidence, Trust } from "./types.js";

const UNSIGNED = refuse("SIGNATURE_INVALID", { pointer: "", message: "it has no signature" });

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
  const payload = bytesOf(canonicalJson(copyWith<object>(receipt, { proof })));
  const refusal =
    typeof jws === "string" ? await signaturesOf(trust).detachedRefusal(jws, payload, statement) : UNSIGNED;
  return signatureFindings(refusal, admissionReceiptKind.id, "/proof");
}

/** The same for a post-execution receipt, whose exact bytes are signed as evidence is. */
export async function verifyPostExecutionReceipt({ content, proof }: Evidence, trust: Trust): Promise<Finding[]> {
  const read = readJson(content);
  if (!read.ok) return signatureFindings(read, postExecutionReceiptKind.id, read.pointer);
  const statement = {
    typ: EVIDENCE_TYP,
    issuer: dig(read.value, "issuer", "id"),
    evidenceType: "post_execution_receipt",
    checkedAt: dig(read.value, "issued_at") ?? null,
  };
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
