export { gate, type GateDecision, type GateOptions, type GateReason } from "./gate.js";
