// An agent's calibration as a running score. `settle` and the audit both take `calibration_delta` from here.
import type { Forecast } from "../check/grade.js";
import { type CalibrationMethod, type CalibrationTally, type Call, formatMethod } from "../check/methods.js";

export const BINS = 10;

/** Bin `index` holds what is above its lower edge and at most its upper one. The first takes 0 too. */
export function findBin(confidence: number, binCount: number): number {
  if (!(confidence >= 0 && confidence <= 1)) throw new RangeError(`a confidence is from 0 to 1, not ${confidence}`);
  // Dust must not lift a confidence such as 0.1 + 0.2 over its bin's edge.
  return Math.max(0, Math.ceil(confidence * binCount - 1e-9) - 1);
}

class Bins implements CalibrationTally {
  private count = 0;
  private readonly sums = Array.from({ length: BINS }, () => ({ confidence: 0, credit: 0 }));

  add(confidence: number, credit: number): void {
    const bin = this.sums[findBin(confidence, BINS)];
    if (!bin) return;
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

export const CALIBRATION_METHODS = new Map(
  [forecastCalibration, binnedCalibration].map((one) => [formatMethod(one), one]),
);

export type CallResult = Pick<Call, "confidence" | "credit" | "grade">;

/** What a call adds to a method's tally. An inconclusive call adds nothing. */
export function listPoints({ confidence, credit, grade }: CallResult, method: CalibrationMethod): readonly Forecast[] {
  if (credit === undefined) return [];
  return method.reads === "probabilities" && grade ? grade.points : [{ confidence, credit }];
}

/** 32-bit FNV-1a. It only tells histories apart; a checkpoint is what resists forgery. */
export function checksumId(id: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < id.length; at++) hash = Math.imul(hash ^ id.charCodeAt(at), 0x01000193);
  return hash >>> 0;
}

export class RunningCalibration {
  /** How many conclusive calls the agent has had. */
  history = 0;
  /** The sum of their verification ids' checksums, modulo 2³². */
  checksum = 0;
  /** Its verifications that had to be left out: only their absent contracts hold the confidence. */
  gaps = 0;
  readonly tally: CalibrationTally;

  constructor(readonly method: CalibrationMethod) {
    this.tally = method.start();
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
