import { isArray, isObject } from "@crossfoot/core";
import { dig } from "./values.js";

/** An admission receipt's outcome, or `missing`. */
export function outcomeOf(receipt: unknown): string {
  const outcome = dig(receipt, "decision", "outcome");
  return typeof outcome === "string" ? outcome : "missing";
}

export function reasonCodesOf(receipt: unknown): string[] {
  const codes = dig(receipt, "decision", "reason_codes");
  return isArray(codes) ? codes.filter((code) => typeof code === "string") : [];
}

/** Whether an admission receipt lets the action go ahead: an allow, or an attenuation that needs no new permit. */
export function shouldExecute(receipt: unknown): boolean {
  const outcome = outcomeOf(receipt);
  if (outcome !== "attenuate") return outcome === "allow";
  const attenuation = dig(receipt, "attenuation");
  return isObject(attenuation) && attenuation.require_new_permit !== true;
}

/** The request hash that an execution must cite. */
export function admittedRequestHash(receipt: unknown): unknown {
  return outcomeOf(receipt) === "attenuate"
    ? dig(receipt, "attenuation", "effective_request_hash")
    : dig(receipt, "request", "input_hash");
}

/** The constraints that bind an execution: the attenuation's, or else the request's. */
export function admittedConstraints(receipt: unknown): unknown {
  const effective = dig(receipt, "attenuation", "effective_constraints");
  return isObject(effective) ? effective : dig(receipt, "request", "constraints");
}
