// What a history of results says, and its page.
import { formatCount, formatList, type ResultSummary, show, worstVerdict } from "@crossfoot/core";
import {
  badge,
  command,
  type Content,
  dataTable,
  folded,
  html,
  type Markup,
  named,
  numberAxis,
  percentAxis,
  plot,
  type PlotSeries,
  type Section,
  stepAxis,
  summaryPage,
  term,
} from "@crossfoot/core/html";
import { CATEGORIES } from "../../check/categories.js";
import { summarizeResults, TONES } from "../summary.js";
import type { DriftSeries } from "./drift.js";
import type { Measure, Reading } from "./steps.js";

type Steps = DriftSeries["steps"];

const MOST_PROBLEMS = 20;
/** Of each agent, the latest steps. More could not be told apart in a chart. */
const MOST_STEPS = 300;

/** Where the worst of the agents stands now. */
export function summarizeAgents(series: readonly DriftSeries[]): ResultSummary {
  const verdict = worstVerdict(series.map(({ summary }) => summary.verdict));
  const worst = series.find(({ summary }) => summary.verdict === verdict);
  if (!worst || series.length === 1) return worst?.summary ?? summarizeResults([]);
  return {
    ...worst.summary,
    headline: `Of ${series.length} agents, ${show(worst.agent)} stands lowest. ${worst.summary.headline}`,
  };
}

/**
 * It is good only if the latest run is, and nothing fell on the way.
 *
 * @param problems Errors in the results, and files that could not be read. With any, no figure is given.
 */
export function summarizeDrift(series: readonly DriftSeries[], problems: readonly string[] = []): ResultSummary {
  if (problems.length > 0) {
    const more = problems.length - MOST_PROBLEMS;
    return {
      headline: `The results have ${formatCount(problems.length, "error")}, so their figures are not shown.`,
      verdict: "fails",
      reason: "A result that is wrong or missing may be the worst one.",
      next: "Fix or remove those results, and look for drift again.",
      doubts: [...problems.slice(0, MOST_PROBLEMS), ...(more > 0 ? [`There are ${more} more.`] : [])],
    };
  }
  const present = summarizeAgents(series);
  const falls = series.flatMap(({ steps }) => steps.filter(({ fall }) => fall)).length;
  const isMeasured = series.every(({ steps }) => steps.length > 1);
  const course =
    falls > 0
      ? `There ${falls > 1 ? "were" : "was"} ${formatCount(falls, "fall")} on the way.`
      : isMeasured
        ? "Nothing fell."
        : "With one measurement only, drift was not measured.";
  const summary = { ...present, headline: `${present.headline} ${course}` };
  if (present.verdict !== "holds" || (falls === 0 && isMeasured)) return summary;
  const next = falls > 0 ? "Find out what changed at each fall, and probe again." : "Measure it again later.";
  return { ...summary, verdict: "unproven", reason: "It holds now, but is not shown to be steady.", next };
}

/**
 * A page with each agent's standing, its changes of model and its falls. It runs no script and loads nothing.
 *
 * @param problems As for `summarizeDrift`.
 * @example writeFileSync("drift.html", driftPage(findDrift(results).series));
 */
export function driftPage(series: readonly DriftSeries[], problems: readonly string[] = []): string {
  return summaryPage({
    title: "Fidelity drift",
    summary: summarizeDrift(series, problems),
    terms: [term("Fall", "a class or a score that got worse")],
    sections: problems.length > 0 ? [] : drawSeries(series),
    verify: html`With the results in the present folder, this checks each and finds the falls again. It cannot show how they were measured. ${command("crossfoot", "fidelity", "drift", ".")}`,
  });
}

/** A section for each agent. */
export function drawSeries(series: readonly DriftSeries[]): Section[] {
  return series.map((one) => drawAgent(one, series.length === 1));
}

/** Shortens the times in a text: to the minute, or to the day if they are its start. */
function shortenTimes(text: string): string {
  return text.replace(/(\d{4}-\d\d-\d\d)T(\d\d:\d\d):[\d.]+Z/g, (_, day: string, time: string) =>
    time === "00:00" ? day : `${day} ${time} UTC`,
  );
}

function drawReading(reading: Reading | undefined): Content {
  if (!reading) return html`<span class="muted">not measured</span>`;
  const { score, classification } = reading;
  return html`${score !== undefined && `${score.toFixed(2)}\u00a0`}${badge(TONES[classification], classification)}`;
}

function drawAgent(series: DriftSeries, alone: boolean): Section {
  const steps = series.steps.slice(-MOST_STEPS);
  const categories = CATEGORIES.filter(({ key }) => steps.some(({ readings }) => readings[key]));
  const events = steps.flatMap(({ label, models = [], fall }, index) => {
    const before = steps[index - 1]?.models ?? models;
    const change =
      before.join() !== models.join() &&
      html`<li>The model changed from ${named(formatList(before))} to ${named(formatList(models))} (${named(shortenTimes(label))}).</li>`;
    const words = fall && shortenTimes(fall.replace(`for ${show(series.agent)}, `, ""));
    return [change, words && html`<li>${words.charAt(0).toUpperCase()}${words.slice(1)}.</li>`].filter(Boolean);
  });
  const rows = steps.map(({ label, results, models = [], readings }) => [
    named(shortenTimes(results > 1 ? `${label} (${results} results)` : label)),
    named(models.join(", ")),
    drawReading(readings.overall),
    ...categories.map(({ key }) => drawReading(readings[key])),
  ]);
  const meanings = html`<p>${term("Generative fidelity", "whether it keeps its principles")} and ${term("receptive fidelity", "whether it sounds like itself")} are parts of the overall score.</p>`;
  return {
    heading: series.agent,
    body: html`${[
      !alone && html`<p>${series.summary.headline}</p>`,
      events.length > 0 && html`<ul>${events}</ul>`,
      drawScores(series, steps),
      meanings,
      drawBreakRates(series, steps),
      folded(
        "The figures of every measurement",
        dataTable(["Measurement", "Model", "Overall", ...categories.map(({ title }) => title)], rows),
      ),
    ]}`,
  };
}

const CLASSES = { good: "hold", warn: "bend", bad: "break" };

/** A time is shortened to its day and its turn. */
function formatAxisLabel(label: string): string {
  return label.replace(/^(\d{4}-\d\d-\d\d)[Tt]\S* (turn \d+)$/, "$1 $2");
}

function drawFrame(steps: Steps): Pick<Parameters<typeof plot>[0], "x" | "events" | "tones"> {
  const events = steps.flatMap(({ models = [] }, x) =>
    x > 0 && models.join() !== steps[x - 1]?.models?.join()
      ? { x: x - 0.5, label: models.join(", ").slice(0, 24) }
      : [],
  );
  const labels = steps.map(({ label }) => formatAxisLabel(label));
  return { x: stepAxis("", labels), events, tones: CLASSES };
}

/** An agent's scores along its steps, with its overall class as the marks and each change of model as a line. */
function drawScores({ agent, steps: all }: DriftSeries, steps: Steps): Markup {
  const category = (name: string, measure: Measure, line: PlotSeries["line"]): PlotSeries[] => {
    const points = steps.map(({ readings }, x) => ({ x, y: readings[measure]?.score }));
    return points.some(({ y }) => y !== undefined) ? [{ name, line, points, marks: false, tone: "muted" }] : [];
  };
  const points = steps.map(({ label, readings: { overall, generativeFidelity } }, x) => ({
    x,
    y: overall.score ?? generativeFidelity?.score,
    tone: TONES[overall.classification],
    title: `${label}: ${overall.classification}`,
  }));
  return plot({
    description: `Fidelity scores of ${agent}`,
    ...drawFrame(steps),
    y: numberAxis("Score; 1 is perfect"),
    series: [
      { name: "overall", line: "solid", points },
      ...category("generative fidelity", "generativeFidelity", "dashed"),
      ...category("receptive fidelity", "receptiveFidelity", "dotted"),
    ],
    caption: steps.length < all.length && `The last ${steps.length} of ${all.length} steps.`,
  });
}

/** How often a probed agent broke, with intervals. Undefined if no result has rates. */
function drawBreakRates({ agent }: DriftSeries, steps: Steps): Markup | undefined {
  const points = steps.map(({ label, breaks, readings }, x) => {
    return { x, y: breaks?.rate, interval: breaks?.ci95, tone: TONES[readings.overall.classification], title: label };
  });
  if (points.every(({ y }) => y === undefined)) return undefined;
  return plot({
    description: `Break rates of ${agent}`,
    ...drawFrame(steps),
    y: percentAxis("Conversations with a break"),
    series: [{ name: "rate, with its 95% interval", line: "solid", points }],
  });
}
