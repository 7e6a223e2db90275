import { formatCount, type VerifyWord } from "@crossfoot/core";
import { summaryView } from "@crossfoot/core/html";
import { type BundleResult, VERDICT_WORDS } from "@crossfoot/core/verify";
import { type Child, el, list } from "../dom.js";
import { drawPickers } from "./files.js";
import { TONES } from "./verdict.js";

const MOST_UNFOLDED = 4;
const PROVISOS: Partial<Record<VerifyWord, string>> = {
  consistent: "What follows is what these files state. It is not verified.",
  failed: "What follows comes from the evidence, and not from the file that is at fault.",
};

/** For each set of files that belong together: what is missing, its result and charts, and what was checked. */
export function drawBundles(bundles: readonly BundleResult[]): Child {
  const cards = bundles.map((bundle) => drawBundle(bundle, bundles.length > 1));
  const rest = cards.splice(MOST_UNFOLDED);
  return [
    cards,
    rest.length > 0 && el("details", {}, el("summary", {}, formatCount(rest.length, "more result")), rest),
  ];
}

function drawBundle(bundle: BundleResult, several: boolean): Child {
  const { title, verdict, checked, lacking, caveats, summary, charts = [] } = bundle;
  const part = (heading: string, items: readonly string[]): Child =>
    items.length > 0 && el("div", {}, el("h3", {}, heading), list(items));
  const scope = [part("What was checked", checked), part("What this does not show", caveats)];
  const folds = verdict !== "verified" && checked.length + caveats.length > 0;
  const proviso = PROVISOS[verdict];
  return el(
    "div",
    { class: "card" },
    el("h2", {}, el("bdi", {}, title)),
    several && el("p", { class: "status", "data-tone": TONES[verdict] }, VERDICT_WORDS[verdict]),
    verdict === "consistent" && [part("Missing evidence", lacking), drawPickers([bundle])],
    summary && [proviso !== undefined && el("p", { class: "aside" }, proviso), summaryView(summary)],
    charts.map(({ heading, body }) => el("div", { class: "chart" }, el("h3", {}, heading), body)),
    folds ? el("details", {}, el("summary", {}, "What was checked, and what was not"), scope) : scope,
  );
}
