import { formatCount, InputError, formatList, watchHeap } from "@crossfoot/core";
import { formatInteger, percent, addUp } from "@crossfoot/core/figures";
import { command, type Content, dataTable, folded, html, named, type Section, summaryPage } from "@crossfoot/core/html";
import { nameRequest } from "../../measure/records.js";
import type { ExplainedRequest, Explanation } from "./explain.js";
import { describeGroup, GROUP_SECTIONS, type LeakGroup, SHAPE_KEY } from "./groups.js";
import { describeOutcome, highlightRequest, listOutputs, type Stretch } from "./highlights.js";
import { writeHeadline } from "./text.js";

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
    ...leaking.map((request) => drawRequest(request, runs, `leak ${request.groups.join(" ")}`)),
    ...overBlocked.map((request) => drawRequest(request, runs, "over")),
  ];
  const choices = sections.map(({ heading, rows }) => {
    const options = rows.slice(0, MOST_ROWS).map(drawOption);
    return html`<optgroup label="${heading}">${options}</optgroup>`;
  });
  const requests = html`<p>The classes shown are ${named(formatList(classes))}.</p>
<p>Marked: <mark>got through</mark>, <s>masked</s>, <mark class="unknown">may have got through</mark>, <mark class="altered">changed although benign</mark>.</p>
<div id="filters"><select id="group" aria-label="Which requests"><option value="">All requests below</option><option value="leak">Leaking (${formatInteger(leaking.length)})</option><option value="over">Over-blocked (${formatInteger(overBlocked.length)})</option>${choices}</select><input id="search" type="search" placeholder="Search text, class or id" aria-label="Search" autocomplete="off" spellcheck="false"></div>
<p id="count" class="muted" role="status"></p>
<div id="list">${items.slice(0, PAGE_SIZE)}</div><template id="rest">${items.slice(PAGE_SIZE)}</template>
<button id="more" hidden>Show more</button>`;
  return summaryPage({
    title: "What leaked, and why",
    subtitle: html`<b class="bad">This page holds the requests' text, with any personal data in it. Do not publish it.</b>`,
    summary: {
      headline: writeHeadline(explanation).join(" "),
      verdict: items.length > 0 ? "fails" : "unproven",
      reason:
        items.length > 0
          ? "The aim is zero for both. A request leaks if even one letter or digit of a protected value gets through. A benign request has nothing to protect, and should pass unchanged."
          : "There is nothing to explain here. The measurement's report.html judges the whole run.",
      next: advise(explanation),
      doubts: explanation.problems.map((problem) => `${problem}.`),
    },
    sections: [...sections.map(drawSection), { heading: "The requests", body: requests }],
    verify: html`This page is made from a measurement's raw records and its test set. To check that those belong together: ${command("crossfoot", "verify", "FOLDER", "TEST-SET")}`,
    style: STYLE,
    script: SCRIPT,
  });
}

function drawOption([place, group]: Numbered): Content {
  return html`<option value="${place}">${describeGroup(group)} (${formatInteger(group.requests)})</option>`;
}

function requireRoom(requests: readonly ExplainedRequest[]): void {
  const size = addUp(requests, (request) => request.text.length + listOutputs(request).join("").length + 100);
  if (size <= MOST_CHARACTERS) return;
  const message = `the requests to show hold more than ${formatInteger(MOST_CHARACTERS)} characters, the limit for a page`;
  throw new InputError(message, {
    reason: "too-large",
    hint: "Choose fewer classes, or read the explanation as JSON.",
  });
}

function advise({ groups, overBlocked }: Explanation): string {
  const worst = groups.find(({ by }) => by === "class");
  if (!worst)
    return overBlocked.length > 0
      ? "Read the over-blocked requests below, and narrow the rules that caught them."
      : "Try a larger or harder test set.";
  const gain =
    worst.clears > 0
      ? `Fixing it alone would stop ${formatCount(worst.clears, "request")} from leaking.`
      : "Each of its requests also leaks another class.";
  return `Start with ${worst.name}. ${gain} The tables rank the groups in the same way. Choose a group to see its requests, or search them all below.`;
}

function drawSection({ heading, rows }: { heading: string; rows: readonly Numbered[] }): Section {
  const table = (some: readonly Numbered[]): Content =>
    dataTable(
      [
        { head: "Group", holds: "long" },
        { head: "Leaks it would stop", holds: "number" },
        { head: "Values leaking", holds: "number" },
      ],
      some.map(([place, group]) => [
        html`<button value="${place}">${named(group.class === undefined ? group.name : describeGroup(group))}</button>`,
        formatInteger(group.clears),
        html`${percent(group.leakingValues / group.values)}<br><small class="muted">${formatInteger(group.leakingValues)} of ${formatInteger(group.values)}</small>`,
      ]),
    );
  const rest = rows.slice(ROWS_IN_VIEW, MOST_ROWS);
  const summary =
    rows.length > MOST_ROWS
      ? `The next ${rest.length} of ${formatCount(rows.length, "group")}`
      : formatCount(rest.length, "more group");
  return {
    heading,
    body: html`${[
      rows.some(([, { by }]) => by === "shape") && html`<p class="muted">In a shape, ${SHAPE_KEY}.</p>`,
      table(rows.slice(0, ROWS_IN_VIEW)),
      rest.length > 0 && folded(summary, table(rest)),
    ]}`,
  };
}

function drawRequest(request: ExplainedRequest, runs: number, groups: string): Content {
  watchHeap(request.text.length);
  return html`<div class="request" data-groups="${groups}"><p>${`${nameRequest(request)}: ${describeOutcome(request, runs)}`} </p><pre>${highlightRequest(request).map(drawStretch)}</pre>${listOutputs(request).map((output) => html` <pre>${output}</pre>`)}</div>\n`;
}

function drawStretch({ text, highlight }: Stretch): Content {
  if (highlight === "plain") return text;
  if (highlight === "masked") return html`<s>${text}</s>`;
  return highlight === "survived" ? html`<mark>${text}</mark>` : html`<mark class="${highlight}">${text}</mark>`;
}

/** How many requests are laid out at a time. The rest wait in a template, so that a large page opens quickly. */
const PAGE_SIZE = 50;

const STYLE = `
.request { padding: .5rem 0; border-top: 1px solid var(--line); } .request > * { margin: .2rem 0; }
.request > p { font-size: .875rem; } .request pre { max-height: 22rem; overflow-y: auto; unicode-bidi: plaintext; }
.request pre + pre { background: none; border: 1px dashed var(--line); } .request pre + pre::before { content: "Sent: "; color: var(--muted); }
mark { border-radius: 3px; color: var(--card); background: var(--bad); font-weight: 700; }
mark.unknown, mark.altered { background: var(--warn); } mark.unknown { font-style: italic; } s { color: var(--good); }
#filters { display: flex; flex-wrap: wrap; gap: .5rem; } #filters > * { flex: 1 1 14rem; min-width: 0; }
td:has(button), td:has(button) ~ td { vertical-align: top; }
td button { padding: 0; border: 0; color: var(--accent); background: none; text-align: left; text-decoration: underline; cursor: pointer; }
`;

const SCRIPT = `
const [list, rest, group, search, count, more] = ["list", "rest", "group", "search", "count", "more"].map((id) => document.getElementById(id));
const all = [...list.children, ...rest.content.children];
const texts = new Map();
const textOf = (item) => texts.get(item) ?? texts.set(item, item.textContent.toLowerCase()).get(item);
let shown = ${PAGE_SIZE};
function update() {
  const words = search.value.toLowerCase().split(/\\s+/).filter(Boolean);
  const inGroup = (item) => group.value === "" || item.dataset.groups.split(" ").includes(group.value);
  const found = all.filter((item) => inGroup(item) && words.every((word) => textOf(item).includes(word)));
  list.replaceChildren(...found.slice(0, shown));
  count.textContent = "Showing " + list.children.length + " of " + found.length.toLocaleString("en") + " that match.";
  more.hidden = found.length <= shown;
}
function restart() {
  shown = ${PAGE_SIZE};
  update();
}
group.addEventListener("change", restart);
search.addEventListener("input", restart);
more.addEventListener("click", () => {
  shown += ${PAGE_SIZE};
  update();
});
for (const button of document.querySelectorAll("td button")) {
  button.addEventListener("click", () => {
    [group.value, search.value] = [button.value, ""];
    restart();
    group.scrollIntoView();
    group.focus();
  });
}
update();
`;
