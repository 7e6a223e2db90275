import { isArray, type JsonObject, show } from "@crossfoot/core";
import { profileHashOf } from "../../check/canonical/digest.js";
import { reasonCodesOf } from "../../check/decision.js";
import { dig, isOneOf } from "../../check/values.js";
import { Demands } from "./failure.js";
import { isBelow } from "./profile.js";

export const NARROWED = "LOCAL_POLICY_MAX_AMOUNT_NARROWED";

const ofReceipt: Demands = new Demands("receipt");
const ofEffective: Demands = new Demands("effective");
const KEYS = ["mode", "original_request_hash", "effective_request_hash", "changes", "effective_constraints"];
const CAP = "/constraints/max_amount/value";
const AMOUNT = /^(?:0|[1-9]\d{0,17})(?:\.\d{1,8})?$/;
const UNSUPPORTED = "UNSUPPORTED_TRANSFORMATION";

/** An allowed operation runs exactly as it was asked for. */
export function requireUnchanged(receipt: JsonObject, original: JsonObject, effective: JsonObject): void {
  const { attenuation } = receipt;
  ofReceipt.that(
    attenuation === undefined,
    "UNEXPECTED_ATTENUATION",
    "/attenuation",
    attenuation,
    "absent in an allow",
  );
  ofEffective.equal("ALLOW_REQUEST_CHANGED", "", effective, "the original's", original);
}

/** The receipt's one change, applied to the original, gives the effective operation and nothing else differs. */
export function requireNarrowed(receipt: JsonObject, original: JsonObject, effective: JsonObject): void {
  const attenuation = ofReceipt.closed("/attenuation", receipt.attenuation, [...KEYS, "require_new_permit"]);
  const value = loweredCap(onlyChange(attenuation), reasonCodesOf(receipt), original);
  const rebuilt = withCap(original, value);
  ofEffective.equal("EFFECTIVE_RECONSTRUCTION_MISMATCH", "", effective, "what the receipt's change gives", rebuilt);
  const stated = (key: string, cause: string, whose: string, expected: unknown): void =>
    ofReceipt.equal(cause, `/attenuation/${key}`, attenuation[key], whose, expected);
  stated("original_request_hash", "ORIGINAL_HASH_MISMATCH", "the original's hash", profileHashOf(original));
  stated("effective_request_hash", "EFFECTIVE_HASH_MISMATCH", "the effective one's hash", profileHashOf(effective));
  stated("effective_constraints", "EFFECTIVE_CONSTRAINTS_MISMATCH", "the effective one's", effective.constraints);
}

/** A copy of an operation with another `constraints.max_amount.value`. */
export function withCap(operation: JsonObject, value: string): JsonObject {
  const constraints = operation.constraints as { max_amount: object };
  return { ...operation, constraints: { ...constraints, max_amount: { ...constraints.max_amount, value } } };
}

function onlyChange({ mode, require_new_permit: needsPermit, changes }: JsonObject): JsonObject {
  const flag = "/attenuation/require_new_permit";
  ofReceipt.that(typeof needsPermit === "boolean", "SCHEMA_INVALID", flag, needsPermit, "true or false");
  const known = isOneOf(mode, ["narrow", "require_new_permit"]);
  ofReceipt.that(known, UNSUPPORTED, "/attenuation/mode", mode, "narrow or require_new_permit");
  ofReceipt.that(mode === "narrow" || needsPermit, "SCHEMA_INVALID", flag, needsPermit, "true in this mode");
  const single = isArray(changes) && changes.length === 1;
  ofReceipt.that(single, UNSUPPORTED, "/attenuation/changes", changes, "exactly one change");
  return ofReceipt.closed("/attenuation/changes/0", changes[0], ["op", "path", "from", "to", "reason_code"]);
}

function loweredCap(
  { op, path, from, to, reason_code: code }: JsonObject,
  codes: string[],
  original: JsonObject,
): string {
  const at = "/attenuation/changes/0";
  ofReceipt.that(op === "replace", UNSUPPORTED, `${at}/op`, op, "replace");
  ofReceipt.that(path === CAP, UNSUPPORTED, `${at}/path`, path, CAP);
  const cited = code === NARROWED && codes.includes(code);
  const wanted = `${NARROWED}, and among the decision's reason codes`;
  ofReceipt.that(cited, "ATTENUATION_REASON_MISMATCH", `${at}/reason_code`, code, wanted);
  const cap = dig(original, "constraints", "max_amount", "value");
  ofReceipt.equal("ATTENUATION_FROM_MISMATCH", `${at}/from`, from, "the original's cap", cap);
  const isAmount = typeof to === "string" && AMOUNT.test(to);
  ofReceipt.that(isAmount, "INVALID_DECIMAL_AMOUNT", `${at}/to`, to, 'a decimal string, such as "25.00"');
  const lower = isBelow({ value: to }, { value: cap });
  ofReceipt.that(lower, "CONSTRAINT_NOT_NARROWED", `${at}/to`, to, `below ${show(cap)}`);
  return to;
}
