import { findingOf, InputError, isObject, option, requireOptions, usable } from "@crossfoot/core";
import { epochMs } from "@crossfoot/core/formats";
import { bytesToHex, randomBytes } from "@noble/hashes/utils.js";
import { contractKind } from "../kinds/contract.js";
import { sealOf } from "../ledger/commitment.js";
import { present } from "../ledger/records.js";
import { timeText, wholeMs } from "../ledger/time.js";
import type { Refusal } from "../methods/method.js";
import type { Prediction } from "../methods/prediction.js";
import { CONFIDENCE_HINT, looksLikeChanceOfYes } from "../methods/slips.js";
import { usableDeclaration } from "../rules/track-record.js";
import type { Contract } from "../schema/index.js";
import { impliedConfidence, predictionFault } from "./prediction.js";

/** A contract without the parts that `declare` can fill in. The prediction goes in `action_intent`. */
export type Declaration = Omit<Contract, "contract_id" | "confidence_band" | "validity_window" | "declared_at"> & {
  /** Random by default. Give one, and declaring it again adds nothing. */
  contract_id?: string;
  /** May be left out if the prediction is made of probabilities. The bounds are the estimate by default. */
  confidence_band?: { point_estimate: number; lower?: number; upper?: number };
  /** It starts at the declaration by default. */
  validity_window: { starts_at?: string; expires_at: string };
};

export interface DeclareOptions {
  /** Put a salted hash of the prediction in the contract, in place of the prediction. */
  seal?: boolean;
  /** Written as `declared_at`. The clock by default. */
  now?: Date | number;
}

/** What opens a sealed prediction. Keep it secret until the outcome is known, then spread it into the outcome. */
export interface Opening {
  predicted_value: unknown;
  tolerance?: number;
  partial_tolerance?: number;
  salt: string;
}

export interface Declared {
  contract: Contract;
  /** Only if it is sealed. */
  opening?: Opening;
  warnings: string[];
}

const CLOCK_SKEW_MS = 5 * 60_000;

/**
 * The contract for an action that is about to start. Publish it at once: `declareInto` puts it in a ledger.
 * Throws an `InputError` if the contract would be invalid, or could never be settled.
 *
 * @example
 * const { contract, opening } = declare(declaration, { seal: true });
 * settle([contract], [{ ...opening, actual_value: true, realized_risk: "low" }]);
 */
export function declare(declaration: Declaration, options: DeclareOptions = {}): Declared {
  requireOptions("declare", options, { seal: option.flag, now: option.time });
  return declareAt(declaration, wholeMs(options.now), options.seal ? newSalt() : undefined);
}

export function newSalt(): string {
  return bytesToHex(randomBytes(16));
}

export function newContractId(): string {
  return `ctr_${bytesToHex(randomBytes(10))}`;
}

export function declareAt(declaration: unknown, now: number, salt: string | undefined): Declared {
  const clear = usable(contractKind, isObject(declaration) ? filledIn(declaration, now) : declaration, { now });
  const { predicted_value, tolerance, partial_tolerance, ...intent } = clear.action_intent;
  const prediction: Prediction = present({ predicted_value, tolerance, partial_tolerance });
  const fault = timeFault(clear, now) ?? sealFault(clear, salt);
  if (fault) throw refusal(fault);
  const warnings = [
    ...(predicted_value === undefined
      ? ["the contract holds no prediction, so its call will not count as committed"]
      : []),
    ...(looksLikeChanceOfYes(predicted_value, clear.confidence_band.point_estimate) ? [CONFIDENCE_HINT] : []),
  ];
  const committed =
    salt === undefined ? prediction : { sealed_prediction: sealOf(clear.contract_id, prediction, salt) };
  const contract = { ...clear, action_intent: { ...intent, ...committed, commitment: "declared" } };
  return { contract, ...(salt !== undefined && { opening: { ...prediction, salt } as Opening }), warnings };
}

function filledIn(draft: Record<string, unknown>, now: number): unknown {
  const {
    contract_id = newContractId(),
    declared_at = timeText(now),
    confidence_band,
    validity_window,
    ...rest
  } = draft;
  const intent = isObject(draft.action_intent) ? draft.action_intent : undefined;
  const fault = intent && predictionFault(intent);
  if (fault) throw refusal({ ...fault, pointer: `/action_intent${fault.pointer}` });
  const band = confidence_band ?? { point_estimate: impliedConfidence(intent ?? {}) };
  if (intent && isObject(band) && band.point_estimate === undefined) {
    const message = "it needs a confidence (confidence_band.point_estimate): the probability that the call is correct";
    throw refusal({ pointer: "", message });
  }
  // Through JSON, so that what is checked and sealed is what gets written.
  const filled = {
    contract_id,
    ...rest,
    confidence_band: isObject(band)
      ? { lower: band.point_estimate, upper: band.point_estimate, ...present(band) }
      : band,
    validity_window: isObject(validity_window)
      ? { starts_at: declared_at, ...present(validity_window) }
      : validity_window,
    declared_at,
  };
  return JSON.parse(JSON.stringify(filled));
}

function timeFault({ declared_at, validity_window: { expires_at } }: Contract, now: number): Refusal | undefined {
  if (Math.abs(epochMs(declared_at) - now) > CLOCK_SKEW_MS) {
    const message = `declared_at is ${declared_at}, but it is now ${timeText(now)}; leave it out, or import past forecasts`;
    return { pointer: "/declared_at", message };
  }
  if (epochMs(expires_at) >= now) return undefined;
  return { pointer: "/validity_window/expires_at", message: `it expired at ${expires_at}, before it was declared` };
}

function sealFault({ action_intent: intent }: Contract, salt: string | undefined): Refusal | undefined {
  if (intent.sealed_prediction !== undefined) {
    return {
      pointer: "/action_intent/sealed_prediction",
      message: "give the prediction itself, and ask for it to be sealed",
    };
  }
  if (salt === undefined || intent.predicted_value !== undefined) return undefined;
  return { pointer: "/action_intent", message: "it has no predicted_value to seal" };
}

function refusal(fault: Refusal): InputError {
  const findings = [findingOf(usableDeclaration, contractKind.id, fault)];
  return new InputError(`the contract cannot be declared: ${fault.message}`, { findings });
}
