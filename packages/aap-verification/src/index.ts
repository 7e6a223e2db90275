import { contractKind, identityKind, reputationKind, verificationKind } from "./check/kinds.js";

export { standard } from "./check/kinds.js";
export type { Contract, Identity, Reputation, Verification } from "./check/schema/index.js";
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
