// The HTML report of a track record. Its sections are also the web page's charts.
import { formatCount } from "@crossfoot/core";
import { formatInteger, percent } from "@crossfoot/core/figures";
import {
  type Column,
  command,
  dataTable,
  facts,
  folded,
  html,
  keyFigures,
  type Markup,
  numberAxis,
  percentAxis,
  plot,
  type Section,
  stepAxis,
  summaryPage,
  term,
} from "@crossfoot/core/html";
import { attempt } from "../log/lines.js";
import type { Accuracy } from "../score/accuracy.js";
import type { Calibration } from "../score/calibration.js";
import { countCalls, type Figure, type ScoreKey } from "../score/figures.js";
import type { Period, ReputationReport } from "../score/report.js";
import {
  describeBasis,
  findReferenceBrier,
  formatPercentRange,
  formatScore,
  formatValue,
  listCounts,
  nameReference,
  summarize,
} from "./summary.js";

/** Raise it when the page changes, so that `verify` does not take a stored page for an edited one. */
const EDITION = "aap-reputation/1";
const RECIPE = /<p hidden id="made-from">([^<]*)<\/p>/;

const NAMES: Readonly<Record<ScoreKey, string>> = {
  reputation_score: "Reputation",
  calibration_score: "Calibration",
  risk_classification_integrity: "Accuracy of risk labels",
  execution_discipline_index: "Keeping to contracts",
  time_to_decision_efficiency: "Promptness",
  reputation_stability_index: "Stability",
  agentic_efficiency_score: "Efficiency",
};

const BASE_RATE = term(
  "base rate",
  "a forecaster that always says how often each outcome happens, and knows nothing else",
);

const GUIDE_LINE = { line: "dashed", marks: false, tone: "muted" } as const;

/** A self-contained page: the result in plain words, then the scores, the calibration and the trend. */
export function reputationPage(report: ReputationReport): string {
  const { agent, window, basis, figures, coverage } = report;
  const recipe = JSON.stringify({ agent, basis, figures: figures.map(({ method }) => ({ method })) });
  return summaryPage({
    title: `Track record of ${agent}`,
    subtitle: `${coverage ? "Questions that closed" : "Calls verified"} from ${window.from.slice(0, 10)} to ${window.to.slice(0, 10)}, under the Agentic AI Protocol`,
    summary: summarize(report),
    terms: [BASE_RATE],
    sections: listSections(report),
    verify: html`<p>Ask for the ledger, its checkpoints and their time stamps. Bring the signer's key, the time authority's root certificate and the questions from your own sources. This command then makes the page again, and scores the agent on your questions:</p>
${command("crossfoot", "verify", ".", "--trust", "signer.pub", "--trust", "authority.pem", "--questions", "questions.csv")}
<p hidden id="made-from">${encodeURIComponent(recipe).replaceAll("'", "%27")}</p>`,
    edition: EDITION,
  });
}

export function isReputationPage(text: string): boolean {
  return /<meta name="generator" content="Crossfoot [^"]*aap-reputation\//.test(text) || RECIPE.test(text);
}

/** The JSON in which a page says what it was made from, in the shape of a saved report. */
export function readPageRecipe(text: string): string {
  return attempt(() => decodeURIComponent(RECIPE.exec(text)?.[1] ?? "")) ?? "";
}

export function listSections(report: ReputationReport): Section[] {
  const { accuracy, calibration, counts, trend } = report;
  const tallies = facts(listCounts(report).map(([name, count]) => [name, formatInteger(count)]));
  const counted = { heading: "What was counted?", body: tallies };
  // Whatever is drawn from the calls that are left would look better than the whole.
  if (counts.missing > 0) return [counted];
  const leftOut = countCalls(counts) - counts.graded;
  const note = leftOut > 0 && html`<p class="muted">This leaves out ${formatCount(leftOut, "call")}.</p>`;
  const charts = [
    ["How good are the forecasts?", accuracy && describeAccuracy(accuracy)],
    ["Does 70% mean 70%?", calibration && describeCalibration(calibration)],
    ["Has it changed over time?", accuracy && trend.length > 1 && describeTrend(trend, accuracy)],
  ] as const;
  const drawn = charts.flatMap(([heading, body]) => (body ? { heading, body: html`${body}${note}` } : []));
  return [...drawn, counted, { heading: "The protocol's scores", body: describeScores(report) }];
}

function toNumberColumns(...heads: string[]): Column[] {
  return heads.map((head) => ({ head, holds: "number" }));
}

function describeAccuracy(accuracy: Accuracy): Markup {
  const { brier, logScore, skill, ruledOut, meanAbsoluteError: error } = accuracy;
  const reference = nameReference(accuracy);
  const [gain, rival] = [skill === undefined ? "none" : percent(skill), findReferenceBrier(accuracy).toFixed(3)];
  return html`${keyFigures([
    { label: "Skill", value: gain, note: `0% is ${reference}, 100% is perfect` },
    { label: "Brier score", value: brier.toFixed(3), note: `${reference} scores ${rival}` },
    { label: "Log score", value: logScore.toFixed(3), note: "a coin scores 0.693 on a yes/no" },
    error !== undefined && { label: "Mean error of numbers", value: Number(error.toPrecision(5)) },
  ])}
<p>The ${term("Brier score", "the mean squared gap between the stated probability and what happened")} is the error meant above. Skill is the share of the error of ${reference} that the agent avoids. The log score is another measure of error, which punishes a confident miss much harder.${ruledOut > 0 && ` Here ${formatInteger(ruledOut)} of the forecasts gave no probability to what happened.`} The Brier score and the log score are best at 0, and the way to do best at either is to say what one believes.</p>`;
}

function describeCalibration(calibration: Calibration): Markup {
  const { bins, expectedCalibrationError, reliability, resolution, uncertainty, withinBins } = calibration;
  const rows = bins.map((bin) => [
    percent(bin.meanConfidence),
    formatInteger(bin.count),
    percent(bin.meanCredit),
    formatPercentRange(bin.interval),
  ]);
  const parts = facts([
    ["Reliability: the squared gaps in this chart", formatScore(reliability)],
    ["Resolution, which is subtracted: how well it tells cases apart", formatScore(resolution)],
    ["Uncertainty: how much the outcomes vary", formatScore(uncertainty)],
    ["Left over from grouping", formatScore(withinBins)],
  ]);
  return html`<p>On average, what the agent said is ${(expectedCalibrationError * 100).toFixed(1)} percentage points from how often it came true. This is its ${term("calibration", "whether its probabilities can be taken at face value")}, which is not skill: the base rate is perfectly calibrated.</p>
${drawCalibration(calibration)}
${folded("As a table", dataTable(["Stated", ...toNumberColumns("Forecasts", "Came true", "95% interval")], rows))}
${folded("The parts of the squared error", parts)}`;
}

function describeTrend(trend: readonly Period[], accuracy: Accuracy): Markup {
  const [reference, referenceBrier] = [nameReference(accuracy), findReferenceBrier(accuracy)];
  const rows = trend.map((one) => [
    one.to.slice(0, 10),
    formatInteger(one.count),
    formatScore(one.brier),
    percent(one.meanCredit),
  ]);
  const ahead = trend.filter(({ brier }) => brier < referenceBrier).length;
  const [first = 0, last = 0] = [trend[0]?.brier, trend.at(-1)?.brier];
  return html`<p>Its Brier score went from ${first.toFixed(3)} in the first period to ${last.toFixed(3)} in the last. It was better than ${reference} in ${ahead} of the ${trend.length} periods.</p>
${drawTrend(trend, accuracy)}
${folded("As a table", dataTable(["Up to", ...toNumberColumns("Calls", "Brier score", "Correct")], rows))}`;
}

function describeScores({ figures, record }: ReputationReport): Markup {
  const values = figures.map((figure) => [NAMES[figure.key], formatValue(figure)] as const);
  const explain = (figure: Figure): Markup =>
    html`<code>${figure.key}</code>: ${describeBasis(figure)} (${figure.method})`;
  const methods = figures.map((figure) => [NAMES[figure.key], explain(figure)] as const);
  const isSkill = figures[0]?.method === "brier-skill/1";
  return html`<p>Higher is better for all seven. ${isSkill && "A reputation of 0.5 means no skill, and perfect yes/no forecasts reach at most 0.625. "}The protocol defines only two of them; compare the others only with scores made by the same method. Risk labels and times are the agent's own word.${!record && " Some inputs are missing, so there is no reputation record."}</p>
${facts(values)}${folded("How each is made, and what it leaves out", facts(methods))}`;
}

/** How often things happened, at each level of stated probability. */
function drawCalibration({ bins }: Calibration): Markup {
  const points = bins.map(({ meanConfidence: x, meanCredit: y, count, interval }) => {
    const title = `Said ${percent(x)}: came true in ${percent(y)} of ${formatCount(count, "forecast")} (${formatPercentRange(interval)})`;
    return { x, y, interval, title };
  });
  const diagonal = [0, 1].map((at) => ({ x: at, y: at }));
  return plot({
    description: "How often forecasts came true, against the probability that they stated",
    x: percentAxis("Stated probability"),
    y: percentAxis("Came true"),
    series: [
      { name: "This agent", points },
      { name: "Perfectly calibrated", points: diagonal, ...GUIDE_LINE },
    ],
    caption:
      "A point below the line came true less often than the agent said. Its bar is a 95% interval, which is longer where there are fewer forecasts.",
  });
}

function drawTrend(periods: readonly Period[], accuracy: Accuracy): Markup {
  const referenceBrier = findReferenceBrier(accuracy);
  const oneDay = periods[0]?.to.slice(0, 10) === periods.at(-1)?.to.slice(0, 10);
  const labels = periods.map(({ to }) => (oneDay ? to.slice(11, 19) : to.slice(0, 10)));
  const points = periods.map(({ brier, count }, x) => ({
    x,
    y: brier,
    title: `${formatScore(brier)} over ${formatCount(count, "call")}`,
  }));
  const name = `The score of ${nameReference(accuracy)}, over all periods`;
  const reference = { name, points: points.map(({ x }) => ({ x, y: referenceBrier })), ...GUIDE_LINE };
  return plot({
    description: "The Brier score in consecutive periods",
    x: stepAxis("End of the period (UTC)", labels),
    y: numberAxis("Brier score (lower is better)", Math.max(referenceBrier, ...points.map(({ y }) => y)) * 1.1),
    series: [{ name: "This agent", points, line: "solid" }, reference],
    caption: "Each point covers an equal share of the calls.",
  });
}
