import type { CrossFinding, Remark } from "@crossfoot/core";
import { cameWithItsOutcome } from "../ledger/calls.js";
import { type Commitment, departureFrom, describe } from "../ledger/commitment.js";
import type { ContractEntry, VerificationEntry } from "../ledger/entries.js";
import type { Ledger } from "../ledger/ledger.js";
import { timeText } from "../ledger/time.js";
import { committedPrediction, lateContract, statedPrediction } from "../rules/track-record.js";
import { findingAt } from "./context.js";

/** Holds a verification's prediction against the one that its contract committed to. */
export function otherPrediction(verification: VerificationEntry, contract: ContractEntry): CrossFinding | undefined {
  const { commitment, id, record } = contract;
  if (!commitment) return undefined;
  const isOurs = commitment.origin === "declared" || verification.ours !== undefined;
  const remark = brokenSeal(verification, commitment, id) ?? departure(verification, commitment, id, isOurs);
  if (!remark) return undefined;
  const other = { record, pointer: "/action_intent", message: "its contract" };
  return findingAt(
    isOurs ? committedPrediction : statedPrediction,
    "aap-verification",
    verification.record,
    remark,
    other,
  );
}

function brokenSeal({ ours, status }: VerificationEntry, { seal }: Commitment, id: string): Remark | undefined {
  if (seal === undefined || seal === ours?.seal) return undefined;
  if (ours?.seal !== undefined) {
    const message = `this prediction and salt do not give the seal in contract ${id}, so the agent committed to something else`;
    return { pointer: "/outcome_result/predicted_value", message };
  }
  const message = `contract ${id} has a sealed prediction, and the verification has no salt to open it`;
  return status === "inconclusive" ? undefined : { pointer: "/outcome_result", message };
}

function departure(stated: VerificationEntry, clear: Commitment, id: string, isOurs: boolean): Remark | undefined {
  const key = departureFrom(clear, stated);
  // The standard lets a verification leave the prediction out, and then the contract's is scored.
  if (key === undefined || (stated[key] === undefined && !stated.ours)) return undefined;
  if (key !== "predicted_value" && !isOurs) return undefined;
  const [actual, expected] = [stated[key], clear[key]];
  const message = `${key} is ${describe(actual)}, but contract ${id} committed to ${describe(expected)}`;
  return { pointer: actual === undefined ? "/outcome_result" : `/outcome_result/${key}`, message, expected, actual };
}

/** A finding if the contract reached the ledger long after the time that it claims. */
export function lateArrival({ arrivals }: Ledger, contract: ContractEntry): CrossFinding | undefined {
  const { id, record, declaredAt, verification } = contract;
  const settled = verification && cameWithItsOutcome(contract) ? verification : undefined;
  const witness = arrivals?.late.get(contract) ?? (settled && { record: settled.record, time: settled.verifiedAt });
  if (!witness) return undefined;
  const message = `contract ${id} claims ${timeText(declaredAt)}, but was not in the ledger before ${timeText(witness.time)}; it may have been written with the outcome known`;
  const other = { record: witness.record, pointer: "/agent_id", message: "the record of that time" };
  return findingAt(lateContract, "aap-contract", record, { pointer: "/declared_at", message }, other);
}
