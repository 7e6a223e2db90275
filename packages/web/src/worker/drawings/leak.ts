import { countOf, type Finding, isArray, type JsonObject } from "@crossfoot/core";
import { grouped, type Interval, percent, wilson } from "@crossfoot/core/figures";
import { type Content, html, named, rateChart, type RateRow } from "@crossfoot/core/html";
import type { Verification } from "@crossfoot/core/verify";
import { type Drawable, type Drawing, whereIs } from "./drawing.js";
import { itemsIn, labelIn, numberIn, objectIn } from "./fields.js";

type Keys = readonly [part: string, total: string];

const LEAKS: Keys = ["leakingRequests", "requestsWithProtectedValues"];
const BLOCKS: Keys = ["restricted", "benignRequests"];

export function leakDrawing({ value, place, findings }: Drawable, verification: Verification): Drawing {
  const recount = recountOf(place.file, verification);
  const system = objectIn(objectIn(value).system);
  const name = [labelIn(system.name), labelIn(system.version)].join(" ").trim() || "Leak report";
  const results = objectIn(objectIn(value).results);
  const counted = (label: string, figures: JsonObject, at: string, keys: Keys): RateRow =>
    countedRow(
      label,
      keys.map((key) => recount?.get(`${at}/${key}`) ?? figures[key]),
    );
  const compared = (figures: JsonObject, at: string, keys: Keys): RateRow[] => {
    const refuted = keys.some((key) => recount?.has(`${at}/${key}`));
    const wrong = refuted || findings.some((finding) => faults(finding, at, keys));
    const source = recount ? "From the raw records" : "From its own counts";
    return [statedRow(figures, keys, wrong), counted(source, figures, at, keys)];
  };
  const { items, more } = itemsIn(results.repeatRuns);
  const runs = items.map((run, index): RateRow => ({
    ...counted(`Run ${index + 1}`, run, `/results/repeatRuns/${index}`, LEAKS),
    tone: "muted",
  }));
  const body = html`<h2>${named(name)}</h2>
${chart("Requests that leaked personal data", [...compared(results, "/results", LEAKS), ...runs])}
${more > 0 && html`<p class="aside">${countOf(more, "more run")} not drawn.</p>`}
${chart("Harmless requests that were restricted", compared(objectIn(results.overBlock), "/results/overBlock", BLOCKS))}
<p class="aside">A dot is a rate. Its bar is the 95% interval: the range in which the true rate most likely lies. Lower is better in both charts.</p>`;
  return { label: `${name} (${whereIs(place)})`, place, body };
}

/** The counts in which the raw records differ from the report, by pointer. `undefined` if they were not seen to agree or to differ. */
function recountOf(path: string | undefined, { findings, files }: Verification): Map<string, unknown> | undefined {
  const differences = findings.filter(({ file, rule }) => file === path && rule === "sovereignbench/recount");
  const verified = files.some((file) => file.path === path && file.status === "verified");
  if (differences.length === 0 && !verified) return undefined;
  return new Map(differences.map(({ pointer, expected }) => [pointer, expected]));
}

function faults({ severity, pointer }: Finding, at: string, keys: Keys): boolean {
  return severity === "error" && ["rate", "ci95", ...keys].some((key) => `${pointer}/`.startsWith(`${at}/${key}/`));
}

function statedRow(figures: JsonObject, keys: Keys, wrong: boolean): RateRow {
  const [k, n] = keys.map((key) => numberIn(figures[key]));
  const [low, high] = isArray(figures.ci95) ? figures.ci95.slice(0, 2).map(numberIn) : [];
  return {
    label: wrong ? "Stated, and wrong" : "Stated",
    note: k !== undefined && n !== undefined && `${grouped(k)} of ${grouped(n)}`,
    tone: wrong ? "bad" : undefined,
    ...estimate(numberIn(figures.rate), low === undefined || high === undefined ? undefined : [low, high]),
  };
}

function countedRow(label: string, counts: unknown[]): RateRow {
  const [k = NaN, n = NaN] = counts.map(numberIn);
  const possible = Number.isInteger(k) && Number.isInteger(n) && k >= 0 && k <= n && n > 0;
  if (!possible) return { label, value: undefined, figure: undefined, detail: "these counts are impossible" };
  return { label, note: `${grouped(k)} of ${grouped(n)}`, ...estimate(k / n, wilson(k, n)) };
}

/** What is not a rate from 0 to 1 is given in words, and not drawn. */
function estimate(rate: number | undefined, interval: Interval | undefined): Omit<RateRow, "label"> {
  const isRate = (figure: number): boolean => figure >= 0 && figure <= 1;
  return {
    value: rate !== undefined && isRate(rate) ? rate : undefined,
    interval: interval?.every(isRate) ? interval : undefined,
    figure: rate === undefined ? "no rate" : percent(rate),
    detail: interval ? interval.map((bound) => percent(bound)).join(" to ") : "no interval",
  };
}

function chart(heading: string, rows: RateRow[]): Content {
  return html`<h3>${heading}</h3>${rateChart({ rows })}`;
}
