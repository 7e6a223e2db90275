// The purchase that a bound request stands for, and the one way in which a verifier may narrow it.
import { show } from "@crossfoot/core";
import { digestOf, profileHashOf } from "../../check/canonical/digest.js";
import { readReasonCodes, type UncheckedAdmission } from "../../check/decision.js";
import { parseDecimal } from "../../check/money.js";
import type { AdmissionReceipt, Operation } from "../../check/schema/index.js";
import { boundAttenuationShape, capChangeShape, operationShape } from "../../generated/shapes.js";
import { Expectations } from "./failure.js";
import { mustBe } from "../../check/values.js";

export const CANONICALIZATION = "vate-v0.3-fixture-json";
const NARROWED = "LOCAL_POLICY_MAX_AMOUNT_NARROWED";
const AMOUNT = /^(?:0|[1-9]\d{0,17})(?:\.\d{1,8})?$/;

const ofReceipt: Expectations = new Expectations("receipt");
const ofEffective: Expectations = new Expectations("effective");

export function requireOperation(value: unknown, source: "original" | "effective"): Operation {
  return new Expectations(source).shape(operationShape, value, "", (pointer) => {
    if (pointer === "/preimage_profile" || pointer === "/action") return "UNSUPPORTED_OPERATION_PROFILE";
    return pointer.endsWith("amount/value") ? "INVALID_DECIMAL_AMOUNT" : "SCHEMA_INVALID";
  });
}

/** The `request.action_binding` of a receipt that lets `effective` run. */
export function bindAction(effective: {
  preimage_profile: string;
}): NonNullable<AdmissionReceipt["request"]["action_binding"]> {
  const { preimage_profile } = effective;
  return {
    type: "profile_defined_digest",
    preimage_profile,
    canonicalization: CANONICALIZATION,
    digest: digestOf(effective),
  };
}

/** An allowed operation runs exactly as it was asked for. */
export function requireUnchanged({ attenuation }: UncheckedAdmission, original: Operation, effective: Operation): void {
  if (attenuation !== undefined)
    ofReceipt.fail("UNEXPECTED_ATTENUATION", mustBe("/attenuation", attenuation, "absent in an allow"));
  ofEffective.equal("ALLOW_REQUEST_CHANGED", "", effective, "the original", original);
}

/** The receipt's one change, applied to the original, gives the effective operation and nothing else differs. */
export function requireNarrowed(receipt: UncheckedAdmission, original: Operation, effective: Operation): void {
  const attenuation = ofReceipt.shape(boundAttenuationShape, receipt.attenuation, "/attenuation");
  ofReceipt.shape(capChangeShape, attenuation, "/attenuation", () => "UNSUPPORTED_TRANSFORMATION");

  const [{ from, to, reason_code: code } = {}] = attenuation.changes;
  const [at, cap] = ["/attenuation/changes/0", original.constraints.max_amount.value];
  const isCited = code === NARROWED && readReasonCodes(receipt).includes(code);
  const cited = `${NARROWED}, and among the decision's reason codes`;
  ofReceipt.that(isCited, "ATTENUATION_REASON_MISMATCH", `${at}/reason_code`, code, cited);
  ofReceipt.equal("ATTENUATION_FROM_MISMATCH", `${at}/from`, from, "the original's cap", cap);
  const isAmount = typeof to === "string" && AMOUNT.test(to);
  ofReceipt.that(isAmount, "INVALID_DECIMAL_AMOUNT", `${at}/to`, to, 'a decimal string, such as "25.00"');
  ofReceipt.that(parseDecimal(to).lt(cap), "CONSTRAINT_NOT_NARROWED", `${at}/to`, to, `below ${show(cap)}`);

  ofEffective.equal("EFFECTIVE_RECONSTRUCTION_MISMATCH", "", effective, "the receipt's change", lowerCap(original, to));
  const stated = [
    ["original_request_hash", "ORIGINAL_HASH_MISMATCH", "original", profileHashOf(original)],
    ["effective_request_hash", "EFFECTIVE_HASH_MISMATCH", "effective", profileHashOf(effective)],
    ["effective_constraints", "EFFECTIVE_CONSTRAINTS_MISMATCH", "effective", effective.constraints],
  ] as const;
  for (const [key, cause, source, expected] of stated)
    ofReceipt.equal(cause, `/attenuation/${key}`, attenuation[key], `the ${source} operation`, expected);
}

export function lowerCap(operation: Operation, value: string): Operation {
  const { constraints } = operation;
  return { ...operation, constraints: { ...constraints, max_amount: { ...constraints.max_amount, value } } };
}

/** The purchase fits the operation's own currency, cap and tools. */
export function requirePayloadWithin({ payload, constraints }: Operation): void {
  const [{ amount, tool }, { max_amount: cap, tool_allowlist: tools }] = [payload, constraints];
  const cause = "PAYLOAD_EXCEEDS_CONSTRAINTS";
  const isWithin = amount.currency === cap.currency && parseDecimal(amount.value).lte(cap.value);
  ofEffective.that(isWithin, cause, "/payload/amount", amount, `within the cap of ${cap.value} ${cap.currency}`);
  ofEffective.that(tools.includes(tool), cause, "/payload/tool", tool, "in tool_allowlist");
}
