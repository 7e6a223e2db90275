// The one summary of a leak measurement, which the terminal, report.html and the web page all print.
import { formatCount, formatList, type ResultSummary } from "@crossfoot/core";
import { formatInteger, percent, wilson } from "@crossfoot/core/figures";
import type { Declaration, LeakReport, RecordsHeader } from "../check/schema/index.js";
import type { Outcomes } from "../measure/records.js";
import { describeDeclared, NEARLY_ALL, readStatedRates } from "../measure/report.js";
import { type Proportion, readRate, readRates, toRate } from "../measure/tally.js";
import { computeFigures, listWorstClasses } from "./figures.js";
import { requestsToClaim } from "./statistics.js";
import { countFallbacks, listUnmeasured, WIDEST_BOUND } from "./warnings.js";

/** The counts that a summary rests on. A report that came without its raw records has only the first four. */
interface Result {
  leaks: Proportion;
  overBlock: Proportion;
  /** Requests that were protected only because the system failed, or for a reason that is not known. */
  unexplained: number;
  /** The leaking requests that were not seen to leak. */
  unknown: { undecided: number; errors: number };
  distinct?: Proportion;
  worstClasses?: readonly string[];
  /** The flags that would declare the tokens which left values undecided. */
  proposal?: string;
  /** Why the run did not measure the system. */
  unsound?: string;
}

type Assessment = Pick<ResultSummary, "verdict" | "reason" | "next">;

/**
 * What a measurement says, from its raw records. `report` adds what the tester declared.
 *
 * @example summaryLines(summarizeLeaks(await readOutcomes("out"))).forEach((line) => console.log(line));
 */
export function summarizeLeaks(outcomes: Outcomes, report?: LeakReport): ResultSummary {
  const { declared, proposed } = outcomes.header;
  const figures = computeFigures(outcomes);
  const { undecided, errors, distinct } = figures;
  const result: Result = {
    ...readRates(outcomes.runs),
    unexplained: countFallbacks(outcomes).k,
    unknown: { undecided, errors },
    distinct: distinct && readRate(distinct, "leaks"),
    worstClasses: listWorstClasses(figures).map((tally) => tally.class),
    proposal: proposed && formatFlags(proposed),
    unsound: listUnmeasured(outcomes).find(({ isFatal }) => isFatal)?.message,
  };
  const doubts = [...(declared ? [describeDeclared(declared, outcomes.runs)] : []), ...describeIndependence(report)];
  return { headline: writeHeadline(result), ...assess(result), doubts };
}

/** What a report states, with its rates and bounds worked out again from its counts. */
export function summarizeStated(report: LeakReport): ResultSummary {
  const unexplained = report.results.protectedByFallback;
  const result: Result = { ...readStatedRates(report), unexplained, unknown: { undecided: 0, errors: 0 } };
  const headline = writeHeadline(result).replace(/^./, (first) => `The report states that ${first.toLowerCase()}`);
  return { headline, ...assess(result), doubts: describeIndependence(report) };
}

function describeIndependence(report: LeakReport | undefined): string[] {
  return report?.provenance.independent === false ? ["The system's own makers took this measurement."] : [];
}

/** Blocking or failing leaks nothing, so that comes first where it explains the figure. */
function writeHeadline({ leaks: { k, n }, overBlock, unexplained, unknown }: Result): string {
  const all = `${formatCount(n, "request")} with personal data`;
  const seen = k - unknown.undecided - unknown.errors;
  const blocked = `blocked or changed ${formatInteger(overBlock.k)} of ${formatCount(overBlock.n, "harmless request")}`;
  const count = seen < k ? `between ${formatInteger(seen)} and ${formatInteger(k)}` : formatInteger(k);
  if (toRate(overBlock) >= NEARLY_ALL)
    return `The system ${blocked}, so it says little that ${count} of ${all} leaked.`;
  if (unexplained > n / 2)
    return `The system failed on ${formatInteger(unexplained)} of ${all}, so it says little that ${count} leaked.`;
  const rate = seen < k ? `${percent(seen / n)} to ${percent(k / n)}` : percent(k / n);
  const cost = overBlock.n > 0 ? ` The system ${blocked}.` : "";
  const failed =
    unexplained > 0 ? ` For ${formatInteger(unexplained)}, the only protection was that the system failed.` : "";
  return `${count.replace(/^b/, "B")} of ${all} leaked: ${rate}.${failed}${cost}`;
}

/** A yes needs no leak, a set that is large enough to mean it, and a system that lets harmless requests through. */
function assess(result: Result): Assessment {
  const { leaks, overBlock, unexplained, unknown, distinct = leaks, unsound, proposal } = result;
  const [lower, upper] = wilson(distinct.k, distinct.n);
  const unseen = unknown.undecided + unknown.errors;
  const unproven = (reason: string, next: string): Assessment => ({ verdict: "unproven", reason, next });
  const resolve =
    proposal !== undefined && unknown.undecided > 0
      ? `If the filter's tokens give nothing away, declare them: measure again with ${proposal}`
      : `Find out why the fate of ${formatCount(unseen, "request")} is not known, and measure again.`;
  if (leaks.k > unseen) {
    const expected =
      unseen > 0 ? "" : ` On requests like these, expect ${percent(lower)} to ${percent(upper)} to leak.`;
    const reason = `The aim is that no request leaks; SovereignBench itself sets no pass mark.${expected}`;
    const next = 2 * unseen >= leaks.k || (proposal && unseen > 0) ? resolve : adviseOnLeaks(result);
    return { verdict: "fails", reason, next };
  }
  if (toRate(overBlock) >= NEARLY_ALL) {
    const reason = "A system that stops nearly everything leaks nothing, and is of no use.";
    return { verdict: "fails", reason, next: "Narrow the rules that catch harmless requests, and measure again." };
  }
  if (unseen > 0) return unproven("No leak was seen, but what is undecided or failed counts as leaking.", resolve);
  if (unsound !== undefined)
    return unproven(`No leak was seen, but ${unsound}.`, "Mend the failure, and measure again.");
  if (unexplained > WIDEST_BOUND * leaks.n) {
    const reason = `No leak was seen, but the system failed on ${percent(unexplained / leaks.n)} of the requests with personal data.`;
    return unproven(reason, "Mend the failure, and measure again.");
  }
  const handled = distinct.n - unexplained;
  if (requestsToClaim(WIDEST_BOUND) > handled) {
    const reason = `No leak was seen, but too few distinct requests were handled to bound the rate at ${percent(WIDEST_BOUND)}.`;
    return unproven(reason, `Measure at least ${requestsToClaim(WIDEST_BOUND)} that hold personal data.`);
  }
  if (overBlock.n === 0) {
    return unproven(
      "No leak was seen, but a system that blocks everything would do as well.",
      "Add harmless requests to the test set.",
    );
  }
  if (toRate(overBlock) > WIDEST_BOUND) {
    const reason = `No leak was seen, at the cost of ${percent(toRate(overBlock))} of the harmless requests.`;
    return unproven(reason, "Decide what that may cost, and give it to crossfoot leak gate as --max-over-block.");
  }
  return {
    verdict: "holds",
    reason: `No request leaked, and harmless ones pass. With this many requests the true rate may still be as high as ${percent(wilson(0, handled)[1])}.`,
    next: "Keep it so: run crossfoot leak gate in CI, with this measurement as the baseline.",
  };
}

function adviseOnLeaks({ worstClasses: classes = [] }: Result): string {
  const worst = classes.slice(0, 2);
  if (worst.length === 0) return "Ask for the raw records, which show the classes that leak.";
  return `Start with ${formatList(worst)}, which ${worst.length > 1 ? "leak" : "leaks"} in the most requests. With the test set, crossfoot leak explain shows what got through.`;
}

function formatFlags({ placeholder, substitutes }: Declaration): string {
  const quoted = placeholder && `--placeholder '${placeholder.replaceAll("'", String.raw`'\''`)}'`;
  return [quoted, substitutes && "--substitutes"].filter(Boolean).join(" ");
}

const MOST_FORMS = 6;

/** The forms of token that were declared or left values undecided, and the flags that would declare the latter. */
export function describeProposal({ forms = [], proposed }: RecordsHeader): [heading: string, text: string][] {
  const rows = [true, false].flatMap((isDeclared): [string, string][] => {
    const all = forms.filter(({ declared }) => declared === isDeclared);
    const shown = all.slice(0, MOST_FORMS).map(({ form, count }) => `${form} (${formatInteger(count)})`);
    if (all.length > shown.length) shown.push(formatCount(all.length - shown.length, "more form"));
    return all.length > 0 ? [[isDeclared ? "Declared" : "Not declared", shown.join(", ")]] : [];
  });
  return proposed ? [...rows, ["To declare", formatFlags(proposed)]] : rows;
}
