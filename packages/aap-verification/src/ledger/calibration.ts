// An agent's calibration as a running score. `settle` and the audit both take `calibration_delta` from here.
import { isObject } from "@crossfoot/core";
import type { Forecast } from "../check/grade.js";
import { type CalibrationMethod, type CalibrationTally, type Call, formatMethod } from "../check/methods.js";
import type { Verification } from "../check/schema/index.js";

export const BINS = 10;

export type BinSums = { count: number; confidence: number; credit: number }[];

/** Bin `index` holds what is above its lower edge and at most its upper one. The first takes 0 too. */
export function findBin(confidence: number, binCount: number): number {
  if (!(confidence >= 0 && confidence <= 1)) throw new RangeError(`a confidence is from 0 to 1, not ${confidence}`);
  // Dust must not lift a confidence such as 0.1 + 0.2 over its bin's edge.
  return Math.max(0, Math.ceil(confidence * binCount - 1e-9) - 1);
}

export class Bins implements CalibrationTally {
  private count: number;

  constructor(readonly sums: BinSums = Array.from({ length: BINS }, () => ({ count: 0, confidence: 0, credit: 0 }))) {
    this.count = sums.reduce((total, { count }) => total + count, 0);
  }

  add(confidence: number, credit: number): void {
    const bin = this.sums[findBin(confidence, this.sums.length)];
    if (!bin) return;
    bin.count++;
    bin.confidence += confidence;
    bin.credit += credit;
    this.count++;
  }

  score(): number {
    return 1 - this.sums.reduce((sum, bin) => sum + Math.abs(bin.credit - bin.confidence), 0) / this.count;
  }
}

export const forecastCalibration: CalibrationMethod = {
  name: "forecast-ece",
  version: 1,
  summary: "1 − the expected calibration error of the predicted probabilities, over ten equal bins",
  reads: "probabilities",
  start: () => new Bins(),
};

export const binnedCalibration: CalibrationMethod = {
  name: "ece-10",
  version: 1,
  summary: "1 − the expected calibration error over ten equal bins of confidence",
  retired: true,
  start: () => new Bins(),
};

const KNOWN_METHODS = new Map([forecastCalibration, binnedCalibration].map((one) => [formatMethod(one), one]));

export type CallResult = Pick<Call, "confidence" | "credit" | "grade">;

/** What a call adds to a method's tally. An inconclusive call adds nothing. */
export function listPoints({ confidence, credit, grade }: CallResult, method: CalibrationMethod): readonly Forecast[] {
  if (credit === undefined) return [];
  return method.reads === "probabilities" && grade ? grade.points : [{ confidence, credit }];
}

/** An agent's earlier conclusive calls: how many, and the sum of their verification ids' checksums modulo 2³². */
export interface EarlierCalls {
  readonly history: number;
  readonly checksum: number;
}

/** How a verification says that its `calibration_delta` was made, if by a method that we know. */
export interface StatedDelta extends EarlierCalls {
  readonly method: CalibrationMethod;
  readonly value: number;
}

export function readStatedDelta({ outcome_result, calibration_delta }: Verification): StatedDelta | undefined {
  const { calibration } = outcome_result;
  if (!isObject(calibration)) return undefined;
  const { method: name, history, checksum } = calibration;
  const method = typeof name === "string" ? KNOWN_METHODS.get(name) : undefined;
  if (!method || typeof history !== "number" || typeof checksum !== "number") return undefined;
  if (!Number.isSafeInteger(history) || history < 0) return undefined;
  return { method, history, checksum, value: calibration_delta };
}

/** 32-bit FNV-1a. It only tells histories apart; a checkpoint is what resists forgery. */
export function checksumId(id: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < id.length; at++) hash = Math.imul(hash ^ id.charCodeAt(at), 0x01000193);
  return hash >>> 0;
}

export class RunningCalibration implements EarlierCalls {
  history: number;
  checksum: number;

  constructor(
    private readonly method: CalibrationMethod,
    readonly tally: CalibrationTally = method.start(),
    earlier: EarlierCalls = { history: 0, checksum: 0 },
  ) {
    this.history = earlier.history;
    this.checksum = earlier.checksum;
  }

  /** Adds a call, and gives the change in score. The first has no score to change, and gives 0. */
  add(verificationId: string, call: CallResult): number {
    if (call.credit === undefined) return 0;
    const before = this.history > 0 ? this.tally.score() : undefined;
    for (const { confidence, credit } of listPoints(call, this.method)) this.tally.add(confidence, credit);
    this.history++;
    this.checksum = (this.checksum + checksumId(verificationId)) >>> 0;
    const change = before === undefined ? 0 : this.tally.score() - before;
    return Math.abs(change) < 1e-12 ? 0 : change;
  }
}
