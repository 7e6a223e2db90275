import { isObject } from "@crossfoot/core";
import { decode, encode } from "jose/base64url";
import { isBase64url } from "../../check/values.js";
import { malformed, type Refusal } from "../../wire/refusal.js";
import { readJson } from "../../wire/content.js";
import type { Envelope } from "./types.js";

/** Keys of an MCP call's and result's `_meta`. VATE defines no way to carry these over MCP or plain HTTP. */
export const ENVELOPE_META = "crossfoot/vate-envelope";
export const RECEIPTS_META = "crossfoot/vate-receipts";
export const ENVELOPE_HEADER = "vate-envelope";
export const RECEIPTS_HEADER = "vate-receipts";

const MOST_EVIDENCE = 32;

export function toHeader(value: object): string {
  return encode(JSON.stringify(value));
}

/** Undefined if there is no header, and null if it cannot be read. */
export function fromHeader(text: string | null): unknown {
  if (text === null) return undefined;
  const read = isBase64url(text) ? readJson(decode(text)) : undefined;
  return read?.ok ? read.value : null;
}

/** A copy, so that what is checked cannot change afterwards. */
export function takeEnvelope(given: unknown): Envelope | Refusal {
  if (given === undefined) return malformed({ pointer: "", message: "the call has no VATE envelope" });
  const isPart = (value: unknown, key: string): value is Record<string, string> =>
    isObject(value) && typeof value[key] === "string" && ["string", "undefined"].includes(typeof value.proof);
  const evidence: unknown = isObject(given) && given.evidence;
  if (
    !isPart(given, "request") ||
    !Array.isArray(evidence) ||
    evidence.length > MOST_EVIDENCE ||
    !evidence.every((one) => isPart(one, "content"))
  ) {
    return malformed({
      pointer: "",
      message: "the envelope must be { request, proof, evidence: [{ content, proof }] }, all strings",
    });
  }
  const { request = "", proof } = given;
  return {
    request,
    ...(proof !== undefined && { proof }),
    evidence: evidence.map(({ content = "", proof }) => ({ content, proof })),
  };
}
