import { type Interval, wilson } from "@crossfoot/core/figures";
import { timeText } from "../ledger/time.js";
import { meanOf } from "../methods/forecasts.js";
import type { Call } from "../methods/method.js";
import { forecastBrier } from "../methods/scores.js";

/** A run of consecutive conclusive calls. */
export interface Period {
  from: string;
  to: string;
  count: number;
  meanConfidence: number;
  meanCredit: number;
  /** Wilson's 95% interval for `meanCredit`. */
  interval: Interval;
  /** Of its forecasts. */
  brier?: number;
}

export function periodOf(calls: readonly (Call & { credit: number })[]): Period {
  const meanCredit = meanOf(calls, ({ credit }) => credit);
  return {
    from: timeText(calls[0]?.verifiedAt ?? NaN),
    to: timeText(calls.at(-1)?.verifiedAt ?? NaN),
    count: calls.length,
    meanConfidence: meanOf(calls, ({ confidence }) => confidence),
    meanCredit,
    interval: wilson(meanCredit * calls.length, calls.length),
    brier: forecastBrier(calls),
  };
}
