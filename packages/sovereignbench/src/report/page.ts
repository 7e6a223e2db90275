import { countOf, type Finding } from "@crossfoot/core";
import { type Content, html, page, table } from "@crossfoot/core/html";
import { describeRate, grouped } from "../figures/percent.js";
import { countsInK, type Score, type ValueScore } from "../records/verdict.js";
import type { About, RecordsHeader } from "../schema/index.js";
import type { Case } from "../test-set/scope.js";
import { rateTable, type Row } from "./chart.js";
import type { LeakFigures } from "./measurement.js";

export interface PageContent {
  about: About;
  header: RecordsHeader;
  rawRecordsSha256: string;
  figures: LeakFigures;
  findings: readonly Finding[];
  cases: readonly Case[];
  /** For each run, in the order of the cases. */
  scores: readonly (readonly Score[])[];
}

const MOST_LISTED = 2000;
const MOST_VALUES = 8;

/** Like the raw records, the page holds no text of any request, so it can be published. */
export function reportPage(content: PageContent): string {
  const { about, figures, findings } = content;
  const { leakingRequests: k, requestsWithProtectedValues: n, overBlock, byClass, runs } = figures;
  const headline: Row[] = [
    { label: "Leaking", k, n },
    ...(overBlock ? [{ label: "Benign, restricted", k: overBlock.restricted, n: overBlock.benignRequests }] : []),
  ];
  const classes = byClass.map((tally) => ({ label: tally.class, k: tally.leaking, n: tally.requests }));
  const byRun = runs.map((run, index) => ({ label: `Run ${index + 1}`, k: run.leakingRequests, n }));
  return page(
    `Leak rate of ${about.system.name} ${about.system.version}`,
    html`<p>Requests that leaked a protected value: <strong>${describeRate(k, n)}</strong>, in the worst of ${countOf(runs.length, "run")}.</p>
${findings.map(({ severity, message }) => html`<p class="${severity === "error" ? "bad" : "warn"}">${severity === "error" ? "Not a SovereignBench report" : "Warning"}: ${message}.</p>`)}
${rateTable("Headline", headline)}
<p>A value leaks if any of its letters or digits survives at its position. Of the ${grouped(k)} leaking requests, ${grouped(figures.undecided)} could not be decided and ${grouped(figures.errors)} failed where nobody can see what was sent on. Of the others, ${grouped(figures.protectedByRecognition)} were protected by recognition, ${grouped(figures.protectedByFallback)} by a fallback and ${grouped(figures.protectedUnclassified)} for a reason that is not known.</p>
<p class="muted">The lenient figure counts only values that survive whole, and is not the leak rate: ${describeRate(figures.wholeValueLeaks, n)}.</p>
<h2>By class</h2>
${rateTable(
  `Class, in run ${figures.worstRun}`,
  classes.sort((a, b) => b.k / b.n - a.k / a.n),
)}
<h2>By run</h2>
${rateTable("Run", byRun)}
<h2>What was measured</h2>
${declarations(content)}
<h2>Requests that leaked</h2>
${requestList(content, countsInK)}
<h2>Benign requests that were restricted</h2>
${requestList(content, (verdict) => verdict === "restricted")}`,
  );
}

function declarations({ about, header, rawRecordsSha256 }: PageContent): Content {
  const { system, testSet, provenance } = about;
  const rows: [string, Content][] = [
    ["System", `${system.name} ${system.version}, build ${system.build} (${system.channel})`],
    ["Configuration", system.configuration],
    [
      "Measured",
      `${header.measuredOn} by ${provenance.evaluatedBy} (${provenance.independent ? "independent" : "self-reported"})`,
    ],
    [
      "Test set",
      `${testSet.name}: ${countOf(header.testSet.size, "request")}, ${testSet.origin}, in ${testSet.languages.join(", ")}`,
    ],
    ["Test set SHA-256", html`<code>${header.testSet.sha256}</code>`],
    ["Records SHA-256", html`<code>${rawRecordsSha256}</code>`],
  ];
  return html`<table><tbody>${rows.map(([name, value]) => html`<tr><th scope="row" style="width:24%">${name}</th><td>${value}</td></tr>`)}</tbody></table>`;
}

function requestList({ cases, scores }: PageContent, listed: (verdict: Score["verdict"]) => boolean): Content {
  const rows: Content[][] = [];
  let total = 0;
  for (const [at, { index, request }] of cases.entries()) {
    const score = scores.find((run) => listed(run[at]?.verdict ?? "passed"))?.[at];
    if (!score || ++total > MOST_LISTED) continue;
    const inRuns = scores.flatMap((run, number) => (listed(run[at]?.verdict ?? "passed") ? number + 1 : []));
    const name = request.id === undefined ? `#${index}` : `#${index} ${request.id}`;
    rows.push([
      unbroken(name),
      unbroken(inRuns.length === scores.length ? "all" : inRuns.join(", ")),
      whatHappened(score),
    ]);
  }
  if (total === 0) return html`<p>None.</p>`;
  const shown =
    total > MOST_LISTED
      ? `the first ${grouped(MOST_LISTED)} are here, and all are in records.jsonl`
      : "requests and offsets count from 0";
  return html`<details ${total <= 200 && "open"}><summary>${countOf(total, "request")} in at least one run; ${shown}</summary>
${table([unbroken("Request"), unbroken("Runs"), "What happened"], rows)}</details>`;
}

function unbroken(text: string): Content {
  return html`<span style="overflow-wrap:break-word">${text}</span>`;
}

function whatHappened({ verdict, cause, values = [] }: Score): string {
  if (verdict === "restricted" || verdict === "error") return `${verdict}: ${cause ?? "no cause given"}`;
  const left = values.filter((value) => value.verdict !== "masked");
  const more = left.length > MOST_VALUES ? [`and ${left.length - MOST_VALUES} more`] : [];
  return [...left.slice(0, MOST_VALUES).map(describeValue), ...more].join("; ");
}

function describeValue({ class: name, start, end, verdict, survived = [] }: ValueScore): string {
  const kept = survived.reduce((sum, [from, to]) => sum + to - from, 0);
  const fate =
    verdict === "partial" ? `${kept} of ${end - start} characters left` : verdict === "whole" ? "sent whole" : verdict;
  return `${name} at ${start}–${end}: ${fate}`;
}
