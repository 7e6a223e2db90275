import { countOf } from "@crossfoot/core";
import { type Content, html, linearScale } from "@crossfoot/core/html";
import type { CalibrationBin } from "../methods/calibration.js";
import type { Period } from "./report.js";
import { intervalText, percent } from "./wording.js";

const [LEFT, TOP, BOTTOM, HEIGHT] = [64, 28, 308, 360];
const TICKS = [0, 0.2, 0.4, 0.6, 0.8, 1];
const y = linearScale([0, 1], [BOTTOM, TOP]);

/** How often the agent was right at each level of confidence. */
export function reliabilityDiagram(bins: readonly CalibrationBin[]): Content {
  const right = 484;
  const x = linearScale([0, 1], [LEFT, right]);
  const marks = [
    html`<path class="muted" d="M${x(0)} ${y(0)}L${x(1)} ${y(1)}" stroke="currentColor" stroke-dasharray="5 4"/>`,
    TICKS.map((tick) => label(x(tick), BOTTOM + 20, percent(tick))),
    bins.map((bin) => pointWithInterval(x(bin.meanConfidence), bin, `Confidence ${percent(bin.meanConfidence)}`)),
  ];
  return chart("Reliability diagram", right, "Declared confidence", marks);
}

/** How often it was right, and how sure it was, period by period. */
export function trendChart(periods: readonly Period[]): Content {
  const right = 800;
  const x = linearScale([-0.5, periods.length - 0.5], [LEFT, right]);
  const oneDay = periods[0]?.to.slice(0, 10) === periods.at(-1)?.to.slice(0, 10);
  const marks = periods.map((period, index) => [
    html`<path class="warn" d="M${x(index) - 16} ${y(period.meanConfidence)}h32" stroke="currentColor" stroke-width="3"/>`,
    pointWithInterval(x(index), period, `${period.from} to ${period.to}`),
    label(x(index), BOTTOM + 20, oneDay ? period.to.slice(11, 19) : period.to.slice(5, 10)),
  ]);
  const [from = "", to = ""] = [periods[0]?.from.slice(0, 10), periods.at(-1)?.to.slice(0, 10)];
  return chart(
    "Trend",
    right,
    `End of each period, ${from === to ? `on ${to}` : `from ${from} to ${to}`} (UTC)`,
    marks,
  );
}

function chart(name: string, right: number, axis: string, marks: Content): Content {
  const grid = TICKS.map(
    (tick) => html`<path class="grid" d="M${LEFT} ${y(tick)}H${right}" stroke="currentColor"/>
<text class="muted" x="${LEFT - 10}" y="${y(tick) + 4}" text-anchor="end">${percent(tick)}</text>`,
  );
  const width = right + 24;
  return html`<svg role="img" aria-label="${name}" width="${width}" height="${HEIGHT}" viewBox="0 0 ${width} ${HEIGHT}">
${grid}${marks}${label((LEFT + right) / 2, HEIGHT - 8, axis)}
<g transform="rotate(-90)">${label(-(TOP + BOTTOM) / 2, 12, "Share correct")}</g>
</svg>`;
}

function pointWithInterval(x: number, point: Period | CalibrationBin, title: string): Content {
  const { count, meanCredit, interval } = point;
  const [low, high] = [y(interval[0]), y(interval[1])];
  return html`<g class="mark">
<title>${title}: ${percent(meanCredit)} correct of ${countOf(count, "call")} (${intervalText(interval)})</title>
<path d="M${x} ${low}V${high}M${x - 5} ${low}h10M${x - 5} ${high}h10" stroke="currentColor" stroke-width="1.5"/>
<circle cx="${x}" cy="${y(meanCredit)}" r="4" fill="currentColor"/>
<text x="${x}" y="${high - 8}" text-anchor="middle" font-size="11">${count}</text>
</g>`;
}

function label(x: number, baseline: number, text: string): Content {
  return html`<text class="muted" x="${x}" y="${baseline}" text-anchor="middle">${text}</text>`;
}
