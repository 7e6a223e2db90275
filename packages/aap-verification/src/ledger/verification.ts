// Judges one outcome against its contract, and writes the verification.
import { sameJson, show } from "@crossfoot/core";
import { roundFigure } from "@crossfoot/core/figures";
import { epochMs } from "@crossfoot/core/formats";
import { roundIntegers } from "@crossfoot/core/json";
import { gradePrediction } from "../check/grade.js";
import { omitUndefined, verificationKind } from "../check/kinds.js";
import { formatMethod, type OutcomeMethod } from "../check/methods.js";
import { brierOutcome } from "../check/outcome.js";
import { CONFIDENCE_HINT, findSpellingSlip, looksLikeChanceOfYes, type Refusal } from "../check/prediction.js";
import type { Contract, Outcome, Verification } from "../check/schema/index.js";
import { isAccurate } from "../check/verification-rules.js";
import { CREDIT, type History } from "./calls.js";
import { computeSeal, describeDeparture, findDeparture, readCommitment } from "./commitment.js";
import { findBreach, readTerms } from "./entries.js";
import { formatTime } from "./time.js";

/** A contract, or a verification of it. */
export type CallRecord = Contract | Verification;

export function isContract(record: object): record is Contract {
  return "contract_id" in record && !isVerification(record);
}

export function isVerification(record: object): record is Verification {
  return "verification_id" in record;
}

export interface Settlement {
  contract: Contract;
  verification: Verification;
  /** The contract was settled before, and `verification` is that record. */
  repeated: boolean;
  /** Likely mistakes in the outcome or the contract, if there are any. */
  warnings?: string[];
}

interface SettleContext {
  /** It gains the call. */
  history: History;
  /** Whole milliseconds. */
  now: number;
  method?: OutcomeMethod | undefined;
  auditor?: string | undefined;
  /** The contract was not in the ledger before. */
  isLate?: boolean;
  /** The imported table says that the question was void. */
  isVoid?: boolean;
}

/** `known` holds every record that has the outcome's `contract_id`. */
export function settleCall(
  known: readonly CallRecord[],
  outcome: Outcome,
  context: SettleContext,
): Settlement | Refusal {
  const { contract_id: id } = outcome;
  if (id === undefined) return { pointer: "", message: 'it needs a "contract_id" to say which contract it settles' };
  const refuse = (message: string): Refusal => ({ pointer: "/contract_id", message });
  const contract = known.find(isContract);
  if (!contract) return refuse(`no contract has the id ${show(id)}`);
  if (known.some((copy) => copy !== contract && isContract(copy) && !sameJson(copy, contract)))
    return refuse(`two different contracts have the id ${id}; one was changed afterwards`);

  const [earlier] = known.filter(isVerification).sort((a, b) => epochMs(a.verified_at) - epochMs(b.verified_at));
  if (earlier && recordsOutcome(earlier, outcome)) return { contract, verification: earlier, repeated: true };
  if (earlier) return refuse(`contract ${id} is already settled with another outcome, by ${earlier.verification_id}`);

  const whole = addCommittedPrediction(contract, outcome);
  if ("message" in whole) return whole;
  const verification = writeVerification(contract, whole, context);
  if ("message" in verification) return verification;
  const fault = verificationKind
    .check(verification, { now: context.now })
    .findings.find(({ severity }) => severity === "error");
  if (fault) return { pointer: "", message: `its verification would be wrong at ${fault.pointer}: ${fault.message}` };
  const { predicted_value: predicted, actual_value: actual } = whole;
  const isMixedUp =
    typeof actual === "boolean" && looksLikeChanceOfYes(predicted, contract.confidence_band.point_estimate);
  const slip = isMixedUp ? CONFIDENCE_HINT : findSpellingSlip(predicted, actual);
  return slip
    ? { contract, verification, repeated: false, warnings: [slip] }
    : { contract, verification, repeated: false };
}

/** The outcome with the prediction that its contract committed to. It is refused if it states another. */
function addCommittedPrediction(contract: Contract, outcome: Outcome): Outcome | Refusal {
  const [{ contract_id: id, action_intent: intent }, { seal }] = [contract, readCommitment(contract)];
  // A ledger spells 2.5e16 out, and so gives it back as a bigint.
  const isLong = [intent.predicted_value, intent.tolerance, intent.partial_tolerance].some(
    (one) => typeof one === "bigint",
  );
  const committed = isLong ? (roundIntegers(intent) as typeof intent) : intent;
  const { salt, predicted_value, actual_value } = outcome;
  if (seal !== undefined) {
    if (salt === undefined) {
      const message = `contract ${id} is sealed: give its salt and predicted_value, or settle it in the ledger that it was declared into`;
      return actual_value === null ? { ...outcome, predicted_value: undefined } : { pointer: "", message };
    }
    if (computeSeal(id, outcome, salt) === seal) return outcome;
    const message = `this prediction, its tolerances and the salt do not give the seal in contract ${id}`;
    return { pointer: predicted_value === undefined ? "" : "/predicted_value", message };
  }
  if (committed.predicted_value === undefined) {
    if (predicted_value !== undefined || actual_value === null) return outcome;
    return { pointer: "", message: `it needs a "predicted_value", since contract ${id} holds none` };
  }
  const whole = omitUndefined(outcome);
  if (predicted_value === undefined) whole.predicted_value = committed.predicted_value;
  if (typeof committed.tolerance === "number") whole.tolerance ??= committed.tolerance;
  if (typeof committed.partial_tolerance === "number") whole.partial_tolerance ??= committed.partial_tolerance;
  const key = findDeparture(committed, whole);
  return key ? { pointer: `/${key}`, message: describeDeparture(id, key, outcome[key], committed[key]) } : whole;
}

function writeVerification(contract: Contract, outcome: Outcome, context: SettleContext): Verification | Refusal {
  const { history, now, method = brierOutcome, auditor, isLate, isVoid } = context;
  const [id, terms] = [contract.contract_id, readTerms(contract)];
  if (now < terms.declaredAt) {
    const message = `contract ${id} is declared at ${formatTime(terms.declaredAt)}, and cannot be verified earlier, at ${formatTime(now)}`;
    return { pointer: "", message };
  }
  const judgement = method.judge(outcome);
  if ("message" in judgement) return judgement;
  const executionMs = readExecutionTime(outcome, terms.declaredAt, now);
  if (typeof executionMs === "object") return executionMs;

  const verification_id = `ver_${id.slice("ctr_".length)}${Math.abs(now).toString(36).padStart(9, "0")}`;
  const [running, confidence] = [history.find(contract.agent_id), contract.confidence_band.point_estimate];
  const calibration = { method: formatMethod(running.method), history: running.history, checksum: running.checksum };
  const grade = gradePrediction(outcome, outcome.actual_value, confidence);
  const delta = running.add(verification_id, { confidence, credit: CREDIT[judgement.status], grade });
  const isBroken = findBreach(terms, executionMs) !== undefined;
  const { origin } = readCommitment(contract);
  const [declared_risk, realized_risk] = [contract.risk_classification.category, outcome.realized_risk];
  return omitUndefined<Verification>({
    verification_id,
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
      calibration,
    }),
    deviation: roundFigure(judgement.deviation),
    calibration_delta: roundFigure(delta),
    risk_accuracy: { declared_risk, realized_risk, accurate: isAccurate(declared_risk, realized_risk) },
    // With no time, nothing shows that the window was kept.
    within_contract_bounds: isBroken || executionMs !== undefined ? !isBroken : undefined,
    execution_time_ms: executionMs,
    verified_at: formatTime(now),
    auditor,
  });
}

/** Whether an existing verification records this outcome. */
function recordsOutcome({ outcome_result: result, risk_accuracy }: Verification, outcome: Outcome): boolean {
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
