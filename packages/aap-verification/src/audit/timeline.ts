import type { VerificationEntry } from "../ledger/entries.js";

/** Counts over some verifications. */
export interface Tally {
  total: number;
  accurate: number;
  calledAccurate: number;
  withinBounds: number;
  boundsUnstated: number;
}

/** Tallies any period in logarithmic time, since a ledger may hold a reputation after every verification. */
export class Timeline {
  private readonly times: Float64Array;
  private readonly running: Record<Exclude<keyof Tally, "total">, Uint32Array>;

  constructor(verifications: readonly VerificationEntry[], timeOf: (verification: VerificationEntry) => number) {
    const sorted = verifications.toSorted((a, b) => timeOf(a) - timeOf(b));
    const runningCount = (counts: (verification: VerificationEntry) => boolean): Uint32Array => {
      const sums = new Uint32Array(sorted.length + 1);
      sorted.forEach((verification, index) => (sums[index + 1] = (sums[index] ?? 0) + Number(counts(verification))));
      return sums;
    };
    this.times = new Float64Array(sorted.map(timeOf));
    this.running = {
      accurate: runningCount(({ accurate }) => accurate),
      calledAccurate: runningCount(({ calledAccurate }) => calledAccurate),
      withinBounds: runningCount(({ withinBounds }) => withinBounds === true),
      boundsUnstated: runningCount(({ withinBounds }) => withinBounds === undefined),
    };
  }

  between(from: number, to: number, ends: "[]" | "[)" | "(]"): Tally {
    const start = this.countWhile((time) => (ends === "(]" ? time <= from : time < from));
    const past = this.countWhile((time) => (ends === "[)" ? time < to : time <= to));
    const end = Math.max(start, past);
    const count = (sums: Uint32Array): number => (sums[end] ?? 0) - (sums[start] ?? 0);
    return {
      total: end - start,
      accurate: count(this.running.accurate),
      calledAccurate: count(this.running.calledAccurate),
      withinBounds: count(this.running.withinBounds),
      boundsUnstated: count(this.running.boundsUnstated),
    };
  }

  private countWhile(holds: (time: number) => boolean): number {
    let [low, high] = [0, this.times.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (holds(this.times[middle] ?? 0)) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
