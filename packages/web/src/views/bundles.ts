import { countOf } from "@crossfoot/core";
import { summaryView } from "@crossfoot/core/html";
import { type BundleResult, VERDICT_WORDS } from "@crossfoot/core/verify";
import { type Child, el, list } from "../dom.js";
import { TONES } from "./verdict.js";

const MOST_UNFOLDED = 4;
const NO_PRAISE = "Verified does not mean good: a poor result verifies too, if it is reported truly.";
const ORDER = ["failed", "consistent", "verified"];

/** For each set of files that belong together: what is missing, what was checked, and what that does not show. */
export function bundlesView(bundles: readonly BundleResult[]): Child {
  const worstFirst = bundles.toSorted((a, b) => ORDER.indexOf(a.verdict) - ORDER.indexOf(b.verdict));
  const cards = worstFirst.map((bundle) => bundleView(bundle, bundles.length > 1));
  const rest = cards.splice(MOST_UNFOLDED);
  return [cards, rest.length > 0 && el("details", {}, el("summary", {}, countOf(rest.length, "more result")), rest)];
}

function bundleView(
  { title, verdict, checked, lacking, caveats, summary, charts = [] }: BundleResult,
  several: boolean,
): Child {
  const part = (heading: string, items: readonly string[]): Child =>
    items.length > 0 && el("div", {}, el("h3", {}, heading), list(items));
  const scope = [
    part("What was checked", checked),
    part("What this does not show", verdict === "verified" ? [NO_PRAISE, ...caveats] : caveats),
  ];
  const folds = verdict !== "verified" && checked.length + caveats.length > 0;
  return el(
    "div",
    { class: "card" },
    el("h2", {}, el("bdi", {}, title)),
    several && el("p", { class: "status", "data-tone": TONES[verdict] }, VERDICT_WORDS[verdict]),
    verdict === "consistent" && part("Missing evidence. Ask the sender for it, and drop it here", lacking),
    summary && summaryView(summary),
    charts.map(({ heading, body }) => el("section", {}, el("h3", {}, heading), body)),
    folds ? el("details", {}, el("summary", {}, "What was checked, and what was not"), scope) : scope,
  );
}
