import { defineStandard } from "@crossfoot/core";
import { contractKind } from "./kinds/contract.js";
import { identityKind } from "./kinds/identity.js";
import { reputationKind } from "./kinds/reputation.js";
import { verificationKind } from "./kinds/verification.js";
import { ledgerRules } from "./rules/ledger.js";
import { logRules } from "./rules/log.js";
import { trackRecordRules } from "./rules/track-record.js";

export type { Contract, Identity, Reputation, Verification } from "./schema/index.js";
export { contractKind, identityKind, reputationKind, verificationKind };

/**
 * Checks one verification record.
 *
 * @example
 * const result = checkVerification(JSON.parse(line));
 * if (result.ok) console.log(result.value.risk_accuracy);
 */
export const checkVerification = verificationKind.check;
/** Checks one contract. */
export const checkContract = contractKind.check;
/** Checks one identity. */
export const checkIdentity = identityKind.check;
/** Checks one reputation record. Its scores can be recomputed only by an audit. */
export const checkReputation = reputationKind.check;

export const standard = defineStandard({
  id: "aap",
  title: "Agentic AI Protocol",
  kinds: [verificationKind, contractKind, identityKind, reputationKind],
  otherRules: [...ledgerRules, ...trackRecordRules, ...logRules],
});
