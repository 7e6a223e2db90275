import { type Content, html, page, table } from "@crossfoot/core/html";
import type { Calibration, CalibrationBin } from "../methods/calibration.js";
import { reliabilityDiagram, trendChart } from "./charts.js";
import type { Period, ReputationReport } from "./report.js";
import { basisText, calibrationText, intervalText, percent, scopeText, valueText } from "./wording.js";

const POINT_HEAD = ["Calls", "Mean confidence", "Correct", "95% interval"];

/** A self-contained page with the scores, a reliability diagram and the trend. */
export function reputationPage(report: ReputationReport): string {
  const { agent, figures, calibration, trend, caveats, record } = report;
  const rows = figures.map((figure) => [
    unbroken(figure.key),
    unbroken(valueText(figure)),
    html`${basisText(figure)} <span class="muted">· ${unbroken(figure.method)}</span>`,
  ]);
  const notes = [...(record ? [] : ["An input is missing, so there is no reputation record."]), ...caveats];
  const body = html`<p>${scopeText(report)}.</p>
${notes.length > 0 && html`<ul class="warn">${notes.map((note) => html`<li>${note}</li>`)}</ul>`}
<h2>Scores</h2>
<div style="overflow-x: auto; overflow-wrap: normal">${table(["Score", "Value", "How it is made"], rows)}</div>
<p class="muted">Only the two scores marked “standard” have a usable formula in the Agentic AI Protocol. The others are made
by the method named, and compare only with scores of the same method and version.</p>
${calibration && [reliabilitySection(calibration), trendSection(trend)]}`;
  return page(`Reputation of ${agent}`, body);
}

function reliabilitySection(calibration: Calibration): Content {
  const rows = calibration.bins.map((bin) => [`${percent(bin.from)} to ${percent(bin.to)}`, ...pointCells(bin)]);
  return html`<h2>Reliability</h2>
<figure>${reliabilityDiagram(calibration.bins)}
<figcaption>A calibrated agent lies on the dashed line, and an overconfident one below it. Each bar is a 95% Wilson
interval, under the number of its calls: the fewer the calls, the longer the bar.</figcaption></figure>
${calibrationText(calibration).map((line) => html`<p>${line}.</p>`)}
<details><summary>As a table</summary>${table(["Confidence", ...POINT_HEAD], rows)}</details>`;
}

function trendSection(trend: readonly Period[]): Content {
  const rows = trend.map((period) => [period.from, period.to, ...pointCells(period)]);
  return html`<h2>Trend</h2>
<figure>${trendChart(trend)}
<figcaption>Each dot is the share correct in a run of consecutive calls, with its 95% interval and its number of
calls. The <span class="warn">thick dash</span> is the mean confidence declared for them.</figcaption></figure>
<details><summary>As a table</summary>${table(["From", "To", ...POINT_HEAD], rows)}</details>`;
}

function pointCells({ count, meanConfidence, meanCredit, interval }: Period | CalibrationBin): Content[] {
  return [count, percent(meanConfidence), percent(meanCredit), intervalText(interval)];
}

function unbroken(text: string): Content {
  return html`<span style="white-space: nowrap">${text}</span>`;
}
