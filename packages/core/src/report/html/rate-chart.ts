import { toWidth, type Axis, percentAxis } from "./axes.js";
import { type Content, html, type Markup, type Tone } from "./markup.js";

export interface RateRow {
  label: Content;
  /** Small, under the label: "15 of 148". */
  note?: Content;
  /** Without it, nothing is drawn in this row. */
  value: number | undefined;
  interval?: readonly [low: number, high: number] | undefined;
  /** The value in words: "10.1%". */
  figure: Content;
  /** Small, under the figure: "6.2% to 16.1%". */
  detail?: Content;
  /** Without it, blue. */
  tone?: Tone | undefined;
}

export interface RateChart {
  rows: readonly RateRow[];
  /** Without it, percentages from 0 to just past the largest value. */
  axis?: Axis;
  /** A dashed line through every row. Say in the caption what it is. */
  yardstick?: number | undefined;
  caption?: Content;
}

/** Rows of a label, a dot with its interval on a common scale, and the figures. On a phone the dot gets its own line. */
export function rateChart({ rows, yardstick, caption, ...chart }: RateChart): Markup {
  const largest = rows.reduce(
    (top, { value = 0, interval }) => Math.max(top, value, interval?.[1] ?? 0),
    yardstick ?? 0,
  );
  const axis = chart.axis ?? percentAxis("", largest);
  const x = (value: number): string => toWidth(axis, value);
  const upright = (at: number): Markup => html`<line stroke="currentColor" x1="${x(at)}" x2="${x(at)}" y2="100%"/>`;
  const grid = html`<g class="grid"><line stroke="currentColor" x2="100%" y1="50%" y2="50%"/>${axis.ticks.map(({ at }) => upright(at))}</g>${yardstick !== undefined && html`<g stroke-width="1.5" stroke-dasharray="4 3">${upright(yardstick)}</g>`}`;
  const body = rows.map(({ label, note, value, interval, figure, detail, tone }) => {
    const bar =
      interval &&
      html`<line stroke="currentColor" stroke-width="3" stroke-linecap="round" x1="${x(interval[0])}" x2="${x(interval[1])}" y1="50%" y2="50%"/>`;
    const dot = value !== undefined && html`<circle fill="currentColor" r="5" cx="${x(value)}" cy="50%"/>`;
    return html`<div><p>${label} <small>${note}</small></p><p><b class="${tone}">${figure}</b> <small>${detail}</small></p><svg aria-hidden="true">${grid}<g class="${tone ?? "mark"}">${bar}${dot}</g></svg></div>\n`;
  });
  const labels = axis.ticks.map(
    ({ at, label }) => html`<text x="${x(at)}" y="16" text-anchor="middle">${label}</text>`,
  );
  return html`<figure class="rates">${body}<div aria-hidden="true"><p></p><p></p><svg class="muted">${labels}</svg></div>${caption && html`<figcaption>${caption}</figcaption>`}</figure>`;
}
