import type { KindSummary } from "@crossfoot/core/report";
import { type Child, el } from "../dom.js";

/** What a clean result vouches for, and what no check of one record can. */
export function coverageView(kinds: readonly KindSummary[]): Child {
  const list = (heading: string, items: readonly string[]): Child =>
    items.length > 0 &&
    el(
      "div",
      {},
      el("h3", {}, heading),
      el(
        "ul",
        {},
        items.map((item) => el("li", {}, item)),
      ),
    );
  return kinds.map(({ title, checked, notChecked }) =>
    el(
      "div",
      { class: "card coverage" },
      el("h2", {}, kinds.length > 1 ? `What this covers: ${title}` : "What this covers"),
      list("Checked", checked),
      list("Not checked", notChecked),
    ),
  );
}
