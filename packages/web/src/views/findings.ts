import { formatCount, type Finding, type Place, show } from "@crossfoot/core";
import { formatInteger } from "@crossfoot/core/figures";
import { button, type Child, el } from "../dom.js";
import type { ExplainedFinding, Outcome } from "../worker/outcome.js";

export interface FindingActions {
  goTo: (place: Place, focus: boolean) => void;
  /** Without a finding, all that can be fixed in the file. */
  fix: (path: string, finding?: Finding) => void;
}

const SEVERITIES = { error: ["bad", "Error"], warning: ["warn", "Warning"], info: ["muted", "Note"] } as const;
const LONGEST_POINTER = 120;
const [FIRST_LISTED, LISTED_AT_A_TIME] = [10, 200];

export function drawFindings({ findings, omitted, fixable, files }: Outcome, actions: FindingActions): Child {
  const several = files.length > 1;
  const draw = (finding: ExplainedFinding): HTMLElement => drawFinding(finding, several, actions);
  const notes = findings.filter(({ severity }) => severity === "info");
  const faults = findings.filter(({ severity }) => severity !== "info");
  const fixAll = fixable
    .filter(({ count }) => count > 1)
    .map(({ path, count }) =>
      button(
        { class: "primary" },
        () => actions.fix(path),
        `Fix ${formatCount(count, "figure")}`,
        several && ` in ${path}`,
      ),
    );
  return [
    fixAll.length > 0 && el("p", { class: "buttons" }, fixAll),
    faults.length > 0 && drawGrowingList("Findings", faults, draw),
    notes.length > 0 &&
      el(
        "details",
        { class: "aside" },
        el("summary", {}, formatCount(notes.length, "note")),
        drawGrowingList("Notes", notes, draw),
      ),
    omitted > 0 && el("p", { class: "aside" }, `Another ${formatCount(omitted, "finding")} did not fit on the page.`),
  ];
}

function drawGrowingList<Item>(name: string, items: readonly Item[], draw: (item: Item) => HTMLElement): Child {
  const shown = el("ol", { class: "findings card", "aria-label": name });
  const grow = (count: number): void => {
    shown.append(...items.slice(shown.childElementCount, shown.childElementCount + count).map(draw));
    const left = items.length - shown.childElementCount;
    more.textContent = `Show more (${formatInteger(left)} left)`;
    more.hidden = left === 0;
  };
  const more = button({}, () => grow(LISTED_AT_A_TIME));
  grow(FIRST_LISTED);
  return [shown, more];
}

function drawFinding(finding: ExplainedFinding, nameFile: boolean, { goTo, fix }: FindingActions): HTMLElement {
  const { severity, pointer, message, rule, explanation, basis, file = "", related = [] } = finding;
  const [tone, word] = SEVERITIES[severity];
  const link = (place: Place): Child => {
    const words = nameFile ? [place.file, place.line && `line ${place.line}`] : [place.line && `Line ${place.line}`];
    const label = words.filter(Boolean).join(", ");
    return label !== "" && button({ class: "link" }, () => goTo(place, true), label);
  };
  const path = pointer.length > LONGEST_POINTER ? `${pointer.slice(0, LONGEST_POINTER)}…` : pointer;
  const why = el(
    "details",
    {},
    el("summary", {}, "Why"),
    explanation !== undefined && el("p", {}, markCode(explanation)),
    el("p", {}, el("code", {}, rule), basis !== undefined && ` rests on ${basis}.`),
  );
  return el(
    "li",
    { "data-tone": tone },
    el("p", { class: "where" }, el("strong", {}, word), " ", link(finding), " ", path !== "" && el("code", {}, path)),
    el("p", { class: "message" }, message),
    related.map((place) =>
      el("p", { class: "aside" }, link({ ...place, file: place.file ?? file }), ` ${place.message}`),
    ),
    finding.fix !== undefined && button({ class: "fix" }, () => fix(file, finding), `Change to ${show(finding.fix)}`),
    why,
  );
}

/** Rules' texts put names between backticks. */
function markCode(text: string): Child {
  return text.split("`").map((part, index) => (index % 2 === 1 ? el("code", {}, part) : part));
}
