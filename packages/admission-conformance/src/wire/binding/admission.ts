import { isArray, isObject, type JsonObject } from "@crossfoot/core";
import { profileHashOf } from "../../check/canonical/digest.js";
import { PROFILE } from "../../check/profile.js";
import { elapsed, readStrictTime } from "../../check/time.js";
import { dig, isOneOf, isText, isTextList } from "../../check/values.js";
import { vocabularyFault } from "../../check/vocabulary.js";
import { Demands } from "./failure.js";

const ofRequest: Demands = new Demands("request");
const ofReceipt: Demands = new Demands("receipt");
const SUBJECT = ["principal", "actor", "runtime"];
const TEXTS = ["request_id", "transaction_id", "audience", ...SUBJECT];
const OTHERS = ["version", "profile", "issued_at", "expires_at", "action", "target", "input_hash", "constraints"];
const A_WINDOW = "a timestamp that is not before issued_at, which must be one too";
const EVIDENCE_MISMATCH = "RECEIPT_EVIDENCE_MISMATCH";

/** The request is well formed and asks for exactly the original operation. */
export function requireRequestFor(request: JsonObject, original: JsonObject): void {
  ofRequest.closed("", request, [...TEXTS, ...OTHERS, "evidence_refs"]);
  requireHead(ofRequest, request, TEXTS);
  const { issued_at: start, expires_at: end } = request;
  ofRequest.that(inOrder(start, end), "INVALID_REQUEST_WINDOW", "/expires_at", end, A_WINDOW);
  requireEvidenceReferences(request.evidence_refs);
  const hash = profileHashOf(original);
  ofRequest.equal("INPUT_HASH_MISMATCH", "/input_hash", request.input_hash, "the operation's hash", hash);
  const { operation_id: transaction_id, action, target, constraints } = original;
  const asked = { transaction_id, action, target, audience: dig(target, "audience"), constraints };
  for (const [key, value] of Object.entries(asked))
    ofRequest.equal("ADMISSION_REQUEST_MISMATCH", `/${key}`, request[key], "the operation's", value);
}

function requireEvidenceReferences(references: unknown): void {
  const listed = isArray(references) && references.length > 0;
  ofRequest.that(listed, "SCHEMA_INVALID", "/evidence_refs", references, "a non-empty array");
  references.forEach((reference, index) => {
    const at = `/evidence_refs/${index}`;
    const { uri, media_type: type, digest, protocol_hint: hint } = ofRequest.object(at, reference);
    const fault = vocabularyFault(reference, at);
    if (fault) ofRequest.fail("SCHEMA_INVALID", fault);
    const value = dig(digest, "value");
    const hashed = dig(digest, "alg") === "sha-256" && typeof value === "string" && /^[0-9a-f]{64}$/.test(value);
    const complete = isText(uri) && isText(type) && hashed && hint !== null;
    ofRequest.that(complete, "SCHEMA_INVALID", at, reference, "a reference with uri, media_type and a SHA-256 digest");
  });
  const keys = new Set<string>();
  const repeat = references.findIndex((reference) => keys.size === keys.add(keyOf(reference)).size);
  if (repeat < 0) return;
  const message = "an earlier reference has this type and uri";
  ofRequest.fail("DUPLICATE_EVIDENCE_REFERENCE", { pointer: `/evidence_refs/${repeat}`, message });
}

/** The receipt answers this request. Returns its outcome. */
export function requireReceiptFor(receipt: JsonObject, request: JsonObject): "allow" | "attenuate" | "deny" {
  requireHead(ofReceipt, receipt, ["receipt_id"]);
  ofReceipt.equal("SCHEMA_INVALID", "/receipt_type", receipt.receipt_type, "an admission receipt's", "admission");
  const repeat = (block: string, keys: readonly string[], cause: string): void => {
    const stated = ofReceipt.object(`/${block}`, receipt[block]);
    for (const key of keys) ofReceipt.equal(cause, `/${block}/${key}`, stated[key], "the request's", request[key]);
  };
  repeat(
    "request",
    ["request_id", "transaction_id", "action", "input_hash", "constraints"],
    "RECEIPT_REQUEST_MISMATCH",
  );
  repeat("subject", SUBJECT, "RECEIPT_SUBJECT_MISMATCH");

  const { outcome, reason_codes: codes } = ofReceipt.object("/decision", receipt.decision);
  const decided = isOneOf(outcome, ["allow", "attenuate", "deny"] as const);
  ofReceipt.that(decided, "SCHEMA_INVALID", "/decision/outcome", outcome, "allow, attenuate or deny");
  const explained = isTextList(codes) && codes.length > 0;
  ofReceipt.that(explained, "SCHEMA_INVALID", "/decision/reason_codes", codes, "a non-empty array of codes");

  const { issued_at: start, expires_at: end } = receipt;
  ofReceipt.that(inOrder(start, end), "INVALID_RECEIPT_WINDOW", "/expires_at", end, A_WINDOW);
  if (outcome === "deny") return outcome;
  const [cause, wanted] = ["RECEIPT_WINDOW_EXCEEDS_REQUEST", "within the request's period"];
  ofReceipt.that(inOrder(request.issued_at, start), cause, "/issued_at", start, wanted);
  ofReceipt.that(inOrder(end, request.expires_at), cause, "/expires_at", end, wanted);
  return outcome;
}

/** The receipt has one evidence item for each of the request's references, in any order. */
export function requireSameEvidence({ evidence }: JsonObject, request: JsonObject): void {
  const open = new Map((request.evidence_refs as JsonObject[]).map((reference) => [keyOf(reference), reference]));
  const complete = isArray(evidence) && evidence.length === open.size;
  ofReceipt.that(complete, EVIDENCE_MISMATCH, "/evidence", evidence, "one item for each of the request's references");
  evidence.forEach((item, index) => {
    const [at, reference] = [`/evidence/${index}`, open.get(keyOf(item))];
    const message = "the request has no reference of this type and uri, or it was used by an earlier item";
    if (!reference || !isObject(item)) ofReceipt.fail(EVIDENCE_MISMATCH, { pointer: at, message });
    open.delete(keyOf(item));
    for (const key of ["digest", "protocol_hint", ...("media_type" in item ? ["media_type"] : [])])
      ofReceipt.equal(EVIDENCE_MISMATCH, `${at}/${key}`, item[key], "the request's", reference[key]);
  });
}

function requireHead(demands: Demands, record: JsonObject, texts: readonly string[]): void {
  demands.equal("SCHEMA_INVALID", "/version", record.version, "VATE's", "vate-0.3");
  demands.equal("SCHEMA_INVALID", "/profile", record.profile, "VATE's", PROFILE);
  for (const key of texts)
    demands.that(isText(record[key]), "SCHEMA_INVALID", `/${key}`, record[key], "a non-empty string");
}

function inOrder(start: unknown, end: unknown): boolean {
  return (elapsed(readStrictTime(start), readStrictTime(end)) ?? -1n) >= 0n;
}

function keyOf(evidence: unknown): string {
  return JSON.stringify([dig(evidence, "type"), dig(evidence, "uri")]);
}
