import { countOf, listOf } from "@crossfoot/core";
import { type Child, el } from "../dom.js";
import type { Category, FidelityDrawing } from "../worker/fidelity-drawing.js";

const TONES = new Map<string | undefined, string>([
  ["hold", "good"],
  ["bend", "warn"],
  ["break", "bad"],
]);

export function fidelityView({ classification, categories, absent }: FidelityDrawing): Child {
  return [
    el("p", { class: "overall" }, "Overall, as stated: ", badge(classification)),
    el(
      "table",
      { class: "chart scores" },
      el("caption", {}, "Scores by category, from 0 to 1"),
      categories.map(categoryView),
    ),
    absent.length > 0 && el("p", { class: "aside" }, `No result for ${listOf(absent, "or").toLowerCase()}.`),
  ];
}

function categoryView({ title, score, weight, classification, indicators, moreIndicators }: Category): Child {
  const heading = [
    title,
    " ",
    el("small", {}, badge(classification), weight !== undefined && ` weight ${rounded(weight)}`),
  ];
  return el(
    "tbody",
    {},
    row(`category ${TONES.get(classification) ?? "idle"}`, heading, score),
    indicators.map(({ name, score, failed }) =>
      row(failed ? "indicator bad" : "indicator idle", [name, failed && el("b", {}, " failed")], score),
    ),
    moreIndicators > 0 && row("indicator idle", `${countOf(moreIndicators, "more indicator")} not drawn`, undefined),
  );
}

function row(className: string, heading: Child, score: number | undefined): Child {
  const bar =
    score !== undefined && el("div", {}, el("i", { style: `width: ${100 * Math.min(1, Math.max(0, score))}%` }));
  return el(
    "tr",
    { class: className },
    el("th", { scope: "row" }, heading),
    el("td", { class: "meter", "aria-hidden": "true" }, bar),
    el("td", { class: "figures" }, score !== undefined && rounded(score)),
  );
}

function badge(classification: string | undefined): Child {
  return el("span", { class: `badge ${TONES.get(classification) ?? "idle"}` }, classification ?? "no class");
}

function rounded(figure: number): string {
  return String(Number(figure.toPrecision(4)));
}
