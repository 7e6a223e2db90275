import { isArray, isObject, sameJson, show } from "@crossfoot/core";
import { sha256Hex } from "#sha256";
import type { Prediction } from "../check/prediction.js";
import type { Contract } from "../check/schema/index.js";

/** What a contract says of its prediction. */
export interface Commitment extends Prediction {
  /** Stands in place of the prediction. */
  readonly seal: string | undefined;
  /** `stated` is a prediction that `aap declare` did not write. Imported history commits to nothing. */
  readonly origin: "declared" | "stated" | "imported";
}

export const PREDICTION_KEYS = ["predicted_value", "tolerance", "partial_tolerance"] as const;
const SEAL = /^sha256:[0-9a-f]{64}$/;
const IMPORTED: Commitment = { seal: undefined, origin: "imported" };

export function readCommitment({ action_intent: intent }: Contract): Commitment | undefined {
  const { predicted_value, tolerance, partial_tolerance, sealed_prediction: sealed, commitment } = intent;
  const seal = typeof sealed === "string" && SEAL.test(sealed) ? sealed : undefined;
  if (predicted_value === undefined && seal === undefined) return commitment === "imported" ? IMPORTED : undefined;
  const origin = commitment === "declared" || commitment === "imported" ? commitment : "stated";
  return { predicted_value, tolerance, partial_tolerance, seal, origin };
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

/** A part of a prediction, for a message. */
export function showPart(value: unknown): string {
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
