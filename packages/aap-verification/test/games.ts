import type { Declaration } from "../src/declare.js";
import type { Outcome } from "../src/settle.js";

export const LABELS = { riskLevel: "read", risk: "low", realizedRisk: "low" } as const;

export const lines = (records: readonly unknown[]) => records.map((record) => `${JSON.stringify(record)}\n`).join("");

export const idOf = (index: number) => `ctr_${String(index).padStart(12, "0")}`;

export function declaration(index: number, intent: object = { predicted_value: 0.8 }, more: object = {}): Declaration {
  return {
    contract_id: idOf(index),
    agent_id: "frost-watch",
    action_intent: { type: "signal_generation", description: "Frost?", target: `night ${index}`, ...intent },
    risk_classification: { level: "read", category: "low" },
    validity_window: { expires_at: "2099-01-01T00:00:00Z" },
    ...more,
  };
}

export function outcome(index: number, actual_value: unknown, more: object = {}): Outcome {
  return { contract_id: idOf(index), actual_value, realized_risk: "low", ...more };
}

export const sure = (point_estimate: number) => ({ confidence_band: { point_estimate } });

export const rulesOf = ({ findings }: { findings: readonly { rule: string; severity: string }[] }) =>
  findings.filter(({ severity }) => severity !== "info").map(({ rule }) => rule);
