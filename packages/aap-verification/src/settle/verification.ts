import { sameJson } from "@crossfoot/core";
import { roundFigure } from "@crossfoot/core/figures";
import { epochMs } from "@crossfoot/core/formats";
import { breachOf } from "../ledger/bounds.js";
import type { ContractEntry } from "../ledger/entries.js";
import { present } from "../ledger/records.js";
import { timeText } from "../ledger/time.js";
import { methodId, type OutcomeMethod, type Refusal } from "../methods/method.js";
import { isAccurate } from "../rules/risk-accuracy.js";
import type { Outcome, Verification } from "../schema/index.js";

interface Circumstances {
  now: number;
  auditor: string | undefined;
  method: OutcomeMethod;
  /** The contract was not in the ledger before. */
  isLate: boolean;
}

/** The record for one outcome. Its `calibration_delta` is 0, for the caller to fill from the agent's history. */
export function draftVerification(
  contract: ContractEntry,
  outcome: Outcome,
  { now, auditor, method, isLate }: Circumstances,
): Verification | Refusal {
  if (now < contract.declaredAt) {
    const message = `contract ${contract.id} is declared at ${timeText(contract.declaredAt)}, and cannot be verified earlier, at ${timeText(now)}`;
    return { pointer: "", message };
  }
  const judgement = method.judge(outcome);
  if ("message" in judgement) return judgement;
  const executionMs = executionTime(contract, outcome, now);
  if (typeof executionMs === "object") return executionMs;
  const { predicted_value, actual_value, realized_risk, tolerance, partial_tolerance, salt } = outcome;
  const broken = breachOf(contract, executionMs) !== undefined;
  return {
    verification_id: `ver_${contract.id.slice("ctr_".length)}${Math.abs(now).toString(36).padStart(9, "0")}`,
    contract_id: contract.id,
    agent_id: contract.agent.id,
    ...present({ agent_version: contract.version }),
    outcome_result: {
      status: judgement.status,
      ...present({ predicted_value }),
      actual_value,
      // The schema leaves this object open, so it can say how to arrive at the status and the deviation again.
      ...present({ match_id: contract.target, tolerance, partial_tolerance, salt }),
      ...(contract.commitment && (isLate || contract.commitment.origin === "imported") && { committed: false }),
      method: methodId(method),
    },
    deviation: roundFigure(judgement.deviation),
    calibration_delta: 0,
    risk_accuracy: {
      declared_risk: contract.category,
      realized_risk,
      accurate: isAccurate(contract.category, realized_risk),
    },
    // With no time, nothing shows that the window was kept.
    ...present({ within_contract_bounds: broken || executionMs !== undefined ? !broken : undefined }),
    ...present({ execution_time_ms: executionMs }),
    verified_at: timeText(now),
    ...present({ auditor }),
  };
}

/** Whether an existing verification records this outcome. */
export function recordsOutcome({ outcome_result: result, risk_accuracy }: Verification, outcome: Outcome): boolean {
  const [before, now] = [result.predicted_value, outcome.predicted_value];
  const samePrediction = before === undefined || now === undefined || sameJson(before, now);
  const sameRisk = risk_accuracy.realized_risk === outcome.realized_risk;
  return samePrediction && sameRisk && sameJson(result.actual_value, outcome.actual_value);
}

function executionTime({ declaredAt }: ContractEntry, outcome: Outcome, now: number): number | undefined | Refusal {
  const { delivered_at, execution_time_ms: stated } = outcome;
  const elapsed = delivered_at === undefined ? stated : Math.round(epochMs(delivered_at) - declaredAt) + 0;
  if (elapsed === undefined) return undefined;
  const pointer = delivered_at === undefined ? "/execution_time_ms" : "/delivered_at";
  const came = `the result came at ${timeText(declaredAt + elapsed)}`;
  if (elapsed < 0) return { pointer, message: `${came}, before the contract was declared at ${timeText(declaredAt)}` };
  if (declaredAt + elapsed >= now + 1) return { pointer, message: `${came}, which is in the future` };
  if (stated === undefined || stated === elapsed) return elapsed;
  return { pointer, message: `delivered_at is ${elapsed} ms after declared_at, but execution_time_ms is ${stated}` };
}
