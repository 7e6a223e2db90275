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

/** What a receipt's digests are taken over. */
export interface ReceiptTexts {
  /** What `writeSignedText` gives. */
  signed: string;
  /** An admission receipt's canonical JSON, by whose digest its execution cites it. */
  whole: string;
}

export function writeTexts(receipt: Receipt): ReceiptTexts {
  const whole = receipt.receipt_type === "admission" ? canonicalJson(receipt) : "";
  return { signed: (whole && cutSignature(receipt, whole)) || writeSignedText(receipt), whole };
}

/**
 * `writeTexts`, cut from the JSON `text` that `receipt` was parsed from, which takes a fraction of the time. Undefined
 * unless that text is shown to be canonical, but for the signature that a log appends.
 */
export function cutTexts(receipt: Receipt, text: string): ReceiptTexts | undefined {
  const signed = text.length <= LONGEST_CUT && cutSignature(receipt, text);
  const appended = receipt.receipt_type === "admission" ? undefined : "proof";
  return signed && hasSortedKeys(receipt, appended) && CANONICAL_TOKENS.test(text)
    ? { signed, whole: text }
    : undefined;
}

/** The receipt's `text` without its signature, if that stands where a guard puts it. */
function cutSignature({ receipt_type: type, proof }: Receipt, text: string): string | undefined {
  if (type !== "admission" && !proof) return text;
  const jws = (proof as { jws?: unknown } | undefined)?.jws;
  if (typeof jws !== "string" || jws.includes('"')) return undefined;
  if (type !== "admission") {
    const ending = formatLogLine({ content: "}", proof: jws });
    return text.slice(-ending.length) === ending ? `${text.slice(0, -ending.length)}}` : undefined;
  }
  // It must be the only member of its name. A search is quickest from a rare letter.
  const [start, member] = [text.indexOf('jws":') - 2, `,"jws":"${jws}"`];
  const end = start + member.length;
  const isOnlyOne = text.slice(start, end) === member && !text.includes('jws":', end);
  return isOnlyOne ? text.slice(0, start) + text.slice(end) : undefined;
}

const PLAIN = String.raw`[ !#-[\]-~]*`;
const ESCAPE = String.raw`\\(?:["\\bfnrt]|u(?!00[0-7])[\da-f]{4})`;
const INTEGER = String.raw`(?:0|-?[1-9]\d{0,14})(?=[,\]}])`;
/** JSON with no spaces, no escape in a key, and each string and number in a form that canonical JSON leaves alone. */
const CANONICAL_TOKENS = new RegExp(
  String.raw`^(?:"${PLAIN}(?:":|"|(?:${ESCAPE}${PLAIN})+")|[,{}[\]]|${INTEGER}|true|false|null)+$`,
);
/** A longer text could overflow the stack of the pattern above. */
const LONGEST_CUT = 100_000;

/** The key `appended` may stand anywhere. */
function hasSortedKeys(value: unknown, appended?: string): boolean {
  if (typeof value !== "object" || value === null) return true;
  if (Array.isArray(value)) return value.every((item) => hasSortedKeys(item));
  // Keys must sort after the digits, since JavaScript lists those that are numbers first, wherever they stood.
  let previous = ":";
  for (const key in value) {
    if (key === appended) continue;
    const member = (value as Record<string, unknown>)[key];
    if (key <= previous || (typeof member === "object" && !hasSortedKeys(member))) return false;
    previous = key;
  }
  return true;
}
