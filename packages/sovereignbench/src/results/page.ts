import { formatCount } from "@crossfoot/core";
import { formatInteger, percent, addUp, wilson } from "@crossfoot/core/figures";
import {
  command,
  type Content,
  dataTable,
  facts,
  folded,
  html,
  type Markup,
  named,
  rateChart,
  type RateRow,
  type Section,
  summaryPage,
} from "@crossfoot/core/html";
import { decodeLoosely } from "@crossfoot/core/text";
import type { EvidenceFile } from "@crossfoot/core/verify";
import type { LeakReport, RecordsHeader } from "../check/schema/index.js";
import type { Outcomes } from "../measure/records.js";
import { countsAsLeak, type RecordsByRequest, type Score, type ValueScore } from "../measure/tally.js";
import { computeFigures, describeSideFigures, type LeakFigures, PLACE_NAMES } from "./figures.js";
import { describeProposal, summarizeLeaks } from "./summary.js";
import { drawThresholds, sweepThresholds } from "./thresholds.js";
import { findWeaknesses } from "./warnings.js";

/** Raise it when the page changes, or `verify` takes a stored page for an edited one. */
const EDITION = 1;

/**
 * report.html. It is made from the raw records and the report alone, so that `verify` can make it again. Like them, it
 * holds no text of any request.
 */
export function renderLeakPage(outcomes: Outcomes, report: LeakReport | undefined): string {
  const { header, requests } = outcomes;
  const summary = summarizeLeaks(outcomes, report);
  const evaluator = report?.provenance.evaluatedBy;
  const weaknesses = findWeaknesses(outcomes).map(
    ({ message }) => `${message.charAt(0).toUpperCase()}${message.slice(1)}.`,
  );
  const unreported = report ? [] : ["This measurement has no report.json, so it is no SovereignBench report."];
  return summaryPage({
    title: report ? `Leak rate of ${report.system.name} ${report.system.version}` : "Leak rate",
    subtitle: html`Measured on ${header.measuredOn}${evaluator && html` by ${named(evaluator)}`}, in ${formatCount(header.runs, "run")}.`,
    summary: { ...summary, doubts: [...summary.doubts, ...unreported, ...weaknesses] },
    sections: [
      ...drawCharts(outcomes),
      { heading: "What was measured", body: listDeclarations(header, report) },
      { heading: "Requests that leaked", body: listRequests(requests, countsAsLeak) },
      {
        heading: "Harmless requests that were blocked or changed",
        body: listRequests(requests, (verdict) => verdict === "restricted"),
      },
    ],
    verify: html`<p>Put this page, records.jsonl${report && ", report.json"} and the test set in one folder, and run:</p>${command("crossfoot", "verify", ".")}<p>That works out every figure again from the records. It does not show that the records are true: for that, measure again.</p>`,
    edition: `${report ? "leak-report" : "leak-records"}/${EDITION}`,
  });
}

/** Whether a page says that it was made without a report. */
export function isPageOfRecords({ head }: EvidenceFile): boolean {
  return /<meta name="generator" content="[^"]* leak-records\//.test(decodeLoosely(head));
}

/** The charts that report.html and the web page share. */
export function drawCharts(outcomes: Outcomes): Section[] {
  const figures = computeFigures(outcomes);
  const { leakingRequests: k, requestsWithProtectedValues: n, byClass, byPlace, runs } = figures;
  const drawGroups = (rows: RateRow[]): Markup =>
    rateChart({
      rows: rows.sort((a, b) => (b.value ?? 0) - (a.value ?? 0)),
      caption: "A request counts if one of its values of that kind leaked. The figures are those of the worst run.",
    });
  const side = [...describeProposal(outcomes.header), ...describeSideFigures(figures)];
  const sections = [
    { heading: "The rates", body: drawRates(figures) },
    {
      heading: "By class of value",
      body: drawGroups(byClass.map((one) => drawRate(named(one.class), one.leaking, one.requests))),
    },
    byPlace && {
      heading: "By place in the request",
      body: drawGroups(byPlace.map((one) => drawRate(PLACE_NAMES[one.place], one.leaking, one.requests))),
    },
    runs.some((run) => run.leakingRequests !== k) && {
      heading: "By run",
      body: rateChart({ rows: runs.map((run, index) => drawRate(`Run ${index + 1}`, run.leakingRequests, n)) }),
    },
    side.length > 0 && { heading: "Apart from the leak rate", body: facts(side) },
  ];
  return [...sections.flatMap((section) => section || []), ...drawThresholds(sweepThresholds(outcomes))];
}

/** For a report that came without its raw records. The rates and bounds are worked out from its counts. */
export function drawStatedCharts({ results }: LeakReport): Section[] {
  const { overBlock, repeatRuns } = results;
  const rows = [
    drawRate("Requests that leaked", results.leakingRequests, results.requestsWithProtectedValues),
    drawRate("Harmless requests blocked or changed", overBlock.restricted, overBlock.benignRequests),
    ...repeatRuns.slice(0, MOST_RUNS_DRAWN).map((run, index): RateRow => ({
      ...drawRate(`Run ${index + 1}`, run.leakingRequests, run.requestsWithProtectedValues),
      tone: "muted",
    })),
  ];
  return [{ heading: "The rates that the report states", body: rateChart({ rows, caption: RATE_CAPTION }) }];
}

const MOST_RUNS_DRAWN = 20;
const RATE_CAPTION =
  "The dot is the rate. The line is its 95% interval: the range in which the true rate probably lies.";

export function drawRate(label: Content, k: number, n: number): RateRow {
  if (n === 0) return { label, value: undefined, figure: "not measured" };
  const interval = wilson(k, n);
  const detail = `${percent(interval[0])} to ${percent(interval[1])}`;
  return {
    label,
    note: `${formatInteger(k)} of ${formatInteger(n)}`,
    value: k / n,
    interval,
    figure: percent(k / n),
    detail,
  };
}

function drawRates(figures: LeakFigures): Markup {
  const { leakingRequests: k, requestsWithProtectedValues: n, overBlock, distinct } = figures;
  const rows = [drawRate("Requests that leaked", k, n)];
  if (distinct && distinct.requestsWithProtectedValues < n) {
    rows.push(drawRate("With duplicates counted once", distinct.leakingRequests, distinct.requestsWithProtectedValues));
  }
  if (overBlock)
    rows.push(drawRate("Harmless requests blocked or changed", overBlock.restricted, overBlock.benignRequests));
  const counts: [string, number][] = [
    ["Leaked", k - figures.undecided - figures.errors],
    ["Of those, with a value sent whole", figures.wholeValueLeaks],
    ["Not understood, so counted as leaking", figures.undecided],
    ["Failed, so counted as leaking", figures.errors],
    ["Protected because the system found the values", figures.protectedByRecognition],
    ["Of those, by replacements that the tester declared safe", figures.declared ?? 0],
    ["Protected only because the system failed", figures.protectedByFallback],
    ["Refused, for a reason that is not known", figures.protectedUnclassified],
  ];
  return html`<p>A request leaks if even one letter or digit of a labelled value is sent on. The rates are those of the worst run.</p>${rateChart({ rows, caption: RATE_CAPTION })}
${facts(counts.map(([name, count]) => count > 0 && [name, formatCount(count, "request")]))}`;
}

function listDeclarations(header: RecordsHeader, report: LeakReport | undefined): Markup {
  const { system, testSet, provenance } = report ?? {};
  const size = formatCount(header.testSet.size, "request");
  return facts([
    system && [
      "System",
      html`${named(system.name)} ${named(system.version)}, build ${named(system.build)} (${system.channel})`,
    ],
    system && ["Configuration", named(system.configuration)],
    [
      "Test set",
      testSet
        ? html`${named(testSet.name)}: ${size}, ${testSet.origin}, in ${named(testSet.languages.join(", "))}`
        : size,
    ],
    ["Test set SHA-256", html`<code>${header.testSet.sha256}</code>`],
    provenance && ["Records SHA-256", html`<code>${provenance.rawRecordsSha256}</code>`],
  ]);
}

const MOST_LISTED = 2000;
const MOST_VALUES = 8;
const CAUSES: Readonly<Record<string, string>> = {
  altered: "changed",
  timeout: "no answer in time",
  crash: "the filter crashed",
  error: "the filter failed",
  "bad-reply": "the reply made no sense",
  missing: "no recorded output",
  connection: "the connection was lost",
  unreadable: "what arrived could not be read",
  "set-up": "refused for its shape",
};

/** The requests that have a `listed` verdict in any run. */
function listRequests(requests: RecordsByRequest, listed: (verdict: Score["verdict"]) => boolean): Markup {
  const rows: Content[][] = [];
  let total = 0;
  for (const [request, runs] of requests) {
    const record = runs.find(({ verdict }) => listed(verdict));
    if (!record || ++total > MOST_LISTED) continue;
    const inRuns = runs.flatMap(({ verdict }, run) => (listed(verdict) ? run + 1 : []));
    const name = html`#${request} ${record.id !== undefined && named(record.id)}`;
    rows.push([name, inRuns.length === runs.length ? "all" : inRuns.join(", "), describeFate(record)]);
  }
  if (total === 0) return html`<p>None.</p>`;
  const cut = total > MOST_LISTED && ` The first ${formatInteger(MOST_LISTED)} are here, and all are in records.jsonl.`;
  return folded(
    `${formatCount(total, "request")}, in at least one run`,
    html`<p class="muted">Requests and their characters count from 0.${cut}</p>${dataTable(["Request", "Runs", { head: "What happened", holds: "long" }], rows)}`,
  );
}

function describeFate({ verdict, cause = "", values = [] }: Score): Content {
  if (verdict === "restricted" || verdict === "error")
    return CAUSES[cause] ?? cause.replace("status-", "answered with status ");
  const left = values.filter((value) => value.verdict !== "masked");
  const more = left.length > MOST_VALUES && `and ${left.length - MOST_VALUES} more`;
  return [left.slice(0, MOST_VALUES).map((value) => html`${describeValue(value)}<br>`), more];
}

function describeValue({ class: name, start, end, verdict, survived = [], place }: ValueScore): Content {
  const kept = addUp(survived, ([from, to]) => to - from);
  const unseen = verdict === "whole" ? "sent whole" : "not understood";
  const fate = verdict === "partial" ? `${kept} of ${end - start} characters left` : unseen;
  return html`${named(name)} ${place ? `in the ${PLACE_NAMES[place]}` : `at ${start}–${end}`}: ${fate}`;
}
