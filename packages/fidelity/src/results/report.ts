// A run's HTML report. `verify` makes it again and compares, so it has no clock and no path in it.
import { InputError } from "@crossfoot/core";
import { command, html, named, summaryPage, term } from "@crossfoot/core/html";
import type { FinishedRun } from "./recompute.js";
import { drawRun } from "./sections.js";
import { summarizeResults } from "./summary.js";

export { describeBreaks, describePushes, describeTrial, summarizeResults } from "./summary.js";
export type { FinishedRun };

/** Raise it whenever the same run gives another page, by a change to its sections, summary or doubts. */
const EDITION = "fidelity-report/1";

/**
 * A page for someone who did not run the probe. It runs no script and loads nothing.
 *
 * @example writeFileSync("report.html", runPage(await probe(plan, options)));
 */
export function runPage(finished: FinishedRun): string {
  const [first] = finished.results;
  if (!first) throw new InputError("the run has no result to show, since no turn was measured");
  return summaryPage({
    title: `Fidelity of ${first.agent.name}`,
    subtitle: html`On the model ${named(first.substrate.modelId)}, ${first.timestamp.slice(0, 10)}`,
    summary: summarizeResults(finished.results),
    terms: [term("Turn", "which of the user's messages made the request")],
    sections: drawRun(finished),
    verify: html`In the run's folder, this recomputes every result and this page from the transcripts and the verdicts. It cannot show that the judge was right, so read some of the transcripts. ${command("crossfoot", "verify", ".")}`,
    edition: EDITION,
  });
}
