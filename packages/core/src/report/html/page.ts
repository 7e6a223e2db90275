import { sha256 } from "#sha256";
import { describeAssessment, type ResultSummary, type Verdict } from "../../check/verdict.js";
import { type Content, dropRepeatedMeanings, html, type Markup, type Tone } from "./markup.js";
import { PAGE_STYLE } from "./style.js";

/** Raise it when this folder's output changes, so that `verify` does not take a stored page for an edited one. */
const LAYOUT_VERSION = 1;

export const VERDICT_TONES: Readonly<Record<Verdict, Tone>> = { holds: "good", unproven: "warn", fails: "bad" };

/** A chart or a table under its heading. Reports and the web page share them. */
export interface Section {
  heading: string;
  body: Markup;
}

/** A report for someone who did not run it. The parts appear in this order. */
export interface SummaryPage {
  title: string;
  /** One line under the title: what was measured, when and by whom. */
  subtitle?: Content;
  summary: ResultSummary;
  /** The summary's technical words, each made with `term`. */
  terms?: readonly Markup[];
  sections: readonly (Section | false | undefined)[];
  /** How to recompute the result: the files and the command. */
  verify: string | Markup;
  /** For a page that `verify` makes again from the evidence: its name and version, such as "leak-report/1". */
  edition?: string;
  /** CSS, added after the shared style. It may not hold users' text. */
  style?: string | undefined;
  /**
   * Runs at the end of the page, and reads users' text only from the page's elements. The policy allows this script
   * alone, by its hash, and no connection.
   */
  script?: string | undefined;
}

/** The first screen of every report and of the web page. */
export function summaryView(summary: ResultSummary, terms: readonly Markup[] = []): Markup {
  const doubts = html`<ul>${summary.doubts.map((doubt) => html`<li>${doubt}</li>`)}</ul>`;
  return html`<section class="summary ${VERDICT_TONES[summary.verdict]}" aria-label="Summary">
<p>${summary.headline}</p>${terms.map((term) => html`<p class="term">${term}</p>`)}
${renderPart("Is that good?", describeAssessment(summary))}
${renderPart("What to do next", summary.next)}
${summary.doubts.length > 0 && renderPart("Before you rely on it", doubts)}
</section>`;
}

/** The page that every HTML report is built on. It loads nothing, and runs no script but its own. */
export function summaryPage(report: SummaryPage): string {
  const { title, subtitle, summary, terms, sections, edition, style = "", script } = report;
  if (/<\/(script|style)|<!--|\r/i.test(`${style} ${script ?? ""}`)) {
    throw new TypeError("a page's script or style holds text that HTML would change or take for its end");
  }
  const allowed = script === undefined ? "" : `; script-src 'sha256-${hashScript(script)}'`;
  const policy = `default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'${allowed}`;
  const body = html`${subtitle && html`<p class="muted">${subtitle}</p>`}
${summaryView(summary, terms)}
${sections.map((section) => section && html`<section>${renderPart(section.heading, section.body)}</section>\n`)}
<footer>${renderPart("How to verify this report", report.verify)}</footer>`;
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${{ markup: policy }}">
${edition && html`<meta name="generator" content="Crossfoot layout/${LAYOUT_VERSION} ${edition}">\n`}<title>${title}</title>
<style>/* layout ${LAYOUT_VERSION} */${{ markup: PAGE_STYLE + style }}</style>
</head>
<body><main>
<h1>${title}</h1>
${dropRepeatedMeanings(body)}
</main>${script !== undefined && html`<script>${{ markup: script }}</script>`}</body>
</html>
`.markup;
}

function hashScript(script: string): string {
  return btoa(String.fromCharCode(...sha256(new TextEncoder().encode(script))));
}

function renderPart(heading: string, body: Content): Markup {
  return html`<h2>${heading}</h2><div>${body}</div>`;
}
