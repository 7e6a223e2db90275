import { countOf } from "@crossfoot/core";
import type { Interval } from "@crossfoot/core/figures";
import type { Calibration } from "../methods/calibration.js";
import type { Figure } from "./figures.js";
import type { ReputationReport } from "./report.js";

/** Never rounds to 0% or 100% what is neither. */
export function percent(share: number): string {
  if (share > 0 && share < 0.0005) return "<0.1%";
  return share < 1 && share >= 0.9995 ? ">99.9%" : `${Number((share * 100).toFixed(1))}%`;
}

export function intervalText([lower, upper]: Interval): string {
  return `${percent(lower)} to ${percent(upper)}`;
}

export function valueText({ value }: Figure): string {
  return value === undefined ? "not computed" : String(value);
}

export function basisText({ missing, formula, interval }: Figure): string {
  if (missing !== undefined) return `needs ${missing}`;
  return interval ? `${formula} (95% interval ${intervalText(interval)})` : formula;
}

export function scopeText({ verifications, window }: ReputationReport): string {
  return `${countOf(verifications, "verification")}, from ${window.from} to ${window.to}`;
}

export function calibrationText(calibration: Calibration): [brier: string, error: string] {
  const { brier, reliability, resolution, uncertainty, withinBins, expectedCalibrationError } = calibration;
  const rest = `${withinBins < -0.00005 ? "−" : "+"} within bins ${Math.abs(withinBins).toFixed(4)}`;
  return [
    `Brier score ${brier.toFixed(4)} = reliability ${reliability.toFixed(4)} − resolution ${resolution.toFixed(4)} + uncertainty ${uncertainty.toFixed(4)} ${rest}`,
    `Expected calibration error ${expectedCalibrationError.toFixed(4)}`,
  ];
}
