import { defineStandard } from "@crossfoot/core";
import { contractKind } from "./kinds/contract.js";
import { verificationKind } from "./kinds/verification.js";

export type { Contract, Identity, Reputation, Verification } from "./schema/index.js";
export { contractKind, verificationKind };

/**
 * Checks one verification record.
 *
 * @example
 * const result = checkVerification(JSON.parse(line));
 * if (result.ok) console.log(result.value.risk_accuracy);
 */
export const checkVerification = verificationKind.check;
export const checkContract = contractKind.check;

export const standard = defineStandard({
  id: "aap",
  title: "Agentic AI Protocol",
  kinds: [verificationKind, contractKind],
});
