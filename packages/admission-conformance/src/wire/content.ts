import { errorMessage, sameJson } from "@crossfoot/core";
import { findHiddenJsonFault, type SourceRecord } from "@crossfoot/core/read";
import { parseSpelledJson } from "@crossfoot/core/json";
import { decodeUtf8 } from "@crossfoot/core/text";
import { fromBase64url, toBase64url } from "@exodus/bytes/base64.js";
import { malformed, type Refusal } from "./refusal.js";

/** For a request, a piece of evidence and a proof alike: each comes from someone who is not yet trusted. */
export const LARGEST_INPUT = 1024 * 1024;

const encoder = new TextEncoder();

export function toBytes(content: Uint8Array | string): Uint8Array {
  return typeof content === "string" ? encoder.encode(content) : content;
}

export function encodeBase64url(content: Uint8Array | string): string {
  return toBase64url(toBytes(content));
}

/** The JSON value in a base64url text; undefined if it has none. */
export function readBase64urlJson(text: string): unknown {
  try {
    const read = readJson(fromBase64url(text));
    return read.ok ? read.value : undefined;
  } catch {
    return undefined;
  }
}

/** A proof package is JSON, and covers its evidence's canonical JSON. Any other proof covers the exact bytes. */
export function isProofPackage(proof: string | undefined): boolean {
  return proof?.trimStart().startsWith("{") === true;
}

/** Reads JSON text or its UTF-8. It refuses what another reader could take otherwise, such as a key given twice. */
export function readJson(content: Uint8Array | string): { ok: true; value: unknown } | Refusal {
  const text = (typeof content === "string" ? content : decodeUtf8(content))?.replace(/^\ufeff/, "");
  if (text === undefined) return malformed("it is not JSON in UTF-8");
  try {
    const value = parseSpelledJson(text);
    const fault = findHiddenJsonFault(text, value);
    return fault ? malformed(fault.message, fault.pointer) : { ok: true, value };
  } catch (error) {
    return malformed(`it is not JSON in UTF-8: ${errorMessage(error)}`);
  }
}

/** A record as JSON text: its own if it is JSON, since the spelling of a number changes its digest. */
export function readJsonText(record: SourceRecord): string {
  const text = sliceText(record);
  try {
    if (sameJson(JSON.parse(text), record.value)) return text;
  } catch {
    // It is YAML.
  }
  return JSON.stringify(record.value);
}

/** A record's value, with numbers that remember how they were written. */
export function readSpelledValue(record: SourceRecord): unknown {
  return hasNumberToSpell(record) ? parseSpelledJson(readJsonText(record)) : record.value;
}

/** Only a fraction, an exponent or a very long integer can be written in more than one way. */
function hasNumberToSpell(record: SourceRecord): boolean {
  return /[,\]}](?<=(?:[.eE][-+]?\d+|\d{16})\s*.)/.test(sliceText(record));
}

function sliceText(record: SourceRecord): string {
  if (record.source.isLine) return record.source.text;
  const { start, end } = record.span("");
  return record.source.text.slice(start, end);
}
