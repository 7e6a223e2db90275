import { button, type Child, el } from "../dom.js";
import type { Outcome } from "../worker/outcome.js";
import type { Evidence } from "../worker/verify.js";

export interface EvidenceActions {
  choose: (role: keyof Evidence) => void;
  remove: (role: keyof Evidence) => void;
}

type Status = [tone: string, words: string];

const NAMES = { records: "Raw records", testSet: "Test set" };

/** The files that a leak report is verified against, and what came of each. */
export function evidenceView(evidence: Evidence, outcome: Outcome | undefined, actions: EvidenceActions): Child {
  const isReport = outcome?.drawing?.kind === "leak-report" && outcome.records === 1;
  if (!isReport && !evidence.records && !evidence.testSet) return undefined;
  const parts = outcome?.verified;
  const row = (role: keyof Evidence, [tone, words]: Status): Child => {
    const file = evidence[role];
    const [verb, action] = file ? ["Remove", actions.remove] : ["Add", actions.choose];
    const state = file && el("span", {}, el("code", {}, file.name), " ", el("b", { class: tone }, words));
    const control = button({ "aria-label": `${verb} the ${NAMES[role].toLowerCase()}` }, () => action(role), verb);
    return el("li", {}, el("p", {}, el("strong", {}, NAMES[role]), " ", state), control);
  };
  let awaited = isReport ? "the errors above to be mended" : "one leak report";
  if (!evidence.records) awaited = "the raw records";
  const waiting: Status = ["idle", `waiting for ${awaited}`];
  const advice = parts
    ? "A match shows that the report follows from these files, not that they came from the system that it names."
    : "Drop the report's raw records anywhere on this page to recompute its hash and every count.";
  return el(
    "div",
    { class: "card evidence" },
    el("h2", {}, "Verify it from its evidence"),
    (parts ?? !evidence.records) && el("p", { class: "aside" }, advice),
    el(
      "ul",
      {},
      row("records", parts ? recordsStatus(parts) : waiting),
      row("testSet", parts ? hashStatus(parts.testSetHash) : waiting),
    ),
  );
}

function hashStatus(matches: boolean): Status {
  return matches ? ["good", "the hash matches"] : ["bad", "the hash does not match"];
}

function recordsStatus({ recordsHash, counts }: NonNullable<Outcome["verified"]>): Status {
  if (!recordsHash) return hashStatus(false);
  return counts
    ? ["good", "the hash and every count match"]
    : ["warn", "the hash matches, but the counts are not verified"];
}
