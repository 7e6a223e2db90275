import { show } from "@crossfoot/core";
import type { Refusal } from "../methods/method.js";
import { categoryOf, chancesOf, isProbability, type Prediction } from "../methods/prediction.js";

/** Why no outcome could ever be judged against this prediction. Once it is committed, it is too late to say. */
export function predictionFault(prediction: Prediction): Refusal | undefined {
  const { predicted_value: predicted, tolerance, partial_tolerance: partial } = prediction;
  if (tolerance !== undefined || partial !== undefined) {
    if (!Number.isFinite(predicted)) {
      return { pointer: "", message: `a tolerance is for a predicted number, not for ${show(predicted)}` };
    }
    if (!isAtLeast(tolerance, 0))
      return { pointer: "", message: `tolerance must be a number, 0 or more, not ${show(tolerance)}` };
    if (partial === undefined || isAtLeast(partial, tolerance)) return undefined;
    return { pointer: "/partial_tolerance", message: `partial_tolerance must be at least the tolerance, ${tolerance}` };
  }
  if (predicted === undefined || typeof predicted === "boolean" || isProbability(predicted)) return undefined;
  const pointer = "/predicted_value";
  if (typeof predicted === "number") {
    return { pointer, message: `${predicted} is not a probability from 0 to 1; a predicted number needs a tolerance` };
  }
  const chances = categoryOf(predicted) === undefined ? chancesOf(predicted) : [];
  return typeof chances === "string" ? { pointer, message: chances } : undefined;
}

/** The probability of the likeliest answer, if the prediction is made of probabilities. */
export function impliedConfidence({ predicted_value: predicted, tolerance }: Prediction): number | undefined {
  if (tolerance !== undefined) return undefined;
  if (isProbability(predicted)) return predicted >= 0.5 ? predicted : Number((1 - predicted).toPrecision(15));
  const chances = chancesOf(predicted);
  return typeof chances === "string" ? undefined : chances.reduce((most, [, chance]) => Math.max(most, chance), 0);
}

function isAtLeast(value: unknown, least: number): value is number {
  return typeof value === "number" && Number.isFinite(value) && value >= least;
}
