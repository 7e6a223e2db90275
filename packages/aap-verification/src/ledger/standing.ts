import { pointsOf } from "../methods/calibration.js";
import type { CalibrationMethod, CalibrationTally, Call } from "../methods/method.js";
import { checksumOf, type Past } from "./stamp.js";

/** An agent's calibration so far. `settle` and the audit both take `calibration_delta` from here. */
export class Standing implements Past {
  history: number;
  checksum: number;

  constructor(
    private readonly method: CalibrationMethod,
    readonly tally: CalibrationTally = method.start(),
    past: Past = { history: 0, checksum: 0 },
  ) {
    this.history = past.history;
    this.checksum = past.checksum;
  }

  /** Adds a call, and gives the change in score. The first has no score to change, and gives 0. */
  add(verificationId: string, call: Pick<Call, "confidence" | "credit" | "grade">): number {
    if (call.credit === undefined) return 0;
    const before = this.history > 0 ? this.tally.score() : undefined;
    for (const { confidence, credit } of pointsOf(call, this.method)) this.tally.add(confidence, credit);
    this.history++;
    this.checksum = (this.checksum + checksumOf(verificationId)) >>> 0;
    const change = before === undefined ? 0 : this.tally.score() - before;
    return Math.abs(change) < 1e-12 ? 0 : change;
  }
}
