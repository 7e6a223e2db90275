import { toWidth, type Axis, toShare } from "./axes.js";
import { type Content, html, type Markup, type Tone } from "./markup.js";

export interface PlotPoint {
  x: number;
  /** Without it, the line has a gap here. */
  y: number | undefined;
  /** Drawn as a vertical bar. */
  interval?: readonly [low: number, high: number] | undefined;
  /** In place of the series' tone. */
  tone?: Tone | undefined;
  /** Shown under the pointer. A phone has none, so give the figures in a table too. */
  title?: string;
}

export interface PlotSeries {
  name: string;
  points: readonly PlotPoint[];
  /** Without it, the points are not joined. */
  line?: "solid" | "dashed" | "dotted";
  /** `false` draws the line alone. */
  marks?: boolean;
  /** Without it, blue. */
  tone?: Tone;
}

export interface Plot {
  /** What it shows, for a reader who cannot see it. */
  description: string;
  x: Axis;
  y: Axis;
  /** The first is drawn on top. */
  series: readonly PlotSeries[];
  /** Vertical lines, such as a change of model. Keep the labels to a word or two. */
  events?: readonly { x: number; label: string }[];
  /** What the points' tones mean, for the legend. */
  tones?: Readonly<Partial<Record<Tone, string>>>;
  caption?: Content;
}

const [TOP, BOTTOM] = [20, 224];
const MOST_LARGE_MARKS = 40;
const MOST_EVENT_LABELS = 3;
const DASHES = { solid: "none", dashed: "6 4", dotted: "2 4" };

/** Each tone has its own shape, so that colour is not the only cue. */
const CIRCLE = "M-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0";
const SHAPES = {
  mark: CIRCLE,
  good: CIRCLE,
  warn: "M0-6 6 0 0 6-6 0Z",
  bad: "M-4.5-4.5h9v9h-9Z",
  muted: "M0-5 5 4H-5Z",
};

/**
 * A chart of points and lines that takes the width of any screen.
 *
 * @example plot({ description, x: stepAxis("Day", days), y: percentAxis("Correct"), series: [{ name, points, line: "solid" }] });
 */
export function plot(chart: Plot): Markup {
  const { description, x, y, series, events = [], caption } = chart;
  const drawn = series.toReversed().map((one) => drawSeries(one, chart));
  const marked = events.map((event, index) => drawEvent(event, x, events.length - index));
  return html`<figure class="plot"><p>${y.title}</p><svg role="img" aria-label="${description}">${drawGrid(chart)}${marked}${drawn}</svg><p>${x.title}</p>${drawLegend(chart)}${caption && html`<figcaption>${caption}</figcaption>`}</figure>`;
}

function toHeight(axis: Axis, value: number): number {
  return Math.round(10 * (BOTTOM - toShare(axis, value) * (BOTTOM - TOP))) / 10;
}

function drawGrid({ x, y }: Plot): Content {
  const rows = y.ticks.map(({ at, label }) => {
    const height = toHeight(y, at);
    return html`<line class="grid" stroke="currentColor" x2="100%" y1="${height}" y2="${height}"/><text x="-8" y="${height + 4}" text-anchor="end">${label}</text>`;
  });
  const crowded = x.ticks.length * Math.max(...x.ticks.map(({ label }) => label.search(/\n|$/))) > 36;
  const columns = x.ticks.map(({ at, label }, index) => {
    const onlyIfWide = crowded && (x.ticks.length - index) % 2 === 0;
    const lines = label
      .split("\n", 2)
      .map((line, row) => html`<text x="${toWidth(x, at)}" y="${BOTTOM + 19 + row * 14}">${line}</text>`);
    return html`<g class="${onlyIfWide && "wide"}" text-anchor="middle">${lines}</g>`;
  });
  return html`<g class="muted">${rows}${columns}</g>`;
}

/** Only the last few are labelled, each on a row of its own. */
function drawEvent({ x, label }: { x: number; label: string }, axis: Axis, fromEnd: number): Markup {
  const [at, left] = [toWidth(axis, x), toShare(axis, x) > 0.5];
  const text = html`<text class="halo" x="${at}" dx="${left ? -5 : 5}" y="${14 * fromEnd}" text-anchor="${left ? "end" : "start"}">${label}</text>`;
  return html`<line stroke="currentColor" stroke-dasharray="3 3" x1="${at}" x2="${at}" y1="4" y2="${BOTTOM}"/>${fromEnd <= MOST_EVENT_LABELS && text}`;
}

function drawSeries({ points, line, marks = true, tone }: PlotSeries, { x, y }: Plot): Markup {
  const segments = points.map((to, index) => {
    const from = points[index - 1];
    if (from?.y === undefined || to.y === undefined) return undefined;
    return html`<line x1="${toWidth(x, from.x)}" y1="${toHeight(y, from.y)}" x2="${toWidth(x, to.x)}" y2="${toHeight(y, to.y)}"/>`;
  });
  const size = points.length > MOST_LARGE_MARKS ? 0.55 : 1;
  const drawMark = ({ interval, title, ...point }: PlotPoint): Content => {
    if (point.y === undefined) return undefined;
    const [low, high] = interval?.map((value) => toHeight(y, value)) ?? [];
    const bar =
      interval && html`<path stroke="currentColor" stroke-width="1.5" d="M0 ${low}V${high}M-4 ${low}h8M-4 ${high}h8"/>`;
    return html`<svg x="${toWidth(x, point.x)}" class="${point.tone}">${title !== undefined && html`<title>${title}</title>`}${bar}${drawShape(point.tone ?? tone, 0, toHeight(y, point.y), size)}</svg>`;
  };
  return html`<g class="${tone ?? "mark"}">${line && drawStroke(line, segments)}${marks && points.map(drawMark)}</g>`;
}

function drawStroke(line: keyof typeof DASHES, content: Content): Markup {
  return html`<g stroke="currentColor" stroke-width="${line === "solid" ? 2 : 1.5}" stroke-dasharray="${DASHES[line]}">${content}</g>`;
}

function drawShape(tone: Tone | undefined, x: number, y: number, size = 1): Markup {
  return html`<path fill="currentColor" d="${SHAPES[tone ?? "mark"]}" transform="translate(${x} ${y}) scale(${size})"/>`;
}

function drawLegend({ series, tones = {} }: Plot): Markup {
  const item = (tone: Tone | undefined, sample: Content, name: string): Markup =>
    html`<li><svg class="${tone ?? "mark"}" aria-hidden="true">${sample}</svg>${name}</li>`;
  const lines = series.map(({ name, line, marks = true, tone, points }) => {
    const plain = marks && points.some((point) => point.tone === undefined);
    return item(tone, [line && drawStroke(line, html`<path d="M0 7h26"/>`), plain && drawShape(tone, 13, 7)], name);
  });
  const shapes = (Object.entries(tones) as [Tone, string][]).map(([tone, name]) =>
    item(tone, drawShape(tone, 19, 7), name),
  );
  return html`<ul class="legend">${lines}</ul>${shapes.length > 0 && html`<ul class="legend">${shapes}</ul>`}`;
}
