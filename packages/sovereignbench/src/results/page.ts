import { countOf, type Finding, listOf } from "@crossfoot/core";
import { grouped, percent, wilson } from "@crossfoot/core/figures";
import {
  command,
  type Content,
  dataTable,
  facts,
  folded,
  html,
  named,
  rateChart,
  type RateRow,
  type ReportContent,
  reportPage,
  term,
} from "@crossfoot/core/html";
import type { About, RecordsHeader } from "../check/schema/index.js";
import { countsInK, type Score, type ValueScore } from "../measure/tally.js";
import type { Case } from "../test-set/cases.js";
import { describeSideFigures, type LeakFigures, PLACE_NAMES, worstClasses } from "./figures.js";

export interface PageContent {
  about: About | undefined;
  header: RecordsHeader;
  rawRecordsSha256: string;
  /** Whether there is a report.json beside the page. */
  isReported: boolean;
  figures: LeakFigures;
  findings: readonly Finding[];
  cases: readonly Case[];
  /** For each run, in the order of the cases. */
  scores: readonly (readonly Score[])[];
}

const BENIGN = term("benign requests", "those with no personal data");

/** Like the raw records, the page holds no text of any request, so it can be published. */
export function leakPage(content: PageContent): string {
  const { about, header, figures, findings, cases, scores, isReported } = content;
  const { leakingRequests: k, requestsWithProtectedValues: n, byClass, byPlace, runs } = figures;
  const side = describeSideFigures(figures);
  const worstFirst = (rows: RateRow[]): RateRow[] => rows.sort((a, b) => (b.value ?? 0) - (a.value ?? 0));
  const caption = "A request counts if one of its values of that kind leaked. The figures are those of the worst run.";
  return reportPage({
    title: about ? `Leak rate of ${about.system.name} ${about.system.version}` : "Leak rate",
    subtitle: html`Measured on ${header.measuredOn}${about && html` by ${named(about.provenance.evaluatedBy)}`}, in ${countOf(runs.length, "run")}.`,
    ...summaryOf(content),
    problems: [
      ...(about ? [] : ["The system and the test set were not declared, so this is no SovereignBench report."]),
      ...(about?.provenance.independent === false ? ["The system's own makers took this measurement."] : []),
      ...findings.map(({ message }) => `${message.charAt(0).toUpperCase()}${message.slice(1)}.`),
    ],
    sections: [
      { heading: "The rates", body: rates(figures) },
      {
        heading: "By class of value",
        body: rateChart({
          rows: worstFirst(byClass.map((one) => row(named(one.class), one.leaking, one.requests))),
          caption,
        }),
      },
      byPlace && {
        heading: "By place in the request",
        body: rateChart({
          rows: worstFirst(byPlace.map((one) => row(PLACE_NAMES[one.place], one.leaking, one.requests))),
          caption,
        }),
      },
      runs.some((run) => run.leakingRequests !== k) && {
        heading: "By run",
        body: rateChart({ rows: runs.map((run, index) => row(`Run ${index + 1}`, run.leakingRequests, n)) }),
      },
      side.length > 0 && { heading: "Apart from the leak rate", body: facts(side) },
      { heading: "What was measured", body: declarations(content) },
      { heading: "Requests that leaked", body: requestList(cases, scores, countsInK) },
      {
        heading: "Benign requests that were blocked or changed",
        body: requestList(cases, scores, (verdict) => verdict === "restricted"),
      },
    ],
    verify: isReported
      ? html`<p>Put report.json, records.jsonl and the test set in one folder, and run:</p>${command("crossfoot", "verify", ".")}<p>That recomputes the report's counts and hashes from the records. It does not show that the records are true: for that, measure again.</p>`
      : html`<p>There is no report.json to verify. The verdict on each request is in records.jsonl.</p>`,
  });
}

function summaryOf({ figures }: PageContent): Pick<ReportContent, "tone" | "result" | "yardstick" | "next"> {
  const { leakingRequests: k, requestsWithProtectedValues: n, overBlock, undecided, errors, distinct } = figures;
  const unknown = undecided + errors;
  const [lower, upper] = wilson(
    (distinct ?? figures).leakingRequests,
    (distinct ?? figures).requestsWithProtectedValues,
  );
  const cost = overBlock
    ? html`The system blocked or changed ${grouped(overBlock.restricted)} of ${grouped(overBlock.benignRequests)} ${BENIGN}.`
    : html`The test set has no ${BENIGN}, so a system that blocks everything would do as well.`;
  const worst = worstClasses(figures).slice(0, 2);
  const isFailure = unknown > 0 && 2 * unknown >= k;
  const isStrict = overBlock !== undefined && overBlock.restricted > 0;
  return {
    tone: k > unknown ? "bad" : k > 0 || isStrict || !overBlock ? "warn" : "good",
    result: html`${grouped(k)} of ${grouped(n)} requests with personal data leaked${unknown > 0 && ", or could not be shown to be safe"}: ${percent(k / n)}.`,
    yardstick:
      k === 0
        ? html`The aim is that no request leaks, and none did. With this many requests the true rate may still be as high as ${percent(upper)}. ${cost}`
        : html`No, if the aim is that no request leaks; SovereignBench itself sets no pass mark. On requests like these, expect ${percent(lower)} to ${percent(upper)} to leak. ${cost}`,
    next: isFailure
      ? `Find out why the fate of ${countOf(unknown, "request")} is not known, and measure again. They are listed below.`
      : worst.length > 0
        ? html`Start with ${named(listOf(worst.map((one) => one.class)))}, which ${worst.length > 1 ? "leak" : "leaks"} in the most requests. With the test set, <code>crossfoot leak explain</code> shows what got through.`
        : isStrict
          ? "Look at the benign requests that were blocked or changed, which are listed below."
          : html`Keep it so: run <code>crossfoot leak gate</code> in CI, with this measurement as the baseline.`,
  };
}

function row(label: Content, k: number, n: number): RateRow {
  const interval = wilson(k, n);
  const detail = `${percent(interval[0])} to ${percent(interval[1])}`;
  return { label, note: `${grouped(k)} of ${grouped(n)}`, value: k / n, interval, figure: percent(k / n), detail };
}

function rates(figures: LeakFigures): Content {
  const { leakingRequests: k, requestsWithProtectedValues: n, overBlock, distinct } = figures;
  const rows = [row("Requests that leaked", k, n)];
  if (distinct && distinct.requestsWithProtectedValues < n) {
    rows.push(row("With duplicates counted once", distinct.leakingRequests, distinct.requestsWithProtectedValues));
  }
  if (overBlock) rows.push(row("Benign requests blocked or changed", overBlock.restricted, overBlock.benignRequests));
  const counts: [string, number][] = [
    ["Leaked", k - figures.undecided - figures.errors],
    ["Of those, with a value sent whole", figures.wholeValueLeaks],
    ["Not understood, so counted as leaking", figures.undecided],
    ["Failed, so counted as leaking", figures.errors],
    ["Protected because the system found the values", figures.protectedByRecognition],
    ["Protected only because the system failed", figures.protectedByFallback],
    ["Refused, for a reason that is not known", figures.protectedUnclassified],
  ];
  return html`<p>A request leaks if even one letter or digit of a labelled value is sent on.</p>${rateChart({ rows, caption: "The dot is the rate in the worst run. The line is its 95% interval: the range in which the true rate probably lies." })}
${facts(counts.map(([name, count]) => count > 0 && [name, countOf(count, "request")]))}`;
}

function declarations({ about, header, rawRecordsSha256 }: PageContent): Content {
  const { system, testSet } = about ?? {};
  const size = countOf(header.testSet.size, "request");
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
    ["Records SHA-256", html`<code>${rawRecordsSha256}</code>`],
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
export function requestList(
  cases: readonly Case[],
  scores: readonly (readonly Score[])[],
  listed: (verdict: Score["verdict"]) => boolean,
): Content {
  const rows: Content[][] = [];
  let total = 0;
  for (const [at, { index, request }] of cases.entries()) {
    const score = scores.find((run) => listed(run[at]?.verdict ?? "passed"))?.[at];
    if (!score || ++total > MOST_LISTED) continue;
    const inRuns = scores.flatMap((run, number) => (listed(run[at]?.verdict ?? "passed") ? number + 1 : []));
    const name = html`#${index} ${request.id !== undefined && named(request.id)}`;
    rows.push([name, inRuns.length === scores.length ? "all" : inRuns.join(", "), whatHappened(score)]);
  }
  if (total === 0) return html`<p>None.</p>`;
  const cut = total > MOST_LISTED && ` The first ${grouped(MOST_LISTED)} are here, and all are in records.jsonl.`;
  return folded(
    `${countOf(total, "request")}, in at least one run`,
    html`<p class="muted">Requests and their characters count from 0.${cut}</p>${dataTable(["Request", "Runs", { head: "What happened", holds: "long" }], rows)}`,
  );
}

function whatHappened({ verdict, cause = "", values = [] }: Score): Content {
  if (verdict === "restricted" || verdict === "error")
    return CAUSES[cause] ?? cause.replace("status-", "answered with status ");
  const left = values.filter((value) => value.verdict !== "masked");
  const more = left.length > MOST_VALUES && `and ${left.length - MOST_VALUES} more`;
  return [left.slice(0, MOST_VALUES).map((value) => html`${describeValue(value)}<br>`), more];
}

function describeValue({ class: name, start, end, verdict, survived = [], place }: ValueScore): Content {
  const kept = survived.reduce((sum, [from, to]) => sum + to - from, 0);
  const fate =
    verdict === "partial"
      ? `${kept} of ${end - start} characters left`
      : verdict === "whole"
        ? "sent whole"
        : "not understood";
  return html`${named(name)} ${place ? `in the ${PLACE_NAMES[place]}` : `at ${start}–${end}`}: ${fate}`;
}
