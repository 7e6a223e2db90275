import { countOf, InputError, listOf } from "@crossfoot/core";
import { grouped, percent } from "@crossfoot/core/figures";
import {
  command,
  type Content,
  dataTable,
  folded,
  html,
  named,
  type Prose,
  reportPage,
  type ReportSection,
} from "@crossfoot/core/html";
import { nameOf } from "../statistics/outcomes.js";
import { describeGroup, GROUP_SECTIONS, type LeakGroup } from "./groups.js";
import { PAGE_SIZE, SCRIPT, STYLE } from "./page-script.js";
import { describeOutcome, outputsOf, type Piece, piecesOf } from "./pieces.js";
import { SHAPE_KEY } from "./shape.js";
import { headlineOf } from "./text.js";
import type { ExplainedRequest, Explanation } from "./types.js";

const [ROWS_IN_VIEW, MOST_ROWS] = [8, 200];
/** Escaped, it must still fit in one string. */
const MOST_CHARACTERS = 80_000_000;

type Numbered = readonly [place: number, group: LeakGroup];

/** An explanation as a self-contained page that can be filtered and searched. It holds the requests' text. */
export function explanationPage(explanation: Explanation): string {
  const { groups, leaking, overBlocked, classes, runs } = explanation;
  requireRoom([...leaking, ...overBlocked]);
  const sections = GROUP_SECTIONS.map(([heading, kinds]) => ({
    heading,
    rows: [...groups.entries()].filter(([, { by }]) => kinds.includes(by)),
  })).filter(({ rows }) => rows.length > 0);
  const items = [
    ...leaking.map((request) => itemOf(request, runs, `leak ${request.groups.join(" ")}`)),
    ...overBlocked.map((request) => itemOf(request, runs, "over")),
  ];
  const choices = sections.map(({ heading, rows }) => {
    const options = rows
      .slice(0, MOST_ROWS)
      .map(
        ([place, group]) =>
          html`<option value="${place}">${describeGroup(group)} (${grouped(group.requests)})</option>`,
      );
    return html`<optgroup label="${heading}">${options}</optgroup>`;
  });
  const requests = html`<p>The classes shown are ${named(listOf(classes))}.</p>
<p>Marked: <mark>got through</mark>, <s>masked</s>, <mark class="unknown">may have got through</mark>, <mark class="altered">changed although benign</mark>.</p>
<div id="filters"><select id="group" aria-label="Which requests"><option value="">All requests below</option><option value="leak">Leaking (${grouped(leaking.length)})</option><option value="over">Over-blocked (${grouped(overBlocked.length)})</option>${choices}</select><input id="search" type="search" placeholder="Search text, class or id" aria-label="Search" autocomplete="off" spellcheck="false"></div>
<p id="count" class="muted" role="status"></p>
<div id="list">${items.slice(0, PAGE_SIZE)}</div><template id="rest">${items.slice(PAGE_SIZE)}</template>
<button id="more" hidden>Show more</button>`;
  return reportPage({
    title: "What leaked, and why",
    subtitle: html`<b class="bad">This page holds the requests' text, with any personal data in it. Do not publish it.</b>`,
    tone: leaking.length > 0 ? "bad" : overBlocked.length > 0 ? "warn" : "muted",
    result: headlineOf(explanation).join(" "),
    yardstick: `${items.length > 0 ? "No" : "Yes, on this test set"}. The aim is zero for both. A request leaks if even one letter or digit of a protected value gets through. A benign request has nothing to protect, and should pass unchanged.`,
    next: adviceOn(explanation),
    problems: explanation.problems.map((problem) => `${problem}.`),
    sections: [...sections.map(sectionOf), { heading: "The requests", body: requests }],
    verify: html`This page is made from a measurement's raw records and its test set. To check that those belong together: ${command("crossfoot", "verify", "FOLDER", "TEST-SET")}`,
    style: STYLE,
    script: SCRIPT,
  });
}

function requireRoom(requests: readonly ExplainedRequest[]): void {
  const size = requests.reduce(
    (sum, request) => sum + request.text.length + outputsOf(request).join("").length + 100,
    0,
  );
  if (size <= MOST_CHARACTERS) return;
  throw new InputError(
    `the requests to show hold more than ${grouped(MOST_CHARACTERS)} characters, the limit for a page`,
    {
      reason: "too-large",
      hint: "Choose fewer classes, or read the explanation as JSON.",
    },
  );
}

function adviceOn({ groups, overBlocked }: Explanation): Prose {
  const worst = groups.find(({ by }) => by === "class");
  if (!worst)
    return overBlocked.length > 0
      ? "Read the over-blocked requests below, and narrow the rules that caught them."
      : "Try a larger or harder test set.";
  const gain =
    worst.clears > 0
      ? `Fixing it alone would stop ${countOf(worst.clears, "request")} from leaking.`
      : "Each of its requests also leaks another class.";
  return html`Start with ${named(worst.name)}. ${gain} The tables rank the groups in the same way. Choose a group to see its requests, or <a href="#filters">search them all</a>.`;
}

function sectionOf({ heading, rows }: { heading: string; rows: readonly Numbered[] }): ReportSection {
  const table = (some: readonly Numbered[]): Content =>
    dataTable(
      [
        { head: "Group", holds: "long" },
        { head: "Leaks it would stop", holds: "number" },
        { head: "Values leaking", holds: "number" },
      ],
      some.map(([place, group]) => [
        html`<button value="${place}">${named(group.class === undefined ? group.name : describeGroup(group))}</button>`,
        grouped(group.clears),
        html`${percent(group.leakingValues / group.values)}<br><small class="muted">${grouped(group.leakingValues)} of ${grouped(group.values)}</small>`,
      ]),
    );
  const rest = rows.slice(ROWS_IN_VIEW, MOST_ROWS);
  const summary =
    rows.length > MOST_ROWS
      ? `The next ${rest.length} of ${countOf(rows.length, "group")}`
      : countOf(rest.length, "more group");
  return {
    heading,
    body: [
      rows.some(([, { by }]) => by === "shape") && html`<p class="muted">In a shape, ${SHAPE_KEY}.</p>`,
      table(rows.slice(0, ROWS_IN_VIEW)),
      rest.length > 0 && folded(summary, table(rest)),
    ],
  };
}

function itemOf(request: ExplainedRequest, runs: number, groups: string): Content {
  return html`<div class="request" data-groups="${groups}"><p>${`${nameOf(request)}: ${describeOutcome(request, runs)}`} </p><pre>${piecesOf(request).map(marked)}</pre>${outputsOf(request).map((output) => html` <pre>${output}</pre>`)}</div>\n`;
}

function marked({ text, mark }: Piece): Content {
  if (mark === "plain") return text;
  if (mark === "masked") return html`<s>${text}</s>`;
  return mark === "survived" ? html`<mark>${text}</mark>` : html`<mark class="${mark}">${text}</mark>`;
}
