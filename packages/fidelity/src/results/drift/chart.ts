import { type Markup, numberAxis, percentAxis, plot, type PlotSeries, stepAxis } from "@crossfoot/core/html";
import { TONES } from "../report/wording.js";
import type { DriftSeries } from "./drift.js";
import type { Measure } from "./steps.js";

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
