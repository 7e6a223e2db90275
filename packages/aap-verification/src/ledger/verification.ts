// Writes the verification of one contract.
import { sameJson } from "@crossfoot/core";
import { roundFigure } from "@crossfoot/core/figures";
import { epochMs } from "@crossfoot/core/formats";
import { omitUndefined } from "../check/kinds.js";
import { formatMethod, type OutcomeMethod } from "../check/methods.js";
import type { Refusal } from "../check/prediction.js";
import type { Contract, Outcome, Verification } from "../check/schema/index.js";
import { isAccurate } from "../check/verification-rules.js";
import { computeSeal, showPart, findDeparture, readCommitment } from "./commitment.js";
import { findBreach, findUnmetTrigger } from "./entries.js";
import { formatTime } from "./time.js";

export interface Circumstances {
  /** Whole milliseconds. */
  now: number;
  /** The contract was not in the ledger before. */
  isLate?: boolean;
  /** The imported table says that the question was void. */
  isVoid?: boolean;
}

/** The outcome with the prediction that its contract committed to. It is refused if it states another. */
export function withCommittedPrediction(contract: Contract, outcome: Outcome): Outcome | Refusal {
  const [id, commitment] = [contract.contract_id, readCommitment(contract)];
  const { salt, predicted_value, actual_value } = outcome;
  if (commitment?.seal !== undefined) {
    if (salt === undefined) {
      const message = `contract ${id} is sealed: give its salt and predicted_value, or settle it in the ledger that it was declared into`;
      return actual_value === null ? { ...outcome, predicted_value: undefined } : { pointer: "", message };
    }
    if (computeSeal(id, outcome, salt) === commitment.seal) return outcome;
    const message = `this prediction, its tolerances and the salt do not give the seal in contract ${id}`;
    return { pointer: predicted_value === undefined ? "" : "/predicted_value", message };
  }
  if (commitment?.predicted_value === undefined) {
    if (predicted_value !== undefined || actual_value === null) return outcome;
    return { pointer: "", message: `it needs a "predicted_value", since contract ${id} holds none` };
  }
  const whole = omitUndefined(outcome);
  if (predicted_value === undefined) whole.predicted_value = commitment.predicted_value;
  if (typeof commitment.tolerance === "number") whole.tolerance ??= commitment.tolerance;
  if (typeof commitment.partial_tolerance === "number") whole.partial_tolerance ??= commitment.partial_tolerance;
  const key = findDeparture(commitment, whole);
  if (key === undefined) return whole;
  const message = `${key} is ${showPart(outcome[key])}, but contract ${id} committed to ${showPart(commitment[key])}`;
  return { pointer: `/${key}`, message };
}

/** The record for one outcome. Its `calibration_delta` is 0, for the caller to fill from the agent's history. */
export function draftVerification(
  contract: Contract,
  outcome: Outcome,
  method: OutcomeMethod,
  { now, isLate, isVoid }: Circumstances,
): Verification | Refusal {
  const { contract_id: id, validity_window: window } = contract;
  const declaredAt = epochMs(contract.declared_at);
  if (now < declaredAt) {
    const message = `contract ${id} is declared at ${formatTime(declaredAt)}, and cannot be verified earlier, at ${formatTime(now)}`;
    return { pointer: "", message };
  }
  const judgement = method.judge(outcome);
  if ("message" in judgement) return judgement;
  const executionMs = readExecutionTime(outcome, declaredAt, now);
  if (typeof executionMs === "object") return executionMs;
  const terms = {
    declaredAt,
    startsAt: epochMs(window.starts_at),
    expiresAt: epochMs(window.expires_at),
    unmetTrigger: findUnmetTrigger(contract),
  };
  const isBroken = findBreach(terms, executionMs) !== undefined;
  const origin = readCommitment(contract)?.origin;
  const [declared_risk, realized_risk] = [contract.risk_classification.category, outcome.realized_risk];
  return omitUndefined<Verification>({
    verification_id: `ver_${id.slice("ctr_".length)}${Math.abs(now).toString(36).padStart(9, "0")}`,
    contract_id: id,
    agent_id: contract.agent_id,
    agent_version: contract.agent_version,
    // The schema leaves this object open, so it can say how to arrive at the status and the deviation again.
    outcome_result: omitUndefined({
      status: judgement.status,
      predicted_value: outcome.predicted_value,
      actual_value: outcome.actual_value,
      match_id: contract.action_intent.target,
      tolerance: outcome.tolerance,
      partial_tolerance: outcome.partial_tolerance,
      salt: outcome.salt,
      committed: origin === "imported" || (origin && isLate) ? false : undefined,
      void: isVoid ? true : undefined,
      method: formatMethod(method),
    }),
    deviation: roundFigure(judgement.deviation),
    calibration_delta: 0,
    risk_accuracy: { declared_risk, realized_risk, accurate: isAccurate(declared_risk, realized_risk) },
    // With no time, nothing shows that the window was kept.
    within_contract_bounds: isBroken || executionMs !== undefined ? !isBroken : undefined,
    execution_time_ms: executionMs,
    verified_at: formatTime(now),
  });
}

/** Whether an existing verification records this outcome. */
export function recordsOutcome({ outcome_result: result, risk_accuracy }: Verification, outcome: Outcome): boolean {
  const [before, now] = [result.predicted_value, outcome.predicted_value];
  const samePrediction = before === undefined || now === undefined || sameJson(before, now);
  const sameRisk = risk_accuracy.realized_risk === outcome.realized_risk;
  return samePrediction && sameRisk && sameJson(result.actual_value, outcome.actual_value);
}

function readExecutionTime(outcome: Outcome, declaredAt: number, now: number): number | undefined | Refusal {
  const { delivered_at, execution_time_ms: stated } = outcome;
  const elapsed = delivered_at === undefined ? stated : Math.round(epochMs(delivered_at) - declaredAt) + 0;
  if (elapsed === undefined) return undefined;
  const pointer = delivered_at === undefined ? "/execution_time_ms" : "/delivered_at";
  const refuse = (why: string): Refusal => ({
    pointer,
    message: `the result came at ${formatTime(declaredAt + elapsed)}, ${why}`,
  });
  if (elapsed < 0) return refuse(`before the contract was declared at ${formatTime(declaredAt)}`);
  if (declaredAt + elapsed >= now + 1) return refuse("which is in the future");
  if (stated === undefined || stated === elapsed) return elapsed;
  return { pointer, message: `delivered_at is ${elapsed} ms after declared_at, but execution_time_ms is ${stated}` };
}
