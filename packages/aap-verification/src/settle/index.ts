export type { Outcome } from "../schema/index.js";
export { outcomeKind } from "./outcome-kind.js";
export { settle } from "./settle.js";
export type { Settlement, SettleOptions } from "./settler.js";
