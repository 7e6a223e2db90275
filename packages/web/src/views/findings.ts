import { countOf, type Finding, type Place, show } from "@crossfoot/core";
import { button, type Child, el } from "../dom.js";
import type { ExplainedFinding, Listing } from "../worker/outcome.js";

export interface FindingActions {
  goTo: (place: Place) => void;
  fix?: (finding: Finding) => void;
}

const SEVERITIES = { error: ["bad", "Error"], warning: ["warn", "Warning"], info: ["idle", "Note"] } as const;
const LONGEST_POINTER = 120;

export function findingsView({ findings, omitted }: Listing, actions: FindingActions): Child {
  if (findings.length === 0) return undefined;
  const items = findings.map((finding) => findingView(finding, actions));
  return [
    el("ol", { class: "findings", "aria-label": "Findings" }, items),
    omitted > 0 &&
      el("p", { class: "aside" }, `${countOf(omitted, "more finding")} not listed. The command line gives them all.`),
  ];
}

function findingView(finding: ExplainedFinding, { goTo, fix }: FindingActions): Child {
  const { severity, pointer, message, rule, explanation, basis, elsewhere, related = [] } = finding;
  const [tone, word] = SEVERITIES[severity];
  const link = (place: Place): Child =>
    elsewhere !== undefined
      ? el("span", {}, elsewhere, place.line !== undefined && `, line ${place.line}`)
      : place.line !== undefined && button({ class: "link" }, () => goTo(place), `Line ${place.line}`);
  const path = pointer.length > LONGEST_POINTER ? `${pointer.slice(0, LONGEST_POINTER)}…` : pointer;
  const mend =
    fix && finding.fix !== undefined && button({ class: "fix" }, () => fix(finding), `Change to ${show(finding.fix)}`);
  const why = el(
    "details",
    {},
    el("summary", {}, "Why"),
    explanation !== undefined && el("p", {}, withCode(explanation)),
    el("p", {}, el("code", {}, rule), basis !== undefined && ` rests on ${basis}.`),
  );
  return el(
    "li",
    { class: tone },
    el("p", { class: "where" }, el("strong", {}, word), " ", link(finding), " ", path !== "" && el("code", {}, path)),
    el("p", { class: "message" }, message),
    related.map((place) => el("p", { class: "aside" }, link(place), ` ${place.message}`)),
    el("div", { class: "actions" }, mend, why),
  );
}

/** Rules' texts put names between backticks. */
function withCode(text: string): Child {
  return text.split("`").map((part, index) => (index % 2 === 1 ? el("code", {}, part) : part));
}
