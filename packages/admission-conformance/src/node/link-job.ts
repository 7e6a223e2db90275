import { type Finding, InputError, type Kind } from "@crossfoot/core";
import { dig } from "../check/values.js";
import { admissionReceiptKind, postExecutionReceiptKind } from "../check/kinds/messages.js";
import { type Link, linkReceipts } from "../wire/link.js";
import { verifyAdmissionReceipt, verifyPostExecutionReceipt } from "../wire/receipt-signatures.js";
import { readEvidence } from "./evidence-files.js";
import { type ExactRecord, readExactRecord } from "./exact-record.js";
import { readTrust } from "./key-files.js";

export interface FileLink extends Link {
  /** `ok` and `reasonCodes` speak of the link alone. A signature that fails is among the findings. */
  signatures: "verified" | "failed" | "not checked";
}

/**
 * Holds a post-execution receipt's file against its admission's. Signatures are verified if there is a trust bundle.
 * A receipt that is faulty in itself is `SCHEMA_INVALID`.
 *
 * @example
 * const { findings, signatures } = await linkFiles("receipt.json", "done.json", "trust.json");
 */
export async function linkFiles(admissionPath: string, postPath: string, trustBundlePath?: string): Promise<FileLink> {
  const [admission, post] = [await readExactRecord(admissionPath), await readExactRecord(postPath)];
  const trust = trustBundlePath === undefined ? undefined : await readTrust(trustBundlePath);
  if (dig(admission.value, "receipt_type") === "post_execution" && dig(post.value, "receipt_type") === "admission") {
    throw new InputError("the receipts are the wrong way round", {
      reason: "invalid-option",
      hint: "Name the admission receipt first.",
    });
  }
  const [first, second] = [checked(admission, admissionReceiptKind), checked(post, postExecutionReceiptKind)];
  if (!first.receipt || !second.receipt) {
    const findings = [...first.errors, ...second.errors];
    return { ok: false, reasonCodes: ["SCHEMA_INVALID"], findings, signatures: "not checked" };
  }
  const unsigned = trust && [
    ...(await verifyAdmissionReceipt(first.receipt, trust)).map(admission.place),
    ...(await verifyPostExecutionReceipt(readEvidence(postPath), trust)).map(post.place),
  ];
  const link = linkReceipts(first.receipt, second.receipt);
  const signatures = !unsigned ? "not checked" : unsigned.length > 0 ? "failed" : "verified";
  return { ...link, findings: [...(unsigned ?? []), ...link.findings.map(post.place)], signatures };
}

function checked<T>({ value, faults, place }: ExactRecord, kind: Kind<T>): { receipt?: T; errors: Finding[] } {
  if (faults.length > 0) return { errors: faults };
  const result = kind.check(value);
  if (result.ok) return { receipt: result.value, errors: [] };
  return { errors: result.findings.filter(({ severity }) => severity === "error").map(place) };
}
