import { type Content, dropRepeatedMeanings, html, type Markup, type Tone, withTermsApart } from "./markup.js";
import { page, type PageExtras } from "./page.js";

/** Content that cannot be left out. */
export type Prose = string | Markup;

export interface ReportSection {
  heading: Prose;
  body: Content;
}

/** A report for someone who did not run it. The parts appear in this order. */
export interface ReportContent extends PageExtras {
  title: string;
  /** One line under the title: what was measured, when and by whom. */
  subtitle?: Content;
  /** The colour of the opening. With `problems`, `good` is shown as `warn`. */
  tone: Tone;
  /** The result, in one plain sentence. Its terms are explained under it, so that it stays one. */
  result: Prose;
  /** Whether that is good, and against what. If there is nothing to compare it with, say so. */
  yardstick: Prose;
  /** What the reader should do next. */
  next: Prose;
  /** Reasons to doubt the result, each a sentence. */
  problems?: readonly Prose[];
  sections: readonly (ReportSection | false | undefined)[];
  /** How to recompute the result: the files, the command, and what that does not prove. */
  verify: Prose;
}

/**
 * The page that every HTML report is built on.
 *
 * @example
 * reportPage({
 *   title: "Leak rate of Acme 1.2", tone: "bad", result: "15 of 148 requests leaked personal data.",
 *   yardstick: "No. The limit is 5%, and the rate is 10%.", next: "Start with phone numbers, which leak most.",
 *   sections: [], verify: html`In the report's folder, run: ${command("crossfoot", "verify", ".")}`,
 * });
 */
export function reportPage(report: ReportContent): string {
  const { subtitle, problems = [], sections } = report;
  const tone = report.tone === "good" && problems.length > 0 ? "warn" : report.tone;
  const [result, terms] = withTermsApart(html`${report.result}`);
  const doubts = html`<ul>${problems.map((problem) => html`<li>${problem}</li>`)}</ul>`;
  const body = html`${subtitle && html`<p class="muted">${subtitle}</p>`}
<section class="summary ${tone}" aria-label="Summary">
<p>${result}</p>${terms.map((term) => html`<p class="term">${term}</p>`)}
${part("Is that good?", report.yardstick)}
${part("What to do next", report.next)}
${problems.length > 0 && part("Before you rely on it", doubts)}
</section>
${sections.map((section) => section && html`<section>${part(section.heading, section.body)}</section>\n`)}
<footer>${part("How to verify this report", report.verify)}</footer>`;
  return page(report.title, dropRepeatedMeanings(body), report);
}

function part(heading: Prose, body: Content): Markup {
  return html`<h2>${heading}</h2><div>${body}</div>`;
}
