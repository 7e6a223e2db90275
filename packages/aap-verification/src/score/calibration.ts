import { type Interval, mean, addUp } from "@crossfoot/core/figures";
import type { Forecast } from "../check/grade.js";
import { BINS, findBin } from "../ledger/calibration.js";
import { findShareInterval } from "./statistics.js";

/** How often some forecasts came true. */
export interface HitRate {
  count: number;
  meanConfidence: number;
  meanCredit: number;
  /** Wilson's 95% interval for `meanCredit`. */
  interval: Interval;
}

/** The forecasts whose confidence is above `from` and at most `to`. The first bin takes 0 too. */
export type CalibrationBin = { from: number; to: number } & HitRate;

/** `brier` = `reliability` − `resolution` + `uncertainty` + `withinBins`. */
export interface Calibration {
  count: number;
  brier: number;
  reliability: number;
  resolution: number;
  uncertainty: number;
  /** What binning leaves over; 0 when the forecasts of each bin are equal. */
  withinBins: number;
  expectedCalibrationError: number;
  /** Those that are not empty. */
  bins: CalibrationBin[];
}

/**
 * The Brier score with its decomposition, and the expected calibration error, of at least one forecast.
 *
 * @example
 * calibrationOf([{ confidence: 0.8, credit: 1 }, { confidence: 0.8, credit: 0 }]).brier // 0.34
 */
export function calibrationOf(forecasts: readonly Forecast[], binCount = BINS): Calibration {
  if (forecasts.length === 0) throw new RangeError("calibration needs at least one forecast");
  const groups = Array.from({ length: binCount }, (): Forecast[] => []);
  for (const forecast of forecasts) groups[findBin(forecast.confidence, binCount)]?.push(forecast);
  const bins = groups.flatMap((group, index) =>
    group.length > 0 ? { from: index / binCount, to: (index + 1) / binCount, ...measureHitRate(group) } : [],
  );
  const overBins = (term: (bin: CalibrationBin) => number): number =>
    addUp(bins, (bin) => bin.count * term(bin)) / forecasts.length;
  const baseRate = mean(forecasts, ({ credit }) => credit);
  const brier = mean(forecasts, ({ confidence, credit }) => (confidence - credit) ** 2);
  const reliability = overBins(({ meanConfidence, meanCredit }) => (meanConfidence - meanCredit) ** 2);
  const resolution = overBins(({ meanCredit }) => (meanCredit - baseRate) ** 2);
  const uncertainty = mean(forecasts, ({ credit }) => (credit - baseRate) ** 2);
  return {
    count: forecasts.length,
    brier,
    reliability,
    resolution,
    uncertainty,
    withinBins: brier - reliability + resolution - uncertainty,
    expectedCalibrationError: overBins(({ meanConfidence, meanCredit }) => Math.abs(meanConfidence - meanCredit)),
    bins,
  };
}

export function measureHitRate(forecasts: readonly Forecast[]): HitRate {
  const meanConfidence = mean(forecasts, ({ confidence }) => confidence);
  const meanCredit = mean(forecasts, ({ credit }) => credit);
  return { count: forecasts.length, meanConfidence, meanCredit, interval: findShareInterval(meanCredit, forecasts) };
}
