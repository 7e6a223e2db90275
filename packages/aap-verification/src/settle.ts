export { outcomeKind } from "./check/kinds.js";
export type { Outcome } from "./check/schema/index.js";
export { settle, SETTLE_OPTIONS, type SettleOptions } from "./ledger/settle.js";
export type { Settlement } from "./ledger/verification.js";
