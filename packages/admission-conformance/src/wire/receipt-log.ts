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

/** A receipt's link, and the SHA-256 of its `writeSignedText`. */
export interface LogEntry<T> {
  link: LogLink;
  digest: string;
  at: T;
  /** The file that holds it, if that is the log's own, to which entries are only appended. */
  segment: string | undefined;
}

interface LogBreak<T> {
  /** The receipt at which the break shows. */
  at: T;
  /** `start`: the first entries were not given. `gap`: later ones are missing. `fork`: two histories are mixed, or a file was rearranged. */
  kind: "start" | "gap" | "fork";
  message: string;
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

/** Where the chains among some receipts are broken. Outside a segment, they may come in any order, and more than once. */
export function findLogBreaks<T>(given: readonly LogEntry<T>[]): LogBreak<T>[] {
  const entries = given.toSorted(({ link: a }, { link: b }) =>
    a.id === b.id ? a.entry - b.entry : a.id < b.id ? -1 : 1,
  );
  const rearranged = given.flatMap(({ link, at, segment }, index): LogBreak<T>[] => {
    const before = given[index - 1];
    if (!segment || before?.segment !== segment || before.link.entry < link.entry) return [];
    return [{ at, kind: "fork", message: `entry ${link.entry} of its log stands after entry ${before.link.entry}` }];
  });
  const unlinked = entries.flatMap(({ link: { id, entry, previous }, digest, at }, index): LogBreak<T>[] => {
    const before = entries[index - 1]?.link.id === id ? entries[index - 1] : undefined;
    const [first, last] = [(before?.link.entry ?? 0) + 1, entry - 1];
    if (first <= last) {
      const missing = first === last ? `entry ${first} of its log is` : `entries ${first} to ${last} of its log are`;
      return [{ at, kind: before ? "gap" : "start", message: `${missing} missing` }];
    }
    if (before?.link.entry === entry) {
      return before.digest === digest ? [] : [{ at, kind: "fork", message: `its log has another entry ${entry}` }];
    }
    const message = `entry ${last} of its log is not the one that this receipt follows`;
    return previous === before?.digest ? [] : [{ at, kind: "fork", message }];
  });
  return [...rearranged, ...unlinked];
}

/** The canonical JSON of a receipt without its signature: what is signed, and what the next entry of a log cites. */
export function writeSignedText(receipt: Receipt): string {
  const proof = receipt.receipt_type === "admission" ? { ...receipt.proof, jws: undefined } : undefined;
  return canonicalJson(copyWith<object>(receipt, { proof }));
}
