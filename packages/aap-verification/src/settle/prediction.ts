import { departureFrom, describe, PREDICTION_KEYS, sealOf } from "../ledger/commitment.js";
import type { ContractEntry } from "../ledger/entries.js";
import { present } from "../ledger/records.js";
import type { Refusal } from "../methods/method.js";
import { CONFIDENCE_HINT, looksLikeChanceOfYes, spellingWarning } from "../methods/slips.js";
import type { Outcome } from "../schema/index.js";

/** The outcome with the prediction that its contract committed to. It is refused if it states another. */
export function withCommittedPrediction({ id, commitment }: ContractEntry, outcome: Outcome): Outcome | Refusal {
  const { salt, predicted_value, actual_value } = outcome;
  if (commitment?.seal !== undefined) {
    if (salt === undefined) {
      const message = `contract ${id} is sealed: give its salt and predicted_value, or settle it in the ledger that it was declared into`;
      return actual_value === null ? { ...outcome, predicted_value: undefined } : { pointer: "", message };
    }
    if (sealOf(id, outcome, salt) === commitment.seal) return outcome;
    const message = `this prediction, its tolerances and the salt do not give the seal in contract ${id}`;
    return { pointer: predicted_value === undefined ? "" : "/predicted_value", message };
  }
  if (commitment?.predicted_value === undefined) {
    if (predicted_value !== undefined || actual_value === null) return outcome;
    return { pointer: "", message: `it needs a "predicted_value", since contract ${id} holds none` };
  }
  const committed = present(Object.fromEntries(PREDICTION_KEYS.map((key) => [key, commitment[key]])));
  const whole = { ...committed, ...present(outcome) } as Outcome;
  const key = departureFrom(commitment, whole);
  if (key === undefined) return whole;
  const message = `${key} is ${describe(outcome[key])}, but contract ${id} committed to ${describe(commitment[key])}`;
  return { pointer: `/${key}`, message };
}

export function slipsIn({ confidence }: ContractEntry, { predicted_value, actual_value }: Outcome): string[] {
  const spelling = spellingWarning(predicted_value, actual_value);
  const isChanceOfYes = typeof actual_value === "boolean" && looksLikeChanceOfYes(predicted_value, confidence);
  return [...(spelling ? [spelling] : []), ...(isChanceOfYes ? [CONFIDENCE_HINT] : [])];
}
