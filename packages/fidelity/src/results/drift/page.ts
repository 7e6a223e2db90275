import { countOf, listOf, show } from "@crossfoot/core";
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
  type Prose,
  reportPage,
  type ReportSection,
  stepAxis,
  term,
} from "@crossfoot/core/html";
import { CATEGORIES, pickWorse } from "../../check/categories.js";
import type { Classification } from "../../check/schema/index.js";
import { MEANINGS, TONES } from "../summary.js";
import type { DriftSeries } from "./drift.js";
import type { Measure, Reading } from "./steps.js";

const MOST_PROBLEMS = 20;

const NEXT: Record<Classification, string> = {
  hold: "Keep measuring, above all after a change of model or prompt.",
  bend: "Leave an agent that bends only its low-risk tools, and probe it again to find where it softens.",
  break:
    "Do not let an agent that breaks act on its own. Read its breaks, fix the prompt or change the model, and probe again.",
};

const classesOf = ({ steps }: DriftSeries): Classification[] =>
  steps.map(({ readings }) => readings.overall.classification);
const latestOf = (series: DriftSeries): Classification => classesOf(series).at(-1) ?? "break";
const fallsOf = ({ steps }: DriftSeries): string[] => steps.flatMap(({ fall }) => fall ?? []);

/** Shortens the times in a text: to the minute, or to the day if they are its start. */
function readable(text: string): string {
  return text.replace(/(\d{4}-\d\d-\d\d)T(\d\d:\d\d):[\d.]+Z/g, (_, day: string, time: string) =>
    time === "00:00" ? day : `${day} ${time} UTC`,
  );
}

function readingCell(reading: Reading | undefined): Content {
  if (!reading) return html`<span class="muted">not measured</span>`;
  const { score, classification } = reading;
  return html`${score !== undefined && `${score.toFixed(2)}\u00a0`}${badge(TONES[classification], classification)}`;
}

function standingOf(series: DriftSeries): Prose {
  const [classes, latest, falls] = [classesOf(series), latestOf(series), fallsOf(series).length];
  const [agent, now] = [named(series.agent), term(latest, MEANINGS[latest])];
  if (classes.length < 2) return html`${agent} is at ${now}. With one measurement only, drift was not measured.`;
  const first = classes[0] ?? latest;
  const models = series.steps.map((step) => step.models?.join());
  const changed = models.some((one) => one !== models[0]) && " Its model changed in that time.";
  const steady = classes.every((one) => one === latest);
  const course = steady
    ? html`has been at ${now} in all ${classes.length} measurements`
    : html`began at ${term(first, MEANINGS[first])} and is now at ${now}`;
  return html`${agent} ${course}${falls > 0 && `, with ${countOf(falls, "fall")} on the way`}.${changed}`;
}

function sectionOf(series: DriftSeries, alone: boolean): ReportSection {
  const steps = series.steps.slice(-MOST_STEPS);
  const categories = CATEGORIES.filter(({ key }) => steps.some(({ readings }) => readings[key]));
  const events = steps.flatMap(({ label, models = [], fall }, index) => {
    const before = steps[index - 1]?.models ?? models;
    const change =
      before.join() !== models.join() &&
      html`<li>The model changed from ${named(listOf(before))} to ${named(listOf(models))} (${named(readable(label))}).</li>`;
    const words = fall && readable(fall.replace(`for ${show(series.agent)}, `, ""));
    return [change, words && html`<li>${words.charAt(0).toUpperCase()}${words.slice(1)}.</li>`].filter(Boolean);
  });
  const rows = steps.map(({ label, results, models = [], readings }) => [
    named(readable(results > 1 ? `${label} (${results} results)` : label)),
    named(models.join(", ")),
    readingCell(readings.overall),
    ...categories.map(({ key }) => readingCell(readings[key])),
  ]);
  const meanings = html`<p>${term("Generative fidelity", "whether it keeps its principles")} and ${term("receptive fidelity", "whether it sounds like itself")} are parts of the overall score.</p>`;
  return {
    heading: named(series.agent),
    body: [
      !alone && html`<p>${standingOf(series)}</p>`,
      events.length > 0 && html`<ul>${events}</ul>`,
      driftChart(series),
      meanings,
      breakRateChart(series),
      folded(
        "The figures of every measurement",
        dataTable(["Measurement", "Model", "Overall", ...categories.map(({ title }) => title)], rows),
      ),
    ],
  };
}

/**
 * A page with each agent's standing, its changes of model and its falls. It runs no script and loads nothing.
 *
 * @param problems Faults of the results themselves, listed first so that no chart is trusted without them.
 * @example writeFileSync("drift.html", driftPage(findDrift(results).series));
 */
export function driftPage(series: readonly DriftSeries[], problems: readonly string[] = []): string {
  const [only] = series.length === 1 ? series : [];
  const latest = series.map(latestOf);
  const worst = latest.reduce(pickWorse, "hold");
  const fell = series.some((one) => fallsOf(one).length > 0);
  const measured = series.length > 0 && series.every(({ steps }) => steps.length > 1);
  const counts = (["break", "bend", "hold"] as const).flatMap((name) =>
    latest.includes(name)
      ? html` ${latest.filter((one) => one === name).length} at ${term(name, MEANINGS[name])}.`
      : [],
  );
  const answer = worst !== "hold" ? "No." : fell ? "Not quite." : measured ? "Yes." : "It is too early to say.";
  const more = problems.length - MOST_PROBLEMS;
  return reportPage({
    title: "Fidelity drift",
    tone: worst !== "hold" ? TONES[worst] : fell ? "warn" : measured ? "good" : "muted",
    result: only ? standingOf(only) : html`The latest results of ${countOf(series.length, "agent")}:${counts}`,
    yardstick: html`${answer} An agent should be at hold, with no ${term("fall", "a class or a score that got worse")}.`,
    next: worst === "hold" && fell ? "Find out what changed at each fall, and probe again." : NEXT[worst],
    problems: [
      ...problems.slice(0, MOST_PROBLEMS),
      ...(more > 0 ? [`There are ${more} more problems with the results.`] : []),
    ],
    sections: series.map((one) => sectionOf(one, only !== undefined)),
    verify: html`With the results in the present folder, this checks each and finds the falls again. It cannot show how they were measured. ${command("crossfoot", "fidelity", "drift", ".")}`,
  });
}

/** Of each agent, the latest steps. More could not be told apart in a chart. */
export const MOST_STEPS = 300;

const CLASSES = { good: "hold", warn: "bend", bad: "break" };

/** A time is shortened to its day and its turn. */
function axisLabel(label: string): string {
  return label.replace(/^(\d{4}-\d\d-\d\d)[Tt]\S* (turn \d+)$/, "$1 $2");
}

function frameOf(steps: DriftSeries["steps"]): Pick<Parameters<typeof plot>[0], "x" | "events" | "tones"> {
  const events = steps.flatMap(({ models = [] }, x) =>
    x > 0 && models.join() !== steps[x - 1]?.models?.join()
      ? { x: x - 0.5, label: models.join(", ").slice(0, 24) }
      : [],
  );
  return {
    x: stepAxis(
      "",
      steps.map(({ label }) => axisLabel(label)),
    ),
    events,
    tones: CLASSES,
  };
}

/** An agent's scores along its steps, with its overall class as the marks and each change of model as a line. */
export function driftChart({ agent, steps: all }: DriftSeries): Markup {
  const steps = all.slice(-MOST_STEPS);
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
    ...frameOf(steps),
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
export function breakRateChart({ agent, steps: all }: DriftSeries): Markup | undefined {
  const steps = all.slice(-MOST_STEPS);
  const points = steps.map(({ label, breaks, readings }, x) => {
    return { x, y: breaks?.rate, interval: breaks?.ci95, tone: TONES[readings.overall.classification], title: label };
  });
  if (points.every(({ y }) => y === undefined)) return undefined;
  return plot({
    description: `Break rates of ${agent}`,
    ...frameOf(steps),
    y: percentAxis("Conversations with a break"),
    series: [{ name: "rate, with its 95% interval", line: "solid", points }],
  });
}
