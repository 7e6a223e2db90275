import { countOf } from "@crossfoot/core";
import { grouped } from "@crossfoot/core/figures";
import { printable } from "@crossfoot/core/report";
import type { Accuracy } from "../methods/accuracy.js";
import type { Calibration } from "../methods/calibration.js";
import type { CallCounts, ReputationReport } from "./report.js";
import {
  basisText,
  committedText,
  rangeText,
  scopeText,
  scoreText,
  SKILL_WORDS,
  skillVerdict,
  valueText,
} from "./wording.js";

type Row = readonly [name: string, value: string, note: string];

/** The scores and their methods, for a terminal. */
export function reputationText(report: ReputationReport): string {
  const { agent, figures, accuracy, calibration, counts, caveats } = report;
  const scores = figures.map((figure): Row => {
    const ours = figure.method !== "standard" && figure.missing === undefined;
    return [figure.key, valueText(figure), ours ? figure.method : basisText(figure)];
  });
  const forecasts = [
    ...(accuracy ? accuracyRows(accuracy) : []),
    ...(calibration ? [calibrationRow(calibration)] : []),
  ];
  const blocks = [
    [`${agent}: ${scopeText(report)}`],
    forecasts.map(lineOf),
    scores.map(lineOf),
    counts ? countLines(counts) : [],
    caveats,
  ];
  const shown = blocks.filter((lines) => lines.length > 0);
  return `${shown.map((lines) => lines.map(printable).join("\n")).join("\n\n")}\n`;
}

function lineOf([name, value, note]: Row): string {
  return `  ${name.padEnd(31)}${value.padEnd(14)}${note}`;
}

function accuracyRows(accuracy: Accuracy): Row[] {
  const { brier, logScore, ruledOut, baseRateBrier, skill, skillInterval, meanAbsoluteError: error } = accuracy;
  const zeros = `${countOf(ruledOut, "call")} gave no probability to what happened`;
  const interval = skillInterval ? ` (95% interval ${rangeText(skillInterval)})` : "";
  return [
    ["Brier score", scoreText(brier), `0 is perfect; the base rate scores ${scoreText(baseRateBrier)}`],
    ["Log score", scoreText(logScore), ruledOut > 0 ? zeros : "0 is perfect; a coin scores 0.69315 on a yes/no"],
    ["Skill", skill === undefined ? "none" : scoreText(skill), `${SKILL_WORDS[skillVerdict(accuracy)]}${interval}`],
    ...(error === undefined
      ? []
      : [["Mean absolute error", String(Number(error.toPrecision(5))), "of the predicted numbers"] as const]),
  ];
}

function calibrationRow({ expectedCalibrationError }: Calibration): Row {
  return [
    "Expected calibration error",
    scoreText(expectedCalibrationError),
    "how far the probabilities are from how often they came true",
  ];
}

function countLines(counts: CallCounts): string[] {
  const parts = (["graded", "ungraded", "unverified", "missing", "open"] as const)
    .filter((key) => key !== "missing" || counts.missing > 0)
    .map((key) => `${grouped(counts[key])} ${key}`);
  return [`Contracts: ${parts.join(", ")}.`, `Predictions committed beforehand: ${committedText(counts)}.`];
}
