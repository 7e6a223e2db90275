import {
  findingOf,
  InputError,
  isObject,
  type JsonObject,
  option,
  type OptionsOf,
  requireOptions,
  requireUsable,
} from "@crossfoot/core";
import { epochMs } from "@crossfoot/core/formats";
import { parseExactJson, stringifyJson } from "@crossfoot/core/json";
import { toHex } from "@exodus/bytes/hex.js";
import { contractKind, identityKind, omitUndefined } from "../check/kinds.js";
import { CONFIDENCE_HINT, findPredictionFault, inferConfidence, looksLikeChanceOfYes } from "../check/prediction.js";
import type { Contract, Identity, Outcome } from "../check/schema/index.js";
import { RULES } from "../check/ledger-rules.js";
import { computeSeal } from "./commitment.js";
import { formatTime, resolveNow } from "./time.js";

/** A contract without the parts that `declare` can fill in. The prediction goes in `action_intent`. */
export type Declaration = Omit<Contract, "contract_id" | "confidence_band" | "validity_window" | "declared_at"> & {
  /** Random by default. Give one, and declaring it again adds nothing. */
  contract_id?: string;
  /** May be left out if the prediction is made of probabilities. The bounds are the estimate by default. */
  confidence_band?: { point_estimate: number; lower?: number; upper?: number };
  /** It starts at the declaration by default. */
  validity_window: { starts_at?: string; expires_at: string };
};

export const DECLARE_OPTIONS = {
  /** Put a salted hash of the prediction in the contract, in place of the prediction. */
  seal: option.flag,
  /** Written as `declared_at`. The clock by default. */
  now: option.time,
};

export type DeclareOptions = OptionsOf<typeof DECLARE_OPTIONS>;

/** What opens a sealed prediction. Keep it secret until the outcome is known, then spread it into the outcome. */
export type Opening = Pick<Outcome, "predicted_value" | "tolerance" | "partial_tolerance"> & { salt: string };

export interface Declared {
  contract: Contract;
  /** Only if it is sealed. */
  opening?: Opening;
  warnings: string[];
}

const UNSTATED = { lower: 0, upper: 1, point_estimate: 0.5 };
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
  requireOptions("declare", options, DECLARE_OPTIONS);
  return declareAt(toJson(declaration), resolveNow(options.now), options.seal ? createSalt() : undefined);
}

export function createSalt(): string {
  return toHex(crypto.getRandomValues(new Uint8Array(16)));
}

/** Of a UUID, since those come from a pool and are quick. Its version and variant digits are left out. */
function createContractId(): string {
  const uuid = crypto.randomUUID();
  return `ctr_${uuid.slice(0, 8)}${uuid.slice(24)}`;
}

/** So that what is checked and sealed is what gets written. */
export function toJson(declaration: unknown): unknown {
  return isObject(declaration) ? parseExactJson(stringifyJson(declaration)) : declaration;
}

/** `declaration` is JSON data, in which an integer beyond 2^53 is a `bigint`. */
export function declareAt(declaration: unknown, now: number, salt: string | undefined): Declared {
  const contract = requireUsable(contractKind, isObject(declaration) ? fillIn(declaration, now) : declaration, { now });
  const { action_intent: intent, confidence_band: band, declared_at, validity_window: window } = contract;
  if (Math.abs(epochMs(declared_at) - now) > CLOCK_SKEW_MS)
    refuse(
      "/declared_at",
      `declared_at is ${declared_at}, but it is now ${formatTime(now)}; leave it out, or import past forecasts`,
    );
  if (epochMs(window.expires_at) < now)
    refuse("/validity_window/expires_at", `it expired at ${window.expires_at}, before it was declared`);
  if (intent.sealed_prediction !== undefined)
    refuse("/action_intent/sealed_prediction", "give the prediction itself, and ask for it to be sealed");
  const warnings = [];
  if (intent.predicted_value === undefined)
    warnings.push("the contract holds no prediction, so its call can never be proved");
  if (looksLikeChanceOfYes(intent.predicted_value, band.point_estimate)) warnings.push(CONFIDENCE_HINT);
  if (salt === undefined) {
    contract.action_intent = Object.assign({}, intent, { commitment: "declared" });
    return { contract, warnings };
  }
  const { predicted_value, tolerance, partial_tolerance, ...rest } = intent;
  if (predicted_value === undefined) refuse("/action_intent", "it has no predicted_value to seal");
  const prediction = omitUndefined({ predicted_value, tolerance, partial_tolerance });
  const sealed_prediction = computeSeal(contract.contract_id, prediction, salt);
  // A confidence that was worked out from the prediction would give the prediction away.
  if (isObject(declaration) && declaration.confidence_band === undefined) contract.confidence_band = { ...UNSTATED };
  contract.action_intent = { ...rest, sealed_prediction, commitment: "declared" };
  return { contract, opening: { ...prediction, salt } as Opening, warnings };
}

function fillIn(draft: JsonObject, now: number): unknown {
  const { action_intent, confidence_band, validity_window: window, declared_at = formatTime(now) } = draft;
  const intent = isObject(action_intent) ? action_intent : undefined;
  const fault = intent && findPredictionFault(intent);
  if (fault) refuse(`/action_intent${fault.pointer}`, fault.message);
  const band = confidence_band ?? { point_estimate: inferConfidence(intent ?? {}) };
  if (intent && isObject(band) && band.point_estimate === undefined)
    refuse("", "it needs a confidence (confidence_band.point_estimate): the probability that the call is correct");
  const filled: JsonObject = { contract_id: draft.contract_id ?? createContractId(), ...draft };
  filled.confidence_band = isObject(band) ? { lower: band.point_estimate, upper: band.point_estimate, ...band } : band;
  if (isObject(window)) filled.validity_window = { starts_at: declared_at, ...window };
  filled.declared_at = declared_at;
  return filled;
}

function refuse(pointer: string, message: string): never {
  const findings = [findingOf(RULES.usableDeclaration, contractKind.id, { pointer, message })];
  throw new InputError(`the contract cannot be declared: ${message}`, { findings });
}

export type IdentityDraft = Omit<Identity, "created_at"> & { created_at?: string };

/**
 * An identity record, created at `now` unless the draft says when. Throws an `InputError` if it is not valid.
 *
 * @example
 * identify({ agent_id: "frost-watch", version: "1.0.0", capabilities: ["signal_generation"], model_reference: { model_id: "gbm" } });
 */
export function identify(draft: IdentityDraft, options: { now?: Date | number } = {}): Identity {
  requireOptions("identify", options, { now: option.time });
  const now = resolveNow(options.now);
  return requireUsable(
    identityKind,
    { ...omitUndefined(draft), created_at: draft.created_at ?? formatTime(now) },
    { now },
  );
}
