import { isObject } from "@crossfoot/core";
import { BY_NAME } from "../methods/defaults.js";
import type { CalibrationMethod } from "../methods/method.js";
import type { Verification } from "../schema/index.js";

/** An agent's earlier conclusive calls: how many, and the sum of their verification ids' checksums modulo 2³². */
export interface Past {
  readonly history: number;
  readonly checksum: number;
}

/** How a verification says that its `calibration_delta` was made, if by a method that we know. */
export interface Stamp extends Past {
  readonly method: CalibrationMethod;
  readonly delta: number;
}

export function stampOf({ outcome_result: { calibration }, calibration_delta }: Verification): Stamp | undefined {
  if (!isObject(calibration)) return undefined;
  const { method: name, history, checksum } = calibration;
  const method = typeof name === "string" && name.includes("/") ? BY_NAME.get(name)?.calibration : undefined;
  if (!method || typeof history !== "number" || typeof checksum !== "number") return undefined;
  if (!Number.isSafeInteger(history) || history < 0) return undefined;
  return { method, history, checksum, delta: calibration_delta };
}

/** 32-bit FNV-1a. It only tells histories apart; a checkpoint is what resists forgery. */
export function checksumOf(id: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < id.length; at++) hash = Math.imul(hash ^ id.charCodeAt(at), 0x01000193);
  return hash >>> 0;
}
