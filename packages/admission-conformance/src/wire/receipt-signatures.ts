import { errorMessage, type Finding, findingOf } from "@crossfoot/core";
import { compareInstants } from "@crossfoot/core/formats";
import { copyWith } from "../check/canonical/spellings.js";
import { canonicalJson } from "../check/canonical/stringify.js";
import { evidenceClaimsKind, reliableCopy } from "../check/enforceable.js";
import { admissionReceiptKind, postExecutionReceiptKind, trustBundleKind } from "../check/kinds/messages.js";
import { receiptSignature } from "../check/rules/receipts.js";
import type { AdmissionReceipt } from "../check/schema/index.js";
import { readRfc3339 } from "../check/time.js";
import { dig } from "../check/values.js";
import { bytesOf, readJson } from "./content.js";
import { malformed, refuse } from "./refusal.js";
import { type Evidence, EVIDENCE_TYP, RECEIPT_TYP, Signatures, type Trust, type Verified } from "./signatures.js";

const UNSIGNED = refuse("SIGNATURE_INVALID", { pointer: "", message: "it has no signature" });
const UNDATED = malformed({ pointer: "", message: "it has no valid issued_at" });

/** `now` is milliseconds since the epoch, the clock's by default. A key that is revoked by then verifies nothing. */
export type TrustAt = Trust & { now?: number | undefined };

/**
 * What is wrong with the signature in an admission receipt; nothing if it holds. The key must be trusted for
 * `admission_receipt` as of the receipt's `issued_at`.
 *
 * @example
 * const [fault] = await verifyAdmissionReceipt(receipt, { trustBundle, publicKey });
 */
export async function verifyAdmissionReceipt(receipt: AdmissionReceipt, trust: TrustAt): Promise<Finding[]> {
  return new ReceiptSignatures(trust).admission(receipt);
}

/** The same for a post-execution receipt, whose exact bytes are signed as evidence is. */
export async function verifyPostExecutionReceipt(receipt: Evidence, trust: TrustAt): Promise<Finding[]> {
  return new ReceiptSignatures(trust).execution(receipt);
}

/** Verifies many receipts against one trust bundle, importing each key once. */
export class ReceiptSignatures {
  private readonly signatures: Signatures;
  private readonly now: string;

  constructor({ trustBundle, publicKey, now = Date.now() }: TrustAt) {
    this.signatures = new Signatures(reliableCopy(trustBundleKind, trustBundle), publicKey);
    this.now = new Date(now).toISOString();
  }

  async admission(receipt: AdmissionReceipt): Promise<Finding[]> {
    const { jws, ...proof } = (receipt.proof ?? {}) as Record<string, unknown>;
    const { verifier, issued_at: signedAt } = receipt;
    const statement = {
      typ: RECEIPT_TYP,
      issuer: verifier.id,
      evidenceType: "admission_receipt",
      signedAt,
      now: this.now,
    };
    const payload = bytesOf(canonicalJson(copyWith<object>(receipt, { proof })));
    const verified = typeof jws === "string" ? await this.signatures.detached(jws, payload, statement) : UNSIGNED;
    return findingsOf(verified, admissionReceiptKind.id, "/proof");
  }

  async execution({ content, proof }: Evidence): Promise<Finding[]> {
    const kind = postExecutionReceiptKind.id;
    const read = readJson(content);
    if (!read.ok) return findingsOf(read, kind, read.pointer);
    const [issued, finished] = [dig(read.value, "issued_at"), dig(read.value, "execution", "finished_at")];
    if (!isTime(issued)) return findingsOf(UNDATED, kind, "");
    // It cannot have been signed before what it reports, so an earlier date does not bring a retired key back.
    const signedAt = isTime(finished) && compareInstants(finished, issued) > 0 ? finished : issued;
    const issuer = dig(read.value, "issuer", "id");
    const statement = { typ: EVIDENCE_TYP, issuer, evidenceType: "post_execution_receipt", signedAt, now: this.now };
    const verified =
      proof === undefined ? UNSIGNED : await this.signatures.detached(proof, bytesOf(content), statement);
    return findingsOf(verified, kind, "/issuer");
  }

  /** The signature of a piece of evidence, as of its `issued_at`. */
  async evidence({ content, proof = "" }: Evidence): Promise<Finding[]> {
    const read = readJson(content);
    if (!read.ok) return findingsOf(read, evidenceClaimsKind.id, read.pointer);
    const [issuer, type, signedAt] = ["issuer", "evidence_type", "issued_at"].map((key) => dig(read.value, key));
    if (!isTime(signedAt)) return findingsOf(UNDATED, evidenceClaimsKind.id, "");
    const statement = {
      typ: EVIDENCE_TYP,
      issuer,
      evidenceType: String(type),
      signedAt,
      now: this.now,
    };
    return findingsOf(
      await this.signatures.evidence({ content, proof }, read.value, statement),
      evidenceClaimsKind.id,
      "",
    );
  }
}

function isTime(value: unknown): value is string {
  return readRfc3339(value) !== undefined;
}

function findingsOf(verified: Verified, kind: string, pointer: string): Finding[] {
  if (verified.ok) return [];
  const cause = verified.cause === undefined ? "" : `: ${errorMessage(verified.cause)}`;
  return [findingOf(receiptSignature, kind, { pointer, message: `${verified.reason}: ${verified.message}${cause}` })];
}
