import { errorMessage, type Finding, findingOf } from "@crossfoot/core";
import { compareInstants } from "@crossfoot/core/formats";
import type { UncheckedAdmission, UncheckedExecution } from "../check/decision.js";
import { evidenceClaimsKind, copyReliable } from "../check/enforceable.js";
import { admissionReceiptKind, postExecutionReceiptKind, trustBundleKind } from "../check/kinds/messages.js";
import { receiptSignature } from "../check/rules/jobs.js";
import type { AdmissionReceipt, EvidenceClaims } from "../check/schema/index.js";
import { readRfc3339 } from "../check/time.js";
import type { Unchecked } from "../check/values.js";
import { toBytes, readJson } from "./content.js";
import { writeSignedText } from "./receipt-log.js";
import { malformed, type Refusal, refuse } from "./refusal.js";
import {
  type Evidence,
  EVIDENCE_TYP,
  RECEIPT_TYP,
  Signatures,
  type Statement,
  type Trust,
  type Verified,
} from "./signatures.js";

const UNSIGNED = refuse("SIGNATURE_INVALID", "it has no signature");
const UNDATED = malformed("it has no valid issued_at");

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

  /** A refusal that `isExcused` gives no finding: the caller accounts for it in another way. */
  constructor(
    { trustBundle, publicKey, now = Date.now() }: TrustAt,
    private readonly isExcused: (refusal: Refusal) => boolean = () => false,
  ) {
    this.signatures = new Signatures(copyReliable(trustBundleKind, trustBundle), publicKey);
    this.now = new Date(now).toISOString();
  }

  async admission(receipt: AdmissionReceipt, signedText = writeSignedText(receipt)): Promise<Finding[]> {
    const { verifier, issued_at: signedAt } = receipt;
    const jws = (receipt as UncheckedAdmission).proof?.jws;
    const statement = this.state(RECEIPT_TYP, verifier.id, "admission_receipt", signedAt);
    const verified =
      typeof jws === "string" ? await this.signatures.detached(jws, toBytes(signedText), statement) : UNSIGNED;
    return this.report(verified, admissionReceiptKind.id, "/proof");
  }

  /** `parsed` is the content, if the caller has read it. */
  async execution({ content, proof }: Evidence, parsed?: UncheckedExecution): Promise<Finding[]> {
    const kind = postExecutionReceiptKind.id;
    const read = parsed ? ({ ok: true, value: parsed } as const) : readJson(content);
    if (!read.ok) return this.report(read, kind, read.pointer);
    const { issued_at: issued, execution, issuer }: UncheckedExecution = read.value ?? {};
    if (!isTime(issued)) return this.report(UNDATED, kind, "");
    // It cannot have been signed before what it reports, so an earlier date does not bring a retired key back.
    const finished = execution?.finished_at;
    const signedAt = isTime(finished) && compareInstants(finished, issued) > 0 ? finished : issued;
    const statement = this.state(EVIDENCE_TYP, issuer?.id, "post_execution_receipt", signedAt);
    const verified =
      proof === undefined ? UNSIGNED : await this.signatures.detached(proof, toBytes(content), statement);
    return this.report(verified, kind, "/issuer");
  }

  /** The signature of a piece of evidence, as of its `issued_at`. */
  async evidence({ content, proof = "" }: Evidence): Promise<Finding[]> {
    const [read, kind] = [readJson(content), evidenceClaimsKind.id];
    if (!read.ok) return this.report(read, kind, read.pointer);
    const { issuer, evidence_type: type, issued_at: signedAt }: Unchecked<EvidenceClaims> = read.value ?? {};
    if (!isTime(signedAt)) return this.report(UNDATED, kind, "");
    const statement = this.state(EVIDENCE_TYP, issuer, String(type), signedAt);
    return this.report(await this.signatures.evidence({ content, proof }, read.value, statement), kind, "");
  }

  private state(typ: string, issuer: unknown, evidenceType: string, signedAt: string): Statement {
    return { typ, issuer, evidenceType, signedAt, now: this.now };
  }

  private report(verified: Verified, kind: string, pointer: string): Finding[] {
    if (verified.ok || this.isExcused(verified)) return [];
    const cause = verified.cause === undefined ? "" : `: ${errorMessage(verified.cause)}`;
    return [findingOf(receiptSignature, kind, { pointer, message: `${verified.reason}: ${verified.message}${cause}` })];
  }
}

function isTime(value: unknown): value is string {
  return readRfc3339(value) !== undefined;
}
