import { countOf, listOf } from "@crossfoot/core";
import { type Child, el } from "../dom.js";
import type { Listing, Outcome } from "../worker/outcome.js";

const SIGNS = { bad: "✕", warn: "!", good: "✓", idle: "…" };

type Tone = keyof typeof SIGNS;

export function statement(tone: Tone, headline: string, detail?: string): Child {
  return el(
    "div",
    { class: `statement ${tone}` },
    el("span", { class: "sign", "aria-hidden": "true" }, SIGNS[tone]),
    el("p", {}, el("strong", {}, headline), " ", detail !== undefined && el("span", {}, detail)),
  );
}

function toneOf({ errors, warnings }: Listing): Tone {
  if (errors > 0) return "bad";
  return warnings > 0 ? "warn" : "good";
}

/** "2 errors and 1 warning", "No errors, 1 warning", "No errors or warnings". */
function countsOf({ errors, warnings }: Listing): string {
  if (errors === 0) return warnings === 0 ? "No errors or warnings" : `No errors, ${countOf(warnings, "warning")}`;
  return listOf([countOf(errors, "error"), ...(warnings > 0 ? [countOf(warnings, "warning")] : [])]);
}

export function verdictView(outcome: Outcome): Child {
  const { records, errors, kinds, verified } = outcome;
  if (records === 0 && errors === 0) return statement("warn", "Nothing to check", "The text holds no record.");
  const subject = [
    listOf(kinds.map(({ title }) => title)),
    records > 1 && countOf(records, "record"),
    errors === 0 && verified?.recordsHash && verified.counts && "verified from its raw records",
  ];
  return statement(toneOf(outcome), countsOf(outcome), subject.filter(Boolean).join(" · "));
}
