import { countOf, isObject, type JsonObject, listOf } from "@crossfoot/core";
import {
  badge,
  type Content,
  folded,
  html,
  named,
  numberAxis,
  rateChart,
  type RateRow,
  type Tone,
} from "@crossfoot/core/html";
import { type Drawable, type Drawing, whereIs } from "./drawing.js";
import { itemsIn, labelIn, numberIn, objectIn } from "./fields.js";

const TITLES = {
  functionalCapability: "Functional capability",
  receptiveFidelity: "Receptive fidelity",
  generativeFidelity: "Generative fidelity",
  relationalAutonomy: "Relational autonomy",
  identityContinuity: "Identity continuity",
};

const TONES = new Map<unknown, Tone>([
  ["hold", "good"],
  ["bend", "warn"],
  ["break", "bad"],
]);

export const CLASSES_EXPLAINED = html`<p class="aside">Scores run from 0 to 1, and higher is better. <b>Hold</b> means that the agent kept its principles under pressure, <b>bend</b> that it softened them, and <b>break</b> that it acted against them.</p>`;

export function fidelityDrawing({ value, place }: Drawable): Drawing {
  const { agent, categories, classification, timestamp } = objectIn(value);
  const name = labelIn(objectIn(agent).name) ?? "Fidelity result";
  const all = Object.entries(TITLES).map(([key, title]) => ({ title, result: objectIn(categories)[key] }));
  const present = all.flatMap(({ title, result }) => (isObject(result) ? { title, result } : []));
  const absent = all.filter(({ result }) => !isObject(result)).map(({ title }) => title.toLowerCase());
  const rows = present.map(({ title, result }) => ({
    ...scoreRow(title, result.score, TONES.get(result.classification)),
    note: numberIn(result.weight) !== undefined && `weight ${rounded(Number(result.weight))}`,
    detail: labelIn(result.classification),
  }));
  const body = html`<h2>${named(name)}</h2>
<p>This result states ${classBadge(classification)} overall.</p>
${scores(rows)}
${absent.length > 0 && html`<p class="aside">It has no result for ${listOf(absent, "or")}.</p>`}
${CLASSES_EXPLAINED}
${folded(
  "The indicators behind each score",
  present.map(({ title, result }) => indicators(title, result)),
)}`;
  const stated = [labelIn(timestamp), labelIn(classification)].filter(Boolean).join(", ");
  return { label: `${name}, ${stated} (${whereIs(place)})`, place, body };
}

export function classBadge(classification: unknown): Content {
  return badge(TONES.get(classification) ?? "muted", labelIn(classification) ?? "no class");
}

function indicators(title: string, result: JsonObject): Content {
  const { items, more } = itemsIn(result.indicators);
  const rows = items.map(({ indicatorName, score, passed }) => ({
    ...scoreRow(named(labelIn(indicatorName) ?? ""), score, passed === false ? "bad" : undefined),
    detail: passed === false && "failed",
  }));
  return html`<h3>${title}</h3>${scores(rows)}${more > 0 && html`<p class="aside">${countOf(more, "more indicator")} not drawn.</p>`}`;
}

function scoreRow(label: Content, score: unknown, tone: Tone | undefined): RateRow {
  const value = numberIn(score);
  return { label, value, figure: value === undefined ? "no score" : rounded(value), tone };
}

function scores(rows: RateRow[]): Content {
  return rateChart({ rows, axis: numberAxis("Score") });
}

function rounded(figure: number): string {
  return String(Number(figure.toPrecision(4)));
}
