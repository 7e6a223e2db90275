import { isArray, isObject, sameJson, show } from "@crossfoot/core";
import { sha256Hex } from "@crossfoot/core/hash";
import type { Prediction } from "../check/prediction.js";
import type { Contract } from "../check/schema/index.js";

/** What a contract says of its prediction. */
export interface Commitment {
  /** Stands in place of the prediction. */
  readonly seal: string | undefined;
  /** `stated` is a prediction that `aap declare` did not write. Imported history commits to nothing. */
  readonly origin: "declared" | "stated" | "imported" | undefined;
}

const PREDICTION_KEYS = ["predicted_value", "tolerance", "partial_tolerance"] as const;
const SEAL = /^sha256:[0-9a-f]{64}$/;

export function readCommitment({ action_intent: intent }: Contract): Commitment {
  const { predicted_value, sealed_prediction: sealed, commitment } = intent;
  const seal = typeof sealed === "string" && SEAL.test(sealed) ? sealed : undefined;
  if (commitment === "imported") return { seal, origin: "imported" };
  if (predicted_value === undefined && seal === undefined) return { seal, origin: undefined };
  return { seal, origin: commitment === "declared" ? "declared" : "stated" };
}

/** The first part of `stated` that is not as a commitment in the clear has it. */
export function findDeparture(clear: Prediction, stated: Prediction): (typeof PREDICTION_KEYS)[number] | undefined {
  if (clear.predicted_value === undefined) return undefined;
  return PREDICTION_KEYS.find((key) => !sameJson(readPart(clear, key), readPart(stated, key)));
}

/** SHA-256 of the salt, the contract's id and the prediction, as one array in RFC 8785's canonical JSON. */
export function computeSeal(contractId: string, prediction: Prediction, salt: string): string {
  const parts = [salt, contractId, ...PREDICTION_KEYS.map((key) => readPart(prediction, key))];
  return `sha256:${sha256Hex(writeCanonicalJson(parts))}`;
}

export function describeDeparture(contractId: string, key: string, stated: unknown, committed: unknown): string {
  return `${key} is ${showPart(stated)}, but contract ${contractId} committed to ${showPart(committed)}`;
}

function showPart(value: unknown): string {
  const text = isObject(value) ? JSON.stringify(value) : undefined;
  return value === undefined ? "none" : text !== undefined && text.length <= 120 ? text : show(value);
}

/** No tolerance is a tolerance of 0. */
function readPart(prediction: Prediction, key: (typeof PREDICTION_KEYS)[number]): unknown {
  return prediction[key] ?? (key === "predicted_value" ? null : 0);
}

function writeCanonicalJson(value: unknown): string {
  if (isArray(value)) return `[${value.map(writeCanonicalJson).join(",")}]`;
  if (!isObject(value)) return JSON.stringify(value);
  const keys = Object.keys(value).sort();
  return `{${keys.map((key) => `${JSON.stringify(key)}:${writeCanonicalJson(value[key])}`).join(",")}}`;
}
