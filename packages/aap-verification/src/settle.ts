export { outcomeKind } from "./check/kinds.js";
export type { Outcome } from "./check/schema/index.js";
export { settle, type Settlement, type SettleOptions } from "./ledger/settle.js";
