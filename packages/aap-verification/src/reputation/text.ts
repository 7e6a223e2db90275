import { printable } from "@crossfoot/core/report";
import type { ReputationReport } from "./report.js";
import { basisText, calibrationText, scopeText, valueText } from "./wording.js";

/** The scores and their methods, for a terminal. */
export function reputationText(report: ReputationReport): string {
  const { agent, figures, calibration, caveats } = report;
  const rows = figures.map((figure) => {
    const ours = figure.method !== "standard" && figure.missing === undefined;
    return `  ${figure.key.padEnd(31)}${valueText(figure).padEnd(14)}${ours ? figure.method : basisText(figure)}`;
  });
  const blocks = [[`${agent}: ${scopeText(report)}`], rows, calibration ? calibrationText(calibration) : [], caveats];
  const shown = blocks.filter((lines) => lines.length > 0);
  return `${shown.map((lines) => lines.map(printable).join("\n")).join("\n\n")}\n`;
}
