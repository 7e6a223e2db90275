import { wilson } from "@crossfoot/core/figures";
import { type Content, html, ticksUpTo } from "@crossfoot/core/html";
import { grouped, percent } from "../figures/percent.js";

export interface Row {
  label: string;
  k: number;
  n: number;
}

const BAR_HEIGHT = 20;

/** A table of rates, each with its interval drawn on a common scale. The bars stretch and the text does not. */
export function rateTable(heading: string, rows: readonly Row[]): Content {
  const ticks = ticksUpTo(rows.reduce((top, { k, n }) => Math.max(top, wilson(k, n)[1]), 0));
  const x = (rate: number): string => `${(5 + (88 * rate) / (ticks.at(-1) ?? 1)).toFixed(2)}%`;
  const bar = (content: Content): Content =>
    html`<svg width="100%" height="${BAR_HEIGHT}" style="height:${BAR_HEIGHT}px;display:block;overflow:visible" aria-hidden="true">${content}</svg>`;
  const axis = ticks.map(
    (tick) =>
      html`<text x="${x(tick)}" y="15" text-anchor="middle" font-size="11">${Number((tick * 100).toPrecision(6))}%</text>`,
  );
  const grid = ticks.map(
    (tick) => html`<line class="grid" stroke="currentColor" x1="${x(tick)}" x2="${x(tick)}" y1="-6" y2="30"/>`,
  );
  const body = rows.map(({ label, k, n }) => {
    const [lower, upper] = wilson(k, n);
    const mark = html`<g class="mark"><line stroke="currentColor" stroke-width="3" stroke-linecap="round" x1="${x(lower)}" x2="${x(upper)}" y1="12" y2="12"/><circle fill="currentColor" r="5" cx="${x(k / n)}" cy="12"/></g>`;
    return html`<tr><td>${label}</td><td class="number">${grouped(k)} of ${grouped(n)}</td><td class="number">${percent(k / n)}</td><td class="number muted">${percent(lower)} to ${percent(upper)}</td><td>${bar([grid, mark])}</td></tr>\n`;
  });
  return html`<div style="overflow-x:auto"><table style="table-layout:fixed;min-width:46rem"><thead><tr><th scope="col" style="width:24%">${heading}</th><th scope="col" class="number" style="width:17%">Requests</th><th scope="col" class="number" style="width:8%">Rate</th><th scope="col" class="number" style="width:17%">95% interval</th><th>${bar(axis)}</th></tr></thead><tbody>\n${body}</tbody></table></div>`;
}
