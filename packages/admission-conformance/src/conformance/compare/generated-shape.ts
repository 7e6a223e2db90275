import { isArray, isObject, type JsonObject, type Remark } from "@crossfoot/core";
import { attenuationFaults } from "../../check/rules/attenuation.js";
import { A_TIMESTAMP, elapsed, type TimeReader } from "../../check/time.js";
import { isOneOf, isTextList, mustBe, mustBeOneOf } from "../../check/values.js";
import { descriptorFaults, optionalTextFaults, textFaults } from "./references.js";

// The reference runner asks less of a generated receipt than the schemas do, and its verdicts are the ones to give.

const PROOF_FORMATS = ["detached_jws", "jwt", "vc_proof", "external", "none"];
const ISSUER_ROLES = ["runtime", "agent", "verifier", "broker"];

export function admissionShapeFaults(receipt: JsonObject, readTime: TimeReader): Remark[] {
  const { expires_at: expiry, decision, attenuation } = receipt;
  const [start, end] = [readTime(receipt.issued_at), readTime(expiry)];
  const ordered = end && (!start || (elapsed(start, end) ?? -1n) >= 0n);
  const reasonCodes = isObject(decision) && isArray(decision.reason_codes) ? decision.reason_codes : undefined;
  return [
    ...commonFaults(receipt, "admission", readTime),
    ...(ordered ? [] : [mustBe("/expires_at", expiry, `${A_TIMESTAMP}, and not before issued_at`)]),
    ...within(receipt, "verifier", partyFaults),
    ...within(receipt, "decision", decisionFaults),
    ...(attenuation === undefined
      ? []
      : attenuationFaults(attenuation, { pointer: "/attenuation", reasonCodes, readTime })),
  ];
}

export function postShapeFaults(receipt: JsonObject, readTime: TimeReader): Remark[] {
  return [
    ...commonFaults(receipt, "post_execution", readTime),
    ...within(receipt, "issuer", (issuer, at) => [
      ...partyFaults(issuer, at),
      ...choiceFaults(issuer, at, "role", ISSUER_ROLES),
    ]),
    ...within(receipt, "admission", (admission, at) => [
      ...textFaults(admission, at, "receipt_id", "uri"),
      ...descriptorFaults(admission.digest, `${at}/digest`),
      ...choiceFaults(admission, at, "decision", ["allow", "attenuate"]),
    ]),
  ];
}

function commonFaults(receipt: JsonObject, type: string, readTime: TimeReader): Remark[] {
  return [
    ...choiceFaults(receipt, "", "receipt_type", [type]),
    ...textFaults(receipt, "", "receipt_id"),
    ...(readTime(receipt.issued_at) ? [] : [mustBe("/issued_at", receipt.issued_at, A_TIMESTAMP)]),
    ...("proof" in receipt ? within(receipt, "proof", proofFaults) : []),
  ];
}

function proofFaults(proof: JsonObject, at: string): Remark[] {
  const format = "format" in proof ? choiceFaults(proof, at, "format", PROOF_FORMATS) : [];
  return [...format, ...optionalTextFaults(proof, at, "alg", "kid", "signature_ref")];
}

function partyFaults(party: JsonObject, at: string): Remark[] {
  return [...textFaults(party, at, "id"), ...optionalTextFaults(party, at, "key_id")];
}

function decisionFaults(decision: JsonObject, at: string): Remark[] {
  const { reason_codes: codes, reason_withheld: withheld = false } = decision;
  const visibilities = withheld === true ? ["opaque", "withheld"] : ["disclosed", "opaque", "withheld"];
  return [
    ...choiceFaults(decision, at, "outcome", ["allow", "attenuate", "deny"]),
    ...(isTextList(codes) ? [] : [mustBe(`${at}/reason_codes`, codes, "an array of non-empty strings")]),
    ...(withheld === true || "reason_visibility" in decision
      ? choiceFaults(decision, at, "reason_visibility", visibilities)
      : []),
    ...(typeof withheld === "boolean" ? [] : [mustBe(`${at}/reason_withheld`, withheld, "true or false")]),
    ...optionalTextFaults(decision, at, "human_readable_summary"),
  ];
}

function choiceFaults(holder: JsonObject, at: string, field: string, choices: readonly string[]): Remark[] {
  return isOneOf(holder[field], choices) ? [] : [mustBeOneOf(`${at}/${field}`, holder[field], choices)];
}

function within(receipt: JsonObject, field: string, check: (block: JsonObject, at: string) => Remark[]): Remark[] {
  const block = receipt[field];
  return isObject(block) ? check(block, `/${field}`) : [mustBe(`/${field}`, block, "an object")];
}
