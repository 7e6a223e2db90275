import { show } from "@crossfoot/core";
import type { FreshnessContext } from "../check/schema/index.js";
import { A_TIMESTAMP, measureElapsed, readRfc3339, type TimeReader } from "../check/time.js";
import { mustBe } from "../check/values.js";
import { bindingContextShape, freshnessContextShape, replayContextShape } from "../generated/shapes.js";
import { checkShape, malformed, type Refusal, refuse } from "./refusal.js";

// Each gate takes the fields of a VATE context record and returns undefined if it holds. Malformed input is refused
// with SCHEMA_INVALID; otherwise the caller names the reason, which depends on what the evidence is.

/** Holds if 0 ≤ `checked_at` − `source_issued_at` ≤ `max_age_seconds`. */
export function checkFreshness(
  context: object,
  reason: string,
  readTime: TimeReader = readRfc3339,
): Refusal | undefined {
  const misshapen = checkShape(freshnessContextShape, context);
  if (misshapen) return misshapen;
  const times = context as FreshnessContext;
  const limit = times.max_age_seconds;
  const [checked, issued] = [readTime(times.checked_at), readTime(times.source_issued_at)];
  const age = measureElapsed(issued, checked);
  if (age === undefined) {
    const field = !checked || (issued && !checked.zoned) ? "checked_at" : "source_issued_at";
    return malformed(mustBe(`/${field}`, times[field], A_TIMESTAMP));
  }
  if (age >= 0 && Number(measureElapsed(issued, checked, limit)) <= 0) return undefined;
  const seconds = Math.abs(age / 1e9);
  const message =
    age < 0 ? `it was issued ${seconds} s after it was checked` : `it is ${seconds} s old, and the limit is ${limit} s`;
  return refuse(reason, message, "/source_issued_at");
}

/** Holds if `expected` and `actual` are the same non-empty string: two absent values never match. */
export function checkBinding(context: { expected?: unknown; actual?: unknown }, reason: string): Refusal | undefined {
  const { expected, actual } = context;
  const refusal = checkShape(bindingContextShape, context);
  if (refusal || actual === expected) return refusal;
  return refuse(reason, { pointer: "/actual", message: `${show(actual)} is not ${show(expected)}`, expected, actual });
}

/** Holds if `state` is `unused`. */
export function checkReplay(context: { replay_key?: unknown; nonce?: unknown; state?: unknown }): Refusal | undefined {
  const [{ nonce, state }, refusal] = [context, checkShape(replayContextShape, context)];
  if (refusal || state === "unused") return refusal;
  return refuse("REPLAY_DETECTED", `the nonce ${show(nonce)} is already ${String(state)}`, "/state");
}
