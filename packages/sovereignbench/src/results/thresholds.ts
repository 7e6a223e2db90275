// Leaks against over-blocking at each threshold, from one run of a filter that gives its spans a score.
import { watchHeap } from "@crossfoot/core";
import { groupBy, formatInteger, percent } from "@crossfoot/core/figures";
import {
  dataTable,
  folded,
  html,
  type Markup,
  named,
  percentAxis,
  plot,
  type PlotPoint,
  type Section,
  stepAxis,
} from "@crossfoot/core/html";
import type { RawRecord } from "../check/schema/index.js";
import { type Outcomes, RECORD_BYTES } from "../measure/records.js";
import { TUNING_NOTICE } from "../measure/report.js";
import {
  countByGroup,
  findWorstRun,
  isBenign,
  listRun,
  type Proportion,
  takeWorstRun,
  toRate,
} from "../measure/tally.js";

/** What would happen if the filter kept only the spans that score at least `threshold`. */
export interface ThresholdRow {
  threshold: number;
  leaks: Proportion;
  overBlock: Proportion;
  /** Of the spans that are kept, those that overlap a labelled value. */
  precision: Proportion;
  /** Of the requests that hold the class, those in which it leaks. */
  byClass: (Proportion & { class: string })[];
  /** For each of the filter's labels: its precision, and the benign requests that it restricts. */
  byLabel: { label: string; precision: Proportion; overBlock: Proportion }[];
  /** How many spans of each label lie on each class, most first. Without `class`, they lie on no labelled value. */
  confusion: { label: string; class?: string; spans: number }[];
}

/** With more different scores than this, the thresholds are evenly spaced steps. */
const MOST_THRESHOLDS = 20;
const NO_LABEL = "(no label)";
const MOST_CONFUSIONS = 40;

/**
 * The worst run at each threshold, lowest first. Empty if the filter gave no scores. A value that the filter's output
 * gave away leaks at every threshold.
 *
 * @example sweepThresholds(await readOutcomes("out")).find(({ overBlock }) => overBlock.k === 0)?.threshold
 */
export function sweepThresholds({ header, requests, runs }: Outcomes): ThresholdRow[] {
  const records = listRun(requests, findWorstRun(runs));
  const spans = listSpans(records);
  const scores = [...new Set(spans.map(({ score }) => score))].sort((a, b) => a - b);
  const restricted = records.filter(({ verdict }) => verdict === "restricted");
  const { benignRequests } = takeWorstRun(runs);
  return chooseThresholds(scores).map((threshold) => {
    const isKept = ({ score }: { score: number }): boolean => score >= threshold;
    const [leaks = { k: 0, n: 0 }] = countByGroup(records, ["all"], () => "all", threshold).values();
    const byClass = countByGroup(records, header.protectedClasses, (value) => value.class, threshold);
    return {
      threshold,
      leaks,
      overBlock: {
        k: restricted.filter(({ detections }) => detections?.some(isKept) ?? true).length,
        n: benignRequests,
      },
      byClass: [...byClass].map(([name, rate]) => ({ class: name, ...rate })),
      ...countSpans(spans.filter(isKept), benignRequests),
    };
  });
}

interface Span {
  score: number;
  label: string;
  class: string | undefined;
  /** Its label and its class, as one key. */
  pair: string;
  /** Its request, if that is benign. */
  restricts: number | undefined;
}

function listSpans(records: readonly RawRecord[]): Span[] {
  const spans: Span[] = [];
  for (const { request, verdict, detections = [] } of records) {
    const restricts = isBenign(verdict) ? request : undefined;
    for (const { score, label = NO_LABEL, class: name } of detections) {
      watchHeap(RECORD_BYTES);
      spans.push({ score, label, class: name, pair: `${label}\n${name ?? ""}`, restricts });
    }
  }
  return spans;
}

function chooseThresholds(scores: readonly number[]): readonly number[] {
  if (scores.length <= MOST_THRESHOLDS) return scores;
  const [lowest = 0, highest = 1] = [scores[0], scores.at(-1)];
  const [from, to] = lowest >= 0 && highest <= 1 ? [0, 1] : [lowest, highest];
  const steps = Array.from({ length: MOST_THRESHOLDS + 1 }, (_, step) =>
    Number((from + ((to - from) * step) / MOST_THRESHOLDS).toPrecision(6)),
  );
  return steps.filter((step, index) => step <= highest && (steps[index + 1] ?? Infinity) > lowest);
}

function countSpans(spans: readonly Span[], benign: number): Pick<ThresholdRow, "precision" | "byLabel" | "confusion"> {
  const ratePrecision = (some: readonly Span[]): Proportion => ({
    k: some.filter((span) => span.class !== undefined).length,
    n: some.length,
  });
  const byLabel = [...groupBy(spans, ({ label }) => label)].map(([label, some]) => ({
    label,
    precision: ratePrecision(some),
    overBlock: { k: groupBy(some, ({ restricts }) => restricts).size, n: benign },
  }));
  const confusion = [...groupBy(spans, ({ pair }) => pair).values()].map((some) => ({
    label: some[0]?.label ?? NO_LABEL,
    class: some[0]?.class,
    spans: some.length,
  }));
  return {
    precision: ratePrecision(spans),
    byLabel: byLabel.sort((a, b) => b.precision.n - a.precision.n),
    confusion: confusion.sort((a, b) => b.spans - a.spans),
  };
}

export interface ThresholdTable {
  heading: string;
  /** The first row is the head. */
  rows: string[][];
}

/** The sweep as tables, for a terminal and for the page. */
export function tabulateThresholds(sweep: readonly ThresholdRow[]): ThresholdTable[] {
  const [lowest] = sweep;
  if (!lowest) return [];
  const share = (rate: Proportion | undefined): string =>
    rate && rate.n > 0 ? `${formatInteger(rate.k)} of ${formatInteger(rate.n)}, ${percent(rate.k / rate.n)}` : "-";
  const thresholds = sweep.map(({ threshold }) => String(Number(threshold.toPrecision(6))));
  const byLabel = (write: (found: ThresholdRow["byLabel"][number] | undefined) => string): string[][] =>
    lowest.byLabel.map(({ label }) => [
      label,
      ...sweep.map((row) => write(row.byLabel.find((one) => one.label === label))),
    ]);
  const overall = sweep.map((row, at) => [
    thresholds[at] ?? "",
    ...[row.leaks, row.overBlock, row.precision].map(share),
  ]);
  const byClass = lowest.byClass.map(({ class: name, n }, at) => [
    name,
    ...[n, ...sweep.map((row) => row.byClass[at]?.k ?? 0)].map(formatInteger),
  ]);
  const overBlocked = byLabel((found) => formatInteger(found?.overBlock.k ?? 0));
  const precise = byLabel((found) => (found ? percent(toRate(found.precision)) : "-"));
  const confused = lowest.confusion
    .slice(0, MOST_CONFUSIONS)
    .map(({ label, class: name = "(no labelled value)", spans }) => [label, name, formatInteger(spans)]);
  return [
    { heading: "At each threshold", rows: [["Threshold", "Leaking", "Over-blocked", "Precision"], ...overall] },
    { heading: "Leaking requests, by class and threshold", rows: [["Class", "Of", ...thresholds], ...byClass] },
    {
      heading: "Over-blocked requests, by the filter's label and threshold",
      rows: [["Label", ...thresholds], ...overBlocked],
    },
    { heading: "Precision, by the filter's label and threshold", rows: [["Label", ...thresholds], ...precise] },
    { heading: "What each label lies on, at the lowest threshold", rows: [["Label", "Class", "Spans"], ...confused] },
  ];
}

export function drawThresholds(sweep: readonly ThresholdRow[]): Section[] {
  const [lowest] = sweep;
  if (!lowest) return [];
  const drawChart = (description: string, chooseLeaks: (row: ThresholdRow) => Proportion | undefined): Markup => {
    const trace = (choose: typeof chooseLeaks): PlotPoint[] =>
      sweep.map((row, x) => {
        const rate = choose(row);
        return { x, y: rate && rate.n > 0 ? rate.k / rate.n : undefined };
      });
    return plot({
      description,
      x: stepAxis(
        "Threshold",
        sweep.map(({ threshold }) => String(Number(threshold.toPrecision(3)))),
      ),
      y: percentAxis("Share of requests"),
      series: [
        { name: "Leaking", points: trace(chooseLeaks), line: "solid", tone: "bad" },
        { name: "Over-blocked", points: trace(({ overBlock }) => overBlock), line: "dashed", tone: "warn" },
      ],
    });
  };
  const [overall, ...details] = tabulateThresholds(sweep).map(({ heading, rows: [head = [], ...rows] }) => ({
    heading,
    table: dataTable(
      head,
      rows.map((cells) => cells.map((cell) => named(cell))),
    ),
  }));
  const byClass = lowest.byClass.map(({ class: name }, at) =>
    folded(
      html`Chart for ${named(name)}`,
      drawChart(`Leaks of ${name} and over-blocking by threshold`, (row) => row.byClass[at]),
    ),
  );
  const body = html`<p>Each point keeps only the filter's spans that score at least the threshold. Precision is the share of those that overlap a labelled value. <b>${TUNING_NOTICE}</b></p>
${drawChart("Leaks and over-blocking by threshold", ({ leaks }) => leaks)}${overall?.table}
${details.map(({ heading, table }) => folded(heading, table))}${byClass}`;
  return [{ heading: "Choosing a threshold", body }];
}
