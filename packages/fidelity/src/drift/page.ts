import { countOf, show } from "@crossfoot/core";
import { type Content, html, page, table } from "@crossfoot/core/html";
import { CATEGORIES } from "../categories.js";
import { driftChart, TONES } from "./chart.js";
import type { DriftSeries } from "./drift.js";
import type { Reading } from "./steps.js";

/** Of each agent, the latest steps. More could not be told apart in a chart. */
const MOST_STEPS = 300;

function readingCell(reading: Reading | undefined): Content {
  if (!reading) return html`<span class="muted">not measured</span>`;
  const { score, classification } = reading;
  return html`${score !== undefined && `${Number(score.toFixed(3))}\u00a0`}<span class="${TONES[classification]}">${classification}</span>`;
}

function section({ agent, steps: all }: DriftSeries): Content {
  const steps = all.slice(-MOST_STEPS);
  const categories = CATEGORIES.filter(({ key }) => steps.some(({ readings }) => readings[key]));
  const falls = all.flatMap(({ fall }) => fall ?? []);
  const rows = steps.map(({ label, results, readings }) => [
    results > 1 ? `${label} (${results} results)` : label,
    readingCell(readings.overall),
    ...categories.map(({ key }) => readingCell(readings[key])),
  ]);
  const verdict = all.length < 2 ? "There is one step only, so drift was not measured." : "No fall was found.";
  return html`<section><h2>${agent}</h2>
${falls.length > 0 ? html`<ul>${falls.slice(-MOST_STEPS).map((fall) => html`<li>${fall.replace(`for ${show(agent)}, `, "")}</li>`)}</ul>` : html`<p>${verdict}</p>`}
<figure>${driftChart(agent, steps)}${steps.length < all.length && html`<figcaption>The last ${steps.length} of ${all.length} steps.</figcaption>`}</figure>
${table(["step", "overall", ...categories.map(({ title }) => title)], rows)}
</section>`;
}

/**
 * A page with a chart and a table for each agent. It runs no script and loads nothing.
 *
 * @param problems Faults of the results themselves, listed first so that no chart is trusted without them.
 * @example writeFileSync("drift.html", driftPage(findDrift(results).series));
 */
export function driftPage(series: readonly DriftSeries[], problems: readonly string[] = []): string {
  const falls = series.reduce((count, { steps }) => count + steps.filter(({ fall }) => fall !== undefined).length, 0);
  const listed = problems.slice(0, MOST_STEPS).map((problem) => html`<li>${problem}</li>`);
  return page("Fidelity drift", [
    html`<p>${countOf(falls, "fall")} in the results of ${countOf(series.length, "agent")}.</p>`,
    listed.length > 0 &&
      html`<h2 class="bad">${countOf(problems.length, "problem")} with the results</h2><ul>${listed}</ul>`,
    series.map(section),
  ]);
}
