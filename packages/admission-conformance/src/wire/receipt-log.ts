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

/**
 * `writeSignedText`, cut from the JSON `text` that `receipt` was parsed from. That takes a tenth of the time. Undefined
 * unless the text is laid out as a guard writes it; an admission receipt's text is then its canonical JSON.
 */
export function cutSignedText(receipt: Receipt, text: string): string | undefined {
  if (receipt.receipt_type !== "admission" && !receipt.proof) return isCanonical(text, receipt) ? text : undefined;
  const jws = (receipt.proof as { jws?: unknown } | undefined)?.jws;
  if (typeof jws !== "string" || jws.includes('"')) return undefined;
  if (receipt.receipt_type === "admission") {
    const [start, member] = [text.indexOf(JWS_KEY) - 1, `,${JWS_KEY}"${jws}"`];
    const end = start + member.length;
    const isOnlyOne = text.slice(start, end) === member && !text.includes(JWS_KEY, end);
    return isOnlyOne && isCanonical(text, receipt) ? text.slice(0, start) + text.slice(end) : undefined;
  }
  const ending = formatLogLine({ content: "}", proof: jws });
  const isLine = text.slice(-ending.length) === ending && isCanonical(text, receipt, "proof");
  return isLine ? `${text.slice(0, -ending.length)}}` : undefined;
}

const JWS_KEY = '"jws":';
const PLAIN = String.raw`[ !#-[\]-~]*`;
const ESCAPE = String.raw`\\(?:["\\bfnrt]|u(?!00[0-7])[\da-f]{4})`;
const INTEGER = String.raw`(?:0|-?[1-9]\d{0,14})(?=[,\]}])`;
/** JSON with no spaces, no escape in a key, and each string and number in a form that canonical JSON leaves alone. */
const CANONICAL_TOKENS = new RegExp(
  String.raw`^(?:"${PLAIN}(?:":|"|(?:${ESCAPE}${PLAIN})+")|[,{}[\]]|${INTEGER}|true|false|null)+$`,
);
/** A longer text could overflow the stack of the pattern above. */
const LONGEST_CUT = 100_000;

/** Whether `text`, which has no duplicate key, is the canonical JSON of `value`, but for the place of the key `appended`. */
function isCanonical(text: string, value: object, appended?: string): boolean {
  return text.length <= LONGEST_CUT && hasSortedKeys(value, appended) && CANONICAL_TOKENS.test(text);
}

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
