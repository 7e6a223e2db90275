// A log of receipts: JSON Lines in which each line is one signed VATE receipt, and each receipt names the one before.
import { isObject } from "@crossfoot/core";
import { copyWith } from "@crossfoot/core/json";
import { canonicalJson } from "../check/canonical/stringify.js";
import type { AdmissionReceipt, PostExecutionReceipt } from "../check/schema/index.js";

type Receipt = AdmissionReceipt | PostExecutionReceipt;

/** A receipt's `log` member, which its signature covers. */
export interface LogLink {
  id: string;
  /** From 1. */
  entry: number;
  /** The SHA-256 of the bytes that were signed for the entry before. The first has none. */
  previous?: string;
}

/** An admission receipt holds its own signature. A post-execution receipt's is added to it, so that it needs no second file. */
export function formatLogLine({ content, proof }: { content: string; proof?: string | undefined }): string {
  return proof === undefined ? content : `${content.slice(0, -1)},"proof":{"format":"detached_jws","jws":"${proof}"}}`;
}

/** The bytes and the signature of a post-execution receipt from a log. Undefined unless its `proof` is a log's, and no more. */
export function readLoggedReceipt(
  receipt: Receipt,
  content = writeSignedText(receipt),
): { content: string; proof: string } | undefined {
  const { format, jws, ...unsigned } = (receipt.proof ?? {}) as Record<string, unknown>;
  if (format !== "detached_jws" || typeof jws !== "string" || Object.keys(unsigned).length > 0) return undefined;
  return { content, proof: jws };
}

export function readLogLink(receipt: Receipt): LogLink | undefined {
  const { log } = receipt as { log?: unknown };
  return isObject(log) && typeof log.id === "string" && Number.isSafeInteger(log.entry)
    ? (log as unknown as LogLink)
    : undefined;
}

/** The canonical JSON of a receipt without its signature: what is signed, and what the next entry of a log cites. */
export function writeSignedText(receipt: Receipt): string {
  const proof = receipt.receipt_type === "admission" ? { ...receipt.proof, jws: undefined } : undefined;
  return canonicalJson(copyWith<object>(receipt, { proof }));
}
