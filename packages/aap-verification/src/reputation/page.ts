import { grouped, percent } from "@crossfoot/core/figures";
import {
  type Column,
  command,
  type Content,
  dataTable,
  facts,
  folded,
  html,
  keyFigures,
  reportPage,
  term,
} from "@crossfoot/core/html";
import type { Accuracy } from "../methods/accuracy.js";
import type { Calibration } from "../methods/calibration.js";
import { calibrationChart, trendChart } from "./charts.js";
import type { ScoreKey } from "./figures.js";
import { BASE_RATE, openingOf } from "./opening.js";
import type { CallCounts, ReputationReport } from "./report.js";
import type { Period } from "./trend.js";
import { basisText, committedText, intervalText, scoreText, valueText } from "./wording.js";

const NAMES: Readonly<Record<ScoreKey, string>> = {
  reputation_score: "Reputation",
  calibration_score: "Calibration",
  risk_classification_integrity: "Accuracy of risk labels",
  execution_discipline_index: "Keeping to contracts",
  time_to_decision_efficiency: "Promptness",
  reputation_stability_index: "Stability",
  agentic_efficiency_score: "Efficiency",
};

const numbers = (...heads: string[]): Column[] => heads.map((head) => ({ head, holds: "number" }));

/** A self-contained page: the result in plain words, then the scores, the calibration and the trend. */
export function reputationPage(report: ReputationReport): string {
  const { agent, window, accuracy, calibration, counts, trend } = report;
  return reportPage({
    title: `Track record of ${agent}`,
    subtitle: `Calls verified from ${window.from.slice(0, 10)} to ${window.to.slice(0, 10)}, under the Agentic AI Protocol`,
    ...openingOf(report),
    sections: [
      accuracy && { heading: "How good are the forecasts?", body: accuracySection(accuracy) },
      calibration && { heading: "Does 70% mean 70%?", body: calibrationSection(calibration) },
      accuracy && trend.length > 1 && { heading: "Has it changed over time?", body: trendSection(trend, accuracy) },
      counts && { heading: "What was counted?", body: countsSection(counts) },
      { heading: "The protocol's scores", body: scoresSection(report) },
    ],
    verify: html`<p>Ask for the ledger, a signed checkpoint of it, and the public key. In their folder, the first command checks that nothing was rewritten, and the second makes these figures again:</p>
${command("crossfoot", "verify", ".")}${command("crossfoot", "aap", "reputation", "ledger.jsonl", ...flagsOf(report), "--format", "text")}
<p>Neither shows that the recorded outcomes are true, or that the agent keeps no other ledger.</p>`,
  });
}

function flagsOf({ agent, basis, figures }: ReputationReport): string[] {
  const methods = figures.flatMap(({ method }) => (method === "standard" ? [] : method)).join(",");
  const flags = { agent, methods, from: basis?.from, now: basis?.computedAt, "token-cost": basis?.tokenCost };
  return Object.entries(flags).flatMap(([name, value]) => (value === undefined ? [] : `--${name}=${value}`));
}

function accuracySection({ brier, baseRateBrier, logScore, skill, ruledOut, meanAbsoluteError }: Accuracy): Content {
  return html`${keyFigures([
    {
      label: "Skill",
      value: skill === undefined ? "none" : percent(skill),
      note: "0% is the base rate, 100% is perfect",
    },
    { label: "Brier score", value: brier.toFixed(3), note: `the base rate scores ${baseRateBrier.toFixed(3)}` },
    { label: "Log score", value: logScore.toFixed(3), note: "a coin scores 0.693 on a yes/no" },
    meanAbsoluteError !== undefined && {
      label: "Mean error of numbers",
      value: Number(meanAbsoluteError.toPrecision(5)),
    },
  ])}
<p>The ${term("Brier score", "the mean squared gap between the stated probability and what happened")} is the error meant above. Skill is the share of the ${BASE_RATE}'s error that the agent avoids. The log score is another measure of error, which punishes a confident miss much harder.${ruledOut > 0 && ` Here ${grouped(ruledOut)} of the forecasts gave no probability to what happened.`} The Brier score and the log score are best at 0, and the way to do best at either is to say what one believes.</p>`;
}

function calibrationSection(calibration: Calibration): Content {
  const { bins, expectedCalibrationError, reliability, resolution, uncertainty, withinBins } = calibration;
  const rows = bins.map((bin) => [
    percent(bin.meanConfidence),
    grouped(bin.count),
    percent(bin.meanCredit),
    intervalText(bin.interval),
  ]);
  const parts = facts([
    ["Reliability: the squared gaps in this chart", scoreText(reliability)],
    ["Resolution, which is subtracted: how well it tells cases apart", scoreText(resolution)],
    ["Uncertainty: how much the outcomes vary", scoreText(uncertainty)],
    ["Left over from grouping", scoreText(withinBins)],
  ]);
  return html`<p>On average, what the agent said is ${(expectedCalibrationError * 100).toFixed(1)} percentage points from how often it came true. This is its ${term("calibration", "whether its probabilities can be taken at face value")}, which is not skill: the base rate is perfectly calibrated.</p>
${calibrationChart(calibration)}
${folded("As a table", dataTable(["Stated", ...numbers("Forecasts", "Came true", "95% interval")], rows))}
${folded("The parts of the squared error", parts)}`;
}

function trendSection(trend: readonly Period[], { baseRateBrier }: Accuracy): Content {
  const rows = trend.map(({ to, count, brier = 0, meanCredit }) => [
    to.slice(0, 10),
    grouped(count),
    scoreText(brier),
    percent(meanCredit),
  ]);
  const ahead = trend.filter(({ brier = 0 }) => brier < baseRateBrier).length;
  const [first = 0, last = 0] = [trend[0]?.brier, trend.at(-1)?.brier];
  return [
    html`<p>Its Brier score went from ${first.toFixed(3)} in the first period to ${last.toFixed(3)} in the last. It was better than the base rate in ${ahead} of the ${trend.length} periods.</p>`,
    trendChart(trend, baseRateBrier),
    folded("As a table", dataTable(["Up to", ...numbers("Calls", "Brier score", "Correct")], rows)),
  ];
}

function countsSection(counts: CallCounts): Content {
  return facts([
    ["Graded against what happened", grouped(counts.graded)],
    ["Inconclusive, or with no prediction", grouped(counts.ungraded)],
    ["Due, and never verified", grouped(counts.unverified)],
    counts.missing > 0 && ["Missing from the ledger", grouped(counts.missing)],
    ["Still open", grouped(counts.open)],
    ["Committed before the outcome", committedText(counts)],
  ]);
}

function scoresSection({ figures, record }: ReputationReport): Content {
  const values = figures.map((figure) => [NAMES[figure.key], valueText(figure)] as const);
  const methods = figures.map(
    (figure) => [NAMES[figure.key], html`<code>${figure.key}</code>: ${basisText(figure)} (${figure.method})`] as const,
  );
  const isSkill = figures[0]?.method === "brier-skill/1";
  return html`<p>Higher is better for all seven. ${isSkill && "A reputation of 0.5 means no better than the base rate, and perfect yes/no forecasts reach at most 0.625. "}The protocol defines only two of them; compare the others only with scores made by the same method.${!record && " Some inputs are missing, so there is no reputation record."}</p>
${facts(values)}${folded("How each is made", facts(methods))}`;
}
