// The texts that a receipt's digests and signature are taken over. A guard writes them as canonical JSON, so an audit
// can mostly cut them from what it read. Writing them anew takes five times as long as showing that this is safe.
import { canonicalJson } from "../../check/canonical/stringify.js";
import type { UncheckedAdmission } from "../../check/decision.js";
import type { AdmissionReceipt, PostExecutionReceipt } from "../../check/schema/index.js";
import { formatLogLine, writeSignedText } from "../../wire/receipt-log.js";

type Receipt = AdmissionReceipt | PostExecutionReceipt;

export interface ReceiptTexts {
  /** Its canonical JSON without its signature. */
  signed: string;
  /** Of an admission receipt: its whole canonical JSON, by whose digest its execution cites it. */
  whole: string;
}

export function writeTexts(receipt: Receipt): ReceiptTexts {
  return {
    signed: writeSignedText(receipt),
    whole: receipt.receipt_type === "admission" ? canonicalJson(receipt) : "",
  };
}

/** The same, from the JSON `text` that `receipt` was parsed from. Undefined unless that is as a guard writes it. */
export function cutTexts(receipt: Receipt, text: string): ReceiptTexts | undefined {
  const jws = (receipt as UncheckedAdmission).proof?.jws;
  const isAdmission = receipt.receipt_type === "admission";
  if (!hasCanonicalTokens(text) || !hasSortedKeys(receipt, isAdmission ? undefined : "proof")) return undefined;
  if (!isAdmission && !receipt.proof) return { signed: text, whole: text };
  if (typeof jws !== "string" || jws.includes('"')) return undefined;
  const signed = isAdmission ? cutJwsMember(text, jws) : cutAppendedProof(text, jws);
  return signed === undefined ? undefined : { signed, whole: text };
}

/** If only one key in the text ends in `jws`, that is the proof's. */
function cutJwsMember(text: string, jws: string): string | undefined {
  const [start, member] = [text.indexOf('jws":') - ',"'.length, `,"jws":"${jws}"`];
  const end = start + member.length;
  const isOnlyOne = text.slice(start, end) === member && !text.includes('jws":', end);
  return isOnlyOne ? text.slice(0, start) + text.slice(end) : undefined;
}

function cutAppendedProof(text: string, jws: string): string | undefined {
  const ending = formatLogLine({ content: "}", proof: jws });
  return text.slice(-ending.length) === ending ? `${text.slice(0, -ending.length)}}` : undefined;
}

/** Printable ASCII but for the quote and the backslash. */
const PLAIN = String.raw`[ !#-[\]-~]*`;
/** A short escape, or one in lower case of a character beyond ASCII. */
const ESCAPE = String.raw`\\(?:["\\bfnrt]|u(?!00[0-7])[\da-f]{4})`;
/** A key may have no escape, so that JavaScript orders keys as Python does. */
const KEY_OR_STRING = `"${PLAIN}(?:":|"|(?:${ESCAPE}${PLAIN})+")`;
/** A fraction, an exponent or a longer integer has several spellings. */
const INTEGER = String.raw`(?:0|-?[1-9]\d{0,14})(?=[,\]}])`;
const TOKENS = new RegExp(String.raw`^(?:${KEY_OR_STRING}|[,{}[\]]|${INTEGER}|true|false|null)+$`);
/** A longer text could overflow the pattern's stack. */
const LONGEST = 100_000;

/** Whether valid JSON has no space between its tokens, and each is in a form that canonical JSON leaves alone. */
function hasCanonicalTokens(text: string): boolean {
  return text.length <= LONGEST && TOKENS.test(text);
}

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
