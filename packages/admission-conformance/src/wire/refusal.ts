import type { Remark, Shape } from "@crossfoot/core";
import { readShape } from "../check/values.js";

/** A gate's no: the reason code, and the field at fault. */
export interface Refusal<Reason extends string = string> extends Remark {
  ok: false;
  reason: Reason;
  /** What a source, store or hook threw. It may hold a secret, so it is kept out of `message` and of receipts. */
  cause?: unknown;
}

/** `why` is a message about the field at `pointer`, or a remark that has both. */
export function refuse<const Reason extends string>(
  reason: Reason,
  why: string | Remark,
  pointer = "",
): Refusal<Reason> {
  return { ok: false, reason, ...(typeof why === "string" ? { pointer, message: why } : why) };
}

export function malformed(why: string | Remark, pointer = ""): Refusal<"SCHEMA_INVALID"> {
  return refuse("SCHEMA_INVALID", why, pointer);
}

/** Refuses a `value` that does not fit `shape`, for its first fault. `at` is its place in its record. */
export function checkShape(shape: Shape, value: unknown, at = ""): Refusal<"SCHEMA_INVALID"> | undefined {
  const fault = readShape(shape, value, at).faults?.[0];
  return fault && malformed(fault);
}
