import { countOf } from "@crossfoot/core";
import { grouped } from "@crossfoot/core/figures";
import { type Content, dataTable, folded, html, named } from "@crossfoot/core/html";
import type { Score, ValueScore } from "../records/verdict.js";
import type { Case } from "../test-set/scope.js";
import { PLACE_NAMES } from "./describe.js";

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
