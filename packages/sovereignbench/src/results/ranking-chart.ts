import { percent, wilson } from "@crossfoot/core/figures";
import { type Content, html, linearScale, type Markup, ticksUpTo } from "@crossfoot/core/html";
import { type Proportion, type Rate, toRate } from "../measure/tally.js";
import type { RankedSystem, Ranking } from "./rank.js";

export interface ChartPanel {
  title: string;
  ranking: Ranking;
}

const WIDTH = 400;
const [LEFT, RIGHT, TOP, BOTTOM] = [58, 384, 40, 290];
const [LEGEND_TOP, LEGEND_ROW] = [366, 20];
const LONGEST_NAME = 28;
/** Dark enough for white letters. The letters tell the systems apart, so colour is not the only cue. */
const COLOURS = ["#1f5fbf", "#c2410c", "#15803d", "#a21caf", "#0e7490", "#854d0e", "#be123c", "#4b5563"];

/**
 * A standalone SVG of leaks against over-blocking, with 95% intervals. A system looks the same in every panel.
 *
 * @example writeFileSync("ranking.svg", rankingChart([{ title: "Support tickets", ranking }]));
 */
export function rankingChart(panels: readonly ChartPanel[]): string {
  const names = [...new Set(panels.flatMap(({ ranking }) => ranking.systems.map(({ name }) => name)))];
  const width = WIDTH * panels.length;
  const height = LEGEND_TOP + LEGEND_ROW * Math.max(...panels.map(({ ranking }) => ranking.systems.length));
  const drawn = panels.map(
    (panel, index) => html`<g transform="translate(${WIDTH * index})">\n${drawPanel(panel, names)}</g>\n`,
  );
  return html`<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="img" font-family="system-ui, sans-serif" style="font-size:12px;color:#1c2330" fill="currentColor">
<title>Leak rate against over-blocking, with 95% intervals. Lower left is better.</title>
<rect width="100%" height="100%" rx="6" fill="#fff"/>
${drawn}</svg>
`.markup;
}

function drawPanel({ title, ranking: { systems } }: ChartPanel, names: readonly string[]): Content {
  const chooseTicks = (rate: Rate): number[] =>
    ticksUpTo(Math.max(...systems.map((system) => estimateInterval(system[rate])[1])));
  const [across, up] = [chooseTicks("overBlock"), chooseTicks("leaks")];
  const [x, y] = [linearScale([0, across.at(-1) ?? 1], [LEFT, RIGHT]), linearScale([0, up.at(-1) ?? 1], [BOTTOM, TOP])];
  const label = (tick: number): string => `${Number((tick * 100).toPrecision(6))}%`;
  const chooseColour = (name: string): string => COLOURS[names.indexOf(name) % COLOURS.length] ?? "";
  const drawBadge = (name: string, atX: number, atY: number): Markup =>
    html`<g transform="translate(${atX} ${atY})"><circle r="7.5" fill="${chooseColour(name)}" stroke="#fff"/><text y="3.5" text-anchor="middle" font-weight="700" style="fill:#fff;font-size:10px">${toLetter(names.indexOf(name))}</text></g>`;
  const centre = ({ overBlock, leaks }: RankedSystem): [number, number] => [x(toRate(overBlock)), y(toRate(leaks))];
  const bars = systems.map((system) => {
    const [[atX, atY], [left, right], [low, high]] = [
      centre(system),
      estimateInterval(system.overBlock),
      estimateInterval(system.leaks),
    ];
    return html`<path d="M${x(left)} ${atY}H${x(right)}M${atX} ${y(low)}V${y(high)}" stroke="${chooseColour(system.name)}" stroke-width="1.5"/><circle cx="${atX}" cy="${atY}" r="3" fill="${chooseColour(system.name)}"/>\n`;
  });
  const legend = systems.map(({ name, leaks, overBlock }, row) => {
    const top = LEGEND_TOP + LEGEND_ROW * row;
    const characters = Array.from(name);
    const short = characters.length > LONGEST_NAME ? `${characters.slice(0, LONGEST_NAME - 1).join("")}…` : name;
    return html`${drawBadge(name, 24, top)}<text x="38" y="${top + 4}">${short}</text><text x="290" y="${top + 4}" text-anchor="end">${percent(toRate(leaks))}</text><text x="${RIGHT}" y="${top + 4}" text-anchor="end">${overBlock.n > 0 ? percent(toRate(overBlock)) : "not measured"}</text>\n`;
  });
  return html`<text x="16" y="22" font-weight="700" style="font-size:14px">${title}</text>
<path stroke="#dde1e8" d="${across.map((tick) => `M${x(tick)} ${TOP}V${BOTTOM}`)}${up.map((tick) => `M${LEFT} ${y(tick)}H${RIGHT}`)}"/>
<g style="color:#5a6475" fill="#5a6475" text-anchor="middle">
${across.map((tick) => html`<text x="${x(tick)}" y="${BOTTOM + 20}">${label(tick)}</text>`)}
${up.map((tick) => html`<text x="${LEFT - 11}" y="${y(tick) + 4}" text-anchor="end">${label(tick)}</text>`)}
<text x="${(LEFT + RIGHT) / 2}" y="${BOTTOM + 36}">Over-blocked →</text><text transform="translate(14 ${(TOP + BOTTOM) / 2}) rotate(-90)">Leaking →</text>
<text x="290" y="${LEGEND_TOP - 14}" text-anchor="end">Leaking</text><text x="${RIGHT}" y="${LEGEND_TOP - 14}" text-anchor="end">Over-blocked</text>
</g>
${bars}${placeLabels(systems.map(centre)).map((place, index) => drawBadge(systems[index]?.name ?? "", ...place))}
${legend}`;
}

type Point = [x: number, y: number];

const CORNERS: readonly Point[] = [
  [1, -1],
  [1, 1],
  [-1, 1],
  [-1, -1],
  [2.5, -1],
  [2.5, 1],
  [-2.5, 1],
  [-2.5, -1],
];
const [LABEL_OFFSET, LABEL_ROOM] = [10, 13];

/** Puts each letter at a corner of its point that no other point or letter takes. */
function placeLabels(centres: readonly Point[]): Point[] {
  const taken = [...centres];
  return centres.map(([x, y]) => {
    const corners = CORNERS.map(([across, down]): Point => [x + LABEL_OFFSET * across, y + LABEL_OFFSET * down]);
    const isFree = ([atX, atY]: Point): boolean =>
      atX > LEFT &&
      atX < WIDTH - 8 &&
      atY > TOP &&
      atY < BOTTOM &&
      taken.every((other) => Math.hypot(other[0] - atX, other[1] - atY) > LABEL_ROOM);
    const [atX, atY] = corners.find(isFree) ?? [x, y];
    taken.push([atX, atY]);
    return [Math.round(atX), Math.round(atY)];
  });
}

/** Without requests, any rate is possible. */
const estimateInterval = ({ k, n }: Proportion): readonly [number, number] => (n === 0 ? [0, 1] : wilson(k, n));
const toLetter = (index: number): string => (index < 26 ? String.fromCharCode(65 + index) : String(index + 1));
