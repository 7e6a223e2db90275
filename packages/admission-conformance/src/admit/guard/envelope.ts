import { isObject } from "@crossfoot/core";
import { malformed, type Refusal } from "../../wire/refusal.js";
import { encodeBase64url, readBase64urlJson } from "../../wire/content.js";
import type { AdmissionReceipt } from "../../check/schema/index.js";

/** What an agent sends beside a call's arguments. */
export interface Envelope {
  /** The admission request, as JSON text. */
  request: string;
  /** The actor's signature over the request: a JWT of the type `vate-caller-proof+jwt`. */
  proof?: string;
  /** One for each of the request's `evidence_refs`, in their order. */
  evidence: { content: string; proof?: string | undefined }[];
}

/** The receipts of a call. */
export interface Receipts {
  admission: AdmissionReceipt;
  /** The post-execution receipt's JSON text and signature. Absent if the call was not admitted, or has not ended. */
  execution?: { content: string; proof: string };
}

/** Keys of an MCP call's and result's `_meta`. VATE defines no way to carry these over MCP or plain HTTP. */
export const ENVELOPE_META = "crossfoot/vate-envelope";
export const RECEIPTS_META = "crossfoot/vate-receipts";
export const ENVELOPE_HEADER = "vate-envelope";
/** In a response, `ID METHOD`. A request with that method and `ID` in this header gets the call's receipts. */
export const RECEIPT_HEADER = "vate-receipt";

/** A response that is still in the guard's process has no address to ask for its receipts. */
export const localReceipts = new WeakMap<Response, () => Promise<Response>>();

const MOST_EVIDENCE = 32;
/** nginx takes header lines of up to 8 kB by default. */
const LONGEST_HEADER = 7000;

/** A long envelope goes on in `VATE-Envelope-2` and so on. */
export function toEnvelopeHeaders(envelope: Envelope): Record<string, string> {
  const text = encodeBase64url(JSON.stringify(envelope));
  const headers: Record<string, string> = {};
  for (let part = 0; part * LONGEST_HEADER < text.length; part++) {
    headers[nameHeader(part)] = text.slice(part * LONGEST_HEADER, (part + 1) * LONGEST_HEADER);
  }
  return headers;
}

/** Undefined if there is no envelope, and null if it cannot be read. */
export function readEnvelopeHeaders(headers: Headers): unknown {
  if (!headers.has(ENVELOPE_HEADER)) return undefined;
  let text = "";
  for (let part = 0; headers.has(nameHeader(part)); part++) text += headers.get(nameHeader(part)) ?? "";
  return readBase64urlJson(text) ?? null;
}

function nameHeader(part: number): string {
  return part === 0 ? ENVELOPE_HEADER : `${ENVELOPE_HEADER}-${part + 1}`;
}

/** A copy, so that what is checked cannot change afterwards. */
export function takeEnvelope(given: unknown): Envelope | Refusal {
  if (given === undefined) return malformed("the call has no VATE envelope");
  const isPart = (value: unknown, key: string): value is Record<string, string> =>
    isObject(value) && typeof value[key] === "string" && ["string", "undefined"].includes(typeof value.proof);
  const evidence: unknown = isObject(given) && given.evidence;
  if (
    !isPart(given, "request") ||
    !Array.isArray(evidence) ||
    evidence.length > MOST_EVIDENCE ||
    !evidence.every((one) => isPart(one, "content"))
  ) {
    return malformed("the envelope must be { request, proof, evidence: [{ content, proof }] }, all strings");
  }
  const { request = "", proof } = given;
  return {
    request,
    ...(proof !== undefined && { proof }),
    evidence: evidence.map(({ content = "", proof }) => ({ content, proof })),
  };
}
