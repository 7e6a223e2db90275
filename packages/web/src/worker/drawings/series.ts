import { countOf } from "@crossfoot/core";
import { epochMs } from "@crossfoot/core/formats";
import { html, named } from "@crossfoot/core/html";
import type { FidelityResult } from "@crossfoot/fidelity";
import { driftChart, type DriftSeries, findDrift } from "@crossfoot/fidelity/drift";
import type { Drawable, Drawing } from "./drawing.js";
import { classBadge, CLASSES_EXPLAINED } from "./fidelity.js";
import { labelIn, numberIn, objectIn } from "./fields.js";

export function latestFirst(results: readonly Drawable[]): Drawable[] {
  const timeOf = ({ value }: Drawable): number => epochMs(labelIn(objectIn(value).timestamp) ?? "") || 0;
  const turnOf = ({ value }: Drawable): number => numberIn(objectIn(objectIn(value).probe).turnNumber) ?? 0;
  return results.toSorted((a, b) => timeOf(b) - timeOf(a) || turnOf(b) - turnOf(a));
}

/** A chart for each agent, if there are several results. The agent whose latest class is worst comes first. */
export function seriesDrawings(results: readonly Drawable[]): (() => Drawing)[] {
  if (results.length < 2) return [];
  const sound = results.filter(({ findings }) => !findings.some(({ rule }) => rule === "core/figures-unchecked"));
  const { series } = findDrift(sound.map(({ value }) => value as FidelityResult));
  const rankOf = (one: DriftSeries): number => ["break", "bend", "hold"].indexOf(latestOf(one));
  return series
    .toSorted((a, b) => rankOf(a) - rankOf(b))
    .map((one) => () => seriesDrawing(one, results.length - sound.length));
}

function latestOf({ steps }: DriftSeries): string {
  return steps.at(-1)?.readings.overall.classification ?? "";
}

function seriesDrawing(series: DriftSeries, damaged: number): Drawing {
  const { agent, steps } = series;
  const count = countOf(
    steps.reduce((sum, { results }) => sum + results, 0),
    "result",
  );
  const body = html`<h2>${named(agent)}</h2>
<p>The latest of its ${count} states ${classBadge(latestOf(series))} overall.</p>
${damaged > 0 && html`<p class="bad">This leaves out ${countOf(damaged, "damaged result")}, which may be later.</p>`}
${driftChart(series)}
${CLASSES_EXPLAINED}`;
  return { label: `${agent} over time: ${count}, now at ${latestOf(series)}`, body };
}
