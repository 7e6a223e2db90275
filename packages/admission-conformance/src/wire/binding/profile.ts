import { type JsonObject, type Remark, show } from "@crossfoot/core";
import { type Digest, digestOf } from "../../check/canonical/digest.js";
import { amountOf, compareDecimals } from "../../check/money.js";
import { dig } from "../../check/values.js";
import { operationKind } from "../../check/kinds/binding.js";
import type { Operation } from "../../check/schema/index.js";

export const BINDING_CONTRACT = "vate-request-binding-v1";
export const CANONICALIZATION = "vate-v0.3-fixture-json";

/** What an operation looks like. Every profile's has `operation_id`, `action`, `target` and `constraints`. */
export interface OperationProfile {
  /** The receipt's `preimage_profile` and `transformation_profile`. */
  preimage: string;
  transformation: string;
  /** What keeps a document from being an operation of this profile. */
  shapeFault(operation: JsonObject): (Remark & { cause: string }) | undefined;
  /** How a well-formed operation's payload breaks the operation's own constraints. */
  payloadFault(operation: JsonObject): Remark | undefined;
}

/** The only profile that VATE defines: one purchase under a cap that may be lowered. */
export const PURCHASE_PROFILE: OperationProfile = {
  preimage: "vate-purchase-cap-request-v1",
  transformation: "vate-max-amount-only-v1",
  shapeFault(operation) {
    const fault = operationKind.check(operation).findings.find(({ severity }) => severity === "error");
    if (!fault) return undefined;
    const { pointer, message } = fault;
    return { pointer, message, cause: causeAt(pointer) };
  },
  payloadFault(operation) {
    const { payload, constraints } = operation as Operation;
    const [{ amount, tool }, { max_amount: cap, tool_allowlist: tools }] = [payload, constraints];
    if (amount.currency !== cap.currency || isBelow(cap, amount)) {
      const message = `the purchase of ${amount.value} ${amount.currency} is not within the cap of ${cap.value} ${cap.currency}`;
      return { pointer: "/payload/amount", message };
    }
    if (tools.includes(tool)) return undefined;
    return { pointer: "/payload/tool", message: `the tool ${show(tool)} is not in tool_allowlist` };
  },
};

function causeAt(pointer: string): string {
  if (pointer === "/preimage_profile" || pointer === "/action") return "UNSUPPORTED_OPERATION_PROFILE";
  return pointer.endsWith("amount/value") ? "INVALID_DECIMAL_AMOUNT" : "SCHEMA_INVALID";
}

/** Whether one `{ value }` is less than another. */
export function isBelow(money: unknown, other: unknown): boolean {
  const [a, b] = [amountOf(money), amountOf(other)];
  return a !== undefined && b !== undefined && compareDecimals(a, b) < 0;
}

/** The `request.action_binding` of a receipt that lets `effective` run. */
export function actionBindingOf(effective: unknown): {
  type: "profile_defined_digest";
  preimage_profile: string;
  canonicalization: string;
  digest: Digest;
} {
  return {
    type: "profile_defined_digest",
    preimage_profile: String(dig(effective, "preimage_profile")),
    canonicalization: CANONICALIZATION,
    digest: digestOf(effective),
  };
}
