import { type Content, html, linearScale } from "@crossfoot/core/html";
import type { Classification } from "../schema/index.js";
import type { DriftSeries } from "./drift.js";
import type { Measure } from "./steps.js";

type Steps = DriftSeries["steps"];

export const TONES: Record<Classification, string> = { hold: "good", bend: "warn", break: "bad" };

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [800, 320, 44, 790, 44, 270];
const MOST_LABELS = 6;
const LONGEST_LABEL = 18;
const MOST_LARGE_MARKS = 50;

/** Each class has its own shape, so that colour is not the only cue. */
const SHAPES: Record<Classification, string> = {
  hold: "M-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0",
  bend: "M0-7 7 0 0 7-7 0Z",
  break: "M-5-5H5V5H-5Z",
};

const LINES: readonly { measure: Measure; name: string; tone: string; dashes: string }[] = [
  { measure: "overall", name: "aggregate", tone: "mark", dashes: "none" },
  { measure: "generativeFidelity", name: "generative", tone: "muted", dashes: "7 4" },
  { measure: "receptiveFidelity", name: "receptive", tone: "muted", dashes: "2 4" },
];

function mark(classification: Classification, x: number, y: number, size = 1, title?: string): Content {
  const tip = title !== undefined && html`<title>${title}</title>`;
  return html`<path class="${TONES[classification]}" fill="currentColor" d="${SHAPES[classification]}" transform="translate(${x} ${y}) scale(${size})">${tip}</path>`;
}

function legend(): Content {
  const lines = LINES.map(({ name, tone, dashes }, index) => {
    const x = LEFT + index * 130;
    return html`<path class="${tone}" stroke="currentColor" stroke-width="2" stroke-dasharray="${dashes}" d="M${x} 14h28"/><text x="${x + 35}" y="18">${name}</text>`;
  });
  const marks = (["hold", "bend", "break"] as const).map((name, index) => {
    const x = RIGHT - 200 + index * 72;
    return html`${mark(name, x, 14)}<text x="${x + 12}" y="18">${name}</text>`;
  });
  return [lines, marks];
}

/** A time and its turn go on two lines; anything else is cut to fit. */
function axisLabel(label: string, x: number): Content {
  const time = /^(\d{4}-\d\d-\d\d)[Tt](\d\d:\d\d)\S* (turn \d+)$/.exec(label);
  const letters = Array.from(label);
  const second = letters.slice(LONGEST_LABEL, 2 * LONGEST_LABEL - 1).join("");
  const lines = time
    ? [time[1], `${String(time[2])}, ${String(time[3])}`]
    : [letters.slice(0, LONGEST_LABEL).join(""), letters.length < 2 * LONGEST_LABEL ? second : `${second}…`];
  return lines.map(
    (line, row) => html`<text x="${x}" y="${BOTTOM + 24 + row * 16}" text-anchor="middle">${line}</text>`,
  );
}

/** Scores along the steps. The marks show the overall class, on the aggregate or, without one, on generative fidelity. */
export function driftChart(agent: string, steps: Steps): Content {
  const x = linearScale([0, steps.length - 1], [LEFT + 56, RIGHT - 66]);
  const y = linearScale([0, 1], [BOTTOM, TOP]);
  const grid = [0, 0.2, 0.4, 0.6, 0.8, 1].map(
    (score) =>
      html`<path class="grid" stroke="currentColor" d="M${LEFT} ${y(score)}H${RIGHT}"/><text class="muted" x="${LEFT - 8}" y="${y(score) + 4}" text-anchor="end">${score.toFixed(1)}</text>`,
  );
  const lines = LINES.toReversed().map(({ measure, tone, dashes }) => {
    const points = steps.flatMap(({ readings }, index) => {
      const score = readings[measure]?.score;
      return score === undefined ? [] : `${x(index)},${y(score)}`;
    });
    return html`<polyline class="${tone}" fill="none" stroke="currentColor" stroke-width="2" stroke-dasharray="${dashes}" points="${points.join(" ")}"/>`;
  });
  const marks = steps.map(({ label, readings: { overall, generativeFidelity } }, index) => {
    const height = y(overall.score ?? generativeFidelity?.score ?? 0);
    const size = steps.length > MOST_LARGE_MARKS ? 0.5 : 1.1;
    return mark(overall.classification, x(index), height, size, `${label}: ${overall.classification}`);
  });
  const every = Math.ceil(steps.length / MOST_LABELS);
  const labels = steps.map(({ label }, index) => index % every === 0 && axisLabel(label, x(index)));
  return html`<svg viewBox="0 0 ${WIDTH} ${HEIGHT}" width="${WIDTH}" height="${HEIGHT}" role="img" aria-label="Fidelity scores of ${agent}; the table below gives the figures">${legend()}${grid}${lines}${marks}<g class="muted">${labels}</g></svg>`;
}
