import { type Interval, wilson } from "@crossfoot/core/figures";
import { brierScore, type Forecast, meanOf } from "./forecasts.js";
import type { CalibrationMethod, CalibrationTally, Call } from "./method.js";

const BINS = 10;

/** The forecasts whose confidence is above `from` and at most `to`. The first bin takes 0 too. */
export interface CalibrationBin {
  from: number;
  to: number;
  count: number;
  meanConfidence: number;
  meanCredit: number;
  /** Wilson's 95% interval for `meanCredit`. */
  interval: Interval;
}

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

export type BinSums = { count: number; confidence: number; credit: number }[];

export function emptyBins(size = BINS): BinSums {
  return Array.from({ length: size }, () => ({ count: 0, confidence: 0, credit: 0 }));
}

export class Bins implements CalibrationTally {
  private count: number;

  constructor(readonly sums: BinSums = emptyBins()) {
    this.count = sums.reduce((total, { count }) => total + count, 0);
  }

  add(confidence: number, credit: number): void {
    // Dust must not lift a confidence such as 0.1 + 0.2 over its bin's edge.
    const bin = this.sums[Math.max(0, Math.ceil(confidence * this.sums.length - 1e-9) - 1)];
    if (!bin) throw new RangeError(`a confidence is from 0 to 1, not ${confidence}`);
    bin.count++;
    bin.confidence += confidence;
    bin.credit += credit;
    this.count++;
  }

  error(): number {
    return this.sums.reduce((sum, bin) => sum + Math.abs(bin.credit - bin.confidence), 0) / this.count;
  }

  score(): number {
    return 1 - this.error();
  }
}

export const binnedCalibration: CalibrationMethod = {
  name: "ece-10",
  version: 1,
  summary: "1 − the expected calibration error over ten equal bins of confidence",
  start: () => new Bins(),
};

export const forecastCalibration: CalibrationMethod = {
  name: "forecast-ece",
  version: 1,
  summary: "1 − the expected calibration error of the predicted probabilities, over ten equal bins",
  reads: "probabilities",
  start: () => new Bins(),
};

/** What a call adds to a method's tally. An inconclusive call adds nothing. */
export function pointsOf(
  { confidence, credit, grade }: Pick<Call, "confidence" | "credit" | "grade">,
  { reads }: CalibrationMethod,
): readonly Forecast[] {
  if (credit === undefined) return [];
  return reads === "probabilities" && grade ? grade.points : [{ confidence, credit }];
}

/**
 * The Brier score with its decomposition, and the expected calibration error, of at least one forecast.
 *
 * @example
 * calibrationOf([{ confidence: 0.8, credit: 1 }, { confidence: 0.8, credit: 0 }]).brier // 0.34
 */
export function calibrationOf(forecasts: readonly Forecast[], binCount = BINS): Calibration {
  if (forecasts.length === 0) throw new RangeError("calibration needs at least one forecast");
  const tally = new Bins(emptyBins(binCount));
  for (const { confidence, credit } of forecasts) tally.add(confidence, credit);
  const bins = tally.sums.flatMap(({ count, confidence, credit }, index): CalibrationBin[] => {
    if (count === 0) return [];
    const range = { from: index / binCount, to: (index + 1) / binCount };
    const means = { meanConfidence: confidence / count, meanCredit: credit / count };
    return [{ ...range, count, ...means, interval: wilson(credit, count) }];
  });
  const overBins = (term: (bin: CalibrationBin) => number): number =>
    bins.reduce((sum, bin) => sum + bin.count * term(bin), 0) / forecasts.length;
  const baseRate = meanOf(forecasts, ({ credit }) => credit);
  const brier = brierScore(forecasts);
  const reliability = overBins(({ meanConfidence, meanCredit }) => (meanConfidence - meanCredit) ** 2);
  const resolution = overBins(({ meanCredit }) => (meanCredit - baseRate) ** 2);
  const uncertainty = meanOf(forecasts, ({ credit }) => (credit - baseRate) ** 2);
  const withinBins = brier - reliability + resolution - uncertainty;
  const parts = { reliability, resolution, uncertainty, withinBins };
  return { count: forecasts.length, brier, ...parts, expectedCalibrationError: tally.error(), bins };
}
