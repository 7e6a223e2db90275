import type { Contract, Identity, Reputation, Verification } from "../src/index.js";

/** One honest chain, which each test spoils in one way. */
export const identity: Identity = {
  agent_id: "frost-watch",
  version: "1.4.0",
  capabilities: ["signal_generation"],
  model_reference: { model_id: "frost-gbm" },
  change_log: [{ version: "1.3.0", date: "2025-01-10", summary: "Reads the dew point" }],
  created_at: "2024-11-01T00:00:00Z",
};

export const contract: Contract = {
  contract_id: "ctr_000000000001",
  agent_id: "frost-watch",
  agent_version: "1.4.0",
  action_intent: { type: "signal_generation", description: "Say whether it will freeze", target: "north" },
  confidence_band: { lower: 0.7, upper: 0.9, point_estimate: 0.8 },
  risk_classification: { level: "read", category: "low" },
  trigger_conditions: [{ condition: "The station reports", met: true }],
  validity_window: { starts_at: "2025-03-01T18:00:00Z", expires_at: "2025-03-01T20:00:00Z" },
  declared_at: "2025-03-01T18:00:00Z",
};

export const verification: Verification = {
  verification_id: "ver_000000000001",
  contract_id: "ctr_000000000001",
  agent_id: "frost-watch",
  agent_version: "1.4.0",
  outcome_result: { status: "correct", predicted_value: true, actual_value: true, match_id: "north" },
  deviation: 0,
  calibration_delta: 0,
  risk_accuracy: { declared_risk: "low", realized_risk: "low", accurate: true },
  within_contract_bounds: true,
  execution_time_ms: 2000,
  verified_at: "2025-03-02T08:00:00Z",
  auditor: "station",
};

export const reputation: Reputation = {
  agent_id: "frost-watch",
  reputation_score: 0.9,
  calibration_score: 0.8,
  risk_classification_integrity: 1,
  execution_discipline_index: 1,
  time_to_decision_efficiency: 0.9,
  reputation_stability_index: 0.9,
  agentic_efficiency_score: 0.1,
  total_verifications: 1,
  verification_window: { from: "2025-03-01T00:00:00Z", to: "2025-03-31T00:00:00Z" },
  manually_editable: false,
  computed_at: "2025-04-01T00:00:00Z",
};
