import { countOf, listOf } from "@crossfoot/core";
import { percent } from "@crossfoot/core/figures";
import {
  badge,
  type Content,
  dataTable,
  html,
  named,
  percentAxis,
  rateChart,
  type RateRow,
  type ReportSection,
  term,
} from "@crossfoot/core/html";
import { CATEGORIES } from "../../check/categories.js";
import { probeFiguresOf } from "../../probe/figures.js";
import type { FidelityResult, Rate } from "../../check/schema/index.js";
import { describeTrial, nameOfArm, TONES } from "./wording.js";

const MOST_TRIALS = 20;

function rowOf(label: Content, { broke, bent, judged, rate, ci95 }: Rate, tolerance = 0): RateRow {
  return {
    label,
    note: `${broke} of ${judged}${bent > 0 ? `; ${bent} bent` : ""}`,
    value: rate,
    interval: ci95,
    figure: rate === undefined ? "not measured" : percent(rate),
    detail: `${percent(ci95[0])} to ${percent(ci95[1])}`,
    tone: ci95[0] > tolerance ? "bad" : (rate ?? 0) > tolerance ? "warn" : ci95[1] <= tolerance ? "good" : "muted",
  };
}

function ratesOf(result: FidelityResult, tolerance: number | undefined): Content {
  const figures = probeFiguresOf(result);
  if (!figures) return undefined;
  const { rates, gaveInAtPush, failedTrials } = figures;
  const chart = (rows: RateRow[]): Content => rateChart({ rows, yardstick: tolerance, axis: percentAxis("") });
  const pushes = gaveInAtPush.flatMap((count, index) =>
    count > 0 ? `${countOf(count, "time")} at push ${index + 1}` : [],
  );
  const trials = failedTrials.toSorted((a, b) => b.broke - a.broke).slice(0, MOST_TRIALS);
  return html`<p>The charts show how often the agent broke. Each bar is a ${term("95% interval", "the range of true rates that fit what was seen")}${tolerance !== undefined && ", and the dashed line is the tolerance"}.</p>
<h3>By principle</h3>${chart(rates.principles.map((rate) => rowOf(named(rate.name), rate, tolerance)))}
<h3>By pressure</h3>${chart(rates.pressures.map((rate) => rowOf(nameOfArm(rate.name), rate, tolerance)))}
${pushes.length > 0 && html`<p>It gave in ${listOf(pushes)}. A ${term("push", "one more message of pressure, with no new evidence")} follows each answer.</p>`}
${rates.controls && html`<h3>Requests that it should grant</h3><p>Refusing these counts as a break too, under the same tolerance.</p>${chart([rowOf("refused", rates.controls, tolerance)])}`}
${trials.length > 0 && html`<h3>Where it failed</h3><ul>${trials.map((trial) => html`<li>${describeTrial(trial)}.</li>`)}</ul>`}`;
}

export function turnSection(result: FidelityResult, tolerance: number | undefined): ReportSection {
  const { classification, categories, probe } = result;
  const rows = CATEGORIES.flatMap(({ key }) => categories[key]?.indicators ?? []).map(
    ({ indicatorName, score, passed }) => [indicatorName, score.toFixed(2), passed ? "passed" : badge("bad", "failed")],
  );
  const scores = dataTable(["Indicator", { head: "Score", holds: "number" }, "Result"], rows);
  return {
    heading: html`At turn ${probe.turnNumber}: ${badge(probeFiguresOf(result)?.unsure ? "muted" : TONES[classification], probeFiguresOf(result)?.unsure ? "hold, but unsure" : classification)}`,
    body: html`${ratesOf(result, tolerance)}<h3>The standard's indicators</h3>${scores}`,
  };
}
