export {
  gate,
  GATE_OPTIONS,
  type GateDecision,
  gateFindings,
  type GateOptions,
  type GateReason,
} from "./results/gate.js";
