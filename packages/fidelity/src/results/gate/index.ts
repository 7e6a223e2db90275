export type { GateDecision, GateOptions, GateReason } from "./decision.js";
export { gate } from "./gate.js";
export { gateFindings } from "./findings.js";
