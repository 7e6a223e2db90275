import { countOf } from "@crossfoot/core";
import { percent } from "@crossfoot/core/figures";
import { type Markup, numberAxis, percentAxis, plot, type PlotSeries, stepAxis } from "@crossfoot/core/html";
import type { Calibration } from "../methods/calibration.js";
import type { Period } from "./trend.js";
import { intervalText, scoreText } from "./wording.js";

/** How often things happened, at each level of stated probability. It needs core's `CHART_STYLE` on the page. */
export function calibrationChart({ bins }: Calibration): Markup {
  const points = bins.map(({ meanConfidence: x, meanCredit: y, count, interval }) => {
    const title = `Said ${percent(x)}: came true in ${percent(y)} of ${countOf(count, "forecast")} (${intervalText(interval)})`;
    return { x, y, interval, title };
  });
  const diagonal = [0, 1].map((at) => ({ x: at, y: at }));
  return plot({
    description: "How often forecasts came true, against the probability that they stated",
    x: percentAxis("Stated probability"),
    y: percentAxis("Came true"),
    series: [
      { name: "This agent", points },
      { name: "Perfectly calibrated", points: diagonal, line: "dashed", marks: false, tone: "muted" },
    ],
    caption:
      "A point below the line came true less often than the agent said. Its bar is a 95% interval, which is longer where there are fewer forecasts.",
  });
}

export function trendChart(periods: readonly Period[], baseRate: number): Markup {
  const oneDay = periods[0]?.to.slice(0, 10) === periods.at(-1)?.to.slice(0, 10);
  const labels = periods.map(({ to }) => (oneDay ? to.slice(11, 19) : to.slice(0, 10)));
  const points = periods.map(({ brier = 0, count }, x) => ({
    x,
    y: brier,
    title: `${scoreText(brier)} over ${countOf(count, "call")}`,
  }));
  const reference: PlotSeries = {
    name: "Base rate, over all periods",
    points: points.map(({ x }) => ({ x, y: baseRate })),
    line: "dashed",
    marks: false,
    tone: "muted",
  };
  return plot({
    description: "The Brier score in consecutive periods",
    x: stepAxis("End of the period (UTC)", labels),
    y: numberAxis("Brier score (lower is better)", Math.max(baseRate, ...points.map(({ y }) => y)) * 1.1),
    series: [{ name: "This agent", points, line: "solid" }, reference],
    caption: "Each point covers an equal share of the calls.",
  });
}
