import { countOf } from "@crossfoot/core";
import { ticksUpTo } from "@crossfoot/core/html";
import { type Child, el } from "../dom.js";
import type { Comparison, Counted, Estimate, LeakDrawing } from "../worker/leak-drawing.js";

interface Row {
  label: string;
  note: string;
  tone: string;
  estimate: Estimate | undefined;
}

const STATED = {
  right: { note: "agrees", tone: "good" },
  wrong: { note: "disagrees", tone: "bad" },
  unchecked: { note: "not checked", tone: "idle" },
};

export function leakView({ leaks, overBlock, runs, moreRuns }: LeakDrawing): Child {
  const runRows = runs.map((run, index) => countedRow(`Run ${index + 1}`, "idle", run));
  return [
    leaks
      ? chart("Requests that leaked", leaks, runRows)
      : el("p", { class: "aside" }, "The leak rate cannot be drawn until its counts are possible."),
    leaks && moreRuns > 0 && el("p", { class: "aside" }, `${countOf(moreRuns, "more run")} not drawn.`),
    overBlock && chart("Benign requests that were restricted", overBlock, []),
    el(
      "p",
      { class: "aside" },
      "A dot is a rate and a bar its 95% interval. The band is Wilson's, from the report's counts.",
    ),
  ];
}

function countedRow(label: string, tone: string, estimate: Counted | undefined): Row {
  const note = estimate ? `${estimate.k.toLocaleString("en")} of ${estimate.n.toLocaleString("en")}` : "";
  return { label, note, tone, estimate };
}

/** A table, so that its figures can be read out and its text keeps its size on a phone. */
function chart(caption: string, { stated, verdict, recomputed }: Comparison, runs: Row[]): Child {
  const rows = [
    { label: "Stated", ...STATED[verdict], estimate: stated },
    countedRow("Recomputed", "mark", recomputed),
    ...runs,
  ];
  const values = rows.flatMap(({ estimate }) => (estimate ? [estimate.rate, ...estimate.interval] : []));
  const ticks = ticksUpTo(Math.max(...values.filter((value) => value <= 1)));
  const end = ticks.at(-1) ?? 1;
  const between = (a: number, b = a): string => {
    const share = (value: number): number => Math.min(100, Math.max(0, (100 * value) / end));
    return `left: ${share(Math.min(a, b))}%; right: ${100 - share(Math.max(a, b))}%`;
  };
  const marks = (estimate: Estimate | undefined): Child => {
    const inScale = (value: number): boolean => value >= 0 && value <= end;
    return [
      ticks.map((tick) => el("i", { class: "tick", style: between(tick) })),
      el("i", { class: "band", style: between(...recomputed.interval) }),
      estimate?.interval.some(inScale) && el("i", { class: "bar", style: between(...estimate.interval) }),
      estimate && inScale(estimate.rate) && el("i", { class: "dot", style: between(estimate.rate) }),
      estimate && ![estimate.rate, ...estimate.interval].every(inScale) && el("em", {}, "off the scale"),
    ];
  };
  const body = rows.map(({ label, note, tone, estimate }) =>
    el(
      "tr",
      { class: tone },
      el("th", { scope: "row" }, label, " ", el("small", {}, note)),
      el("td", { class: "track", "aria-hidden": "true" }, el("div", {}, marks(estimate))),
      el("td", { class: "figures" }, figuresOf(estimate)),
    ),
  );
  const labels = ticks.map((tick) => el("span", { style: between(tick) }, percent(tick)));
  const axis = el("tr", {}, el("td"), el("td", { class: "axis" }, el("div", {}, labels)), el("td"));
  return el(
    "table",
    { class: "chart" },
    el("caption", {}, caption),
    el("tbody", {}, body),
    el("tfoot", { "aria-hidden": "true" }, axis),
  );
}

function figuresOf(estimate: Estimate | undefined): Child {
  if (!estimate) return el("small", {}, "cannot be read");
  return [percent(estimate.rate), " ", el("small", {}, estimate.interval.map(percent).join(" to "))];
}

/** To two decimals, or to three significant digits where that is finer. */
function percent(fraction: number): string {
  const value = fraction * 100;
  return `${Number(Math.abs(value) >= 1 ? value.toFixed(2) : value.toPrecision(3))}%`;
}
