import { calibrationChart, reputationOf, type ReputationReport } from "@crossfoot/aap-verification/reputation";
import { countOf, isInputError } from "@crossfoot/core";
import { percent } from "@crossfoot/core/figures";
import { type Content, dataTable, folded, html, named } from "@crossfoot/core/html";
import type { Drawable, Drawing } from "./drawing.js";
import { objectIn } from "./fields.js";

/** Each agent's chart takes a pass over the whole ledger. */
const MOST_AGENTS = 10;

type Calibration = NonNullable<ReputationReport["calibration"]>;

/** A chart for each of the busiest agents whose contracts and verifications are both here. */
export function calibrationDrawings(records: readonly Drawable[]): (() => Drawing)[] {
  if (!records.some(({ kind }) => kind === "aap-contract")) return [];
  const calls = new Map<string, number>();
  for (const { kind, value } of records) {
    const agent = objectIn(value).agent_id;
    if (kind === "aap-verification" && typeof agent === "string") calls.set(agent, (calls.get(agent) ?? 0) + 1);
  }
  const ledger = records.map(({ value }) => value);
  const busiest = [...calls].sort((a, b) => b[1] - a[1]).slice(0, MOST_AGENTS);
  const others =
    calls.size > MOST_AGENTS &&
    html`<p class="aside">Only the ${MOST_AGENTS} busiest of ${calls.size} agents are drawn.</p>`;
  return busiest.map(([agent]) => () => ({
    label: `Calibration of ${agent}`,
    body: html`<h2>Do the forecasts of ${named(agent)} come true as often as it says?</h2>${answerFor(agent, ledger)}${others}`,
  }));
}

function answerFor(agent: string, ledger: readonly unknown[]): Content {
  try {
    const { calibration, caveats } = reputationOf(ledger, { agent });
    if (!calibration) return html`<p>None of its calls has a clear outcome, so there is nothing to draw.</p>`;
    return [calibrationView(calibration), caveats.map((caveat) => html`<p class="aside">${caveat}</p>`)];
  } catch (error) {
    if (!isInputError(error)) throw error;
    return html`<p>That cannot be drawn: ${error.message}.</p>`;
  }
}

function calibrationView(calibration: Calibration): Content {
  const { bins } = calibration;
  const calls = bins.reduce((sum, { count }) => sum + count, 0);
  const mean = (key: "meanConfidence" | "meanCredit"): string =>
    percent(bins.reduce((sum, bin) => sum + bin.count * bin[key], 0) / calls);
  const columns = ["Stated", "Forecasts", "Came true"].map((head) => ({ head, holds: "number" as const }));
  const rows = bins.map(({ meanConfidence, count, meanCredit }) => [
    percent(meanConfidence),
    count,
    percent(meanCredit),
  ]);
  return html`<p>Its ${countOf(calls, "forecast")} stated a probability of ${mean("meanConfidence")} on average, and ${mean("meanCredit")} came true.</p>
${calibrationChart(calibration)}${folded("As a table", dataTable(columns, rows))}`;
}
