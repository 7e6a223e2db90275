// What receipts and conformance reports say, for a reader. The terminal and the web page both print these.
import { formatCount, formatList, type ResultSummary } from "@crossfoot/core";
import type { ConformanceReport, ImplementationReport, SutResults } from "../check/schema/index.js";

/** How many admission receipts there are of each sort. */
export interface AuditCounts {
  executed: number;
  /** Denied, or held for a permit. */
  notAdmitted: number;
  /** Admitted, and then released by the verifier, since nothing happened. */
  calledOff: number;
  /** Admitted, with no known outcome: still running, killed, not reported, or waiting for a person to settle it. */
  open: number;
}

/** What the admissions under one budget add up to. */
export interface BudgetTotal {
  id: string;
  /** What people call it. */
  name: string;
  uses: number;
  maxUses?: number;
  /** These three are there if the budget limits money. */
  spent?: string;
  maxTotal?: string;
  currency?: string;
}

/** A call on which no receipt has a person's word yet. */
export interface WaitingCall {
  /** `approval`: it was held, and has not run. `settlement`: it was admitted, and its outcome is unknown. */
  needs: "approval" | "settlement";
  /** What `vate approve` or `vate settle` knows it by: that of its hold, or else of its admission receipt. */
  id: string;
  action: string;
  amount?: { currency: string; value: string } | undefined;
  since: string;
}

/** The figures that an audit recomputes. */
export interface ReceiptTotals {
  counts: AuditCounts;
  budgets: BudgetTotal[];
  /** How many requests were denied or held for each reason code and rule of a proxy, the commonest first. */
  denials: { reason: string; rule?: string; count: number }[];
  /** The oldest first. */
  waiting: WaitingCall[];
  /** By currency, the sum of the calls that ran or may have run. One that draws on two budgets counts once. */
  amounts: { currency: string; value: string }[];
}

/** How far the figures can be relied on. */
export interface ReceiptAssessment {
  /** Whether every signature holds under a key that the reader trusts. */
  isAuthentic: boolean;
  /** Whether the receipts themselves show that others are missing. */
  hasGaps: boolean;
  /** The rules that were broken, each as a clause. */
  breaches: string[];
  lacking: string[];
}

export function summarizeReceipts(totals: ReceiptTotals, assessment: ReceiptAssessment): ResultSummary {
  const { isAuthentic, hasGaps, breaches, lacking } = assessment;
  // What receipts cannot show is among the caveats of their bundle.
  const doubts: string[] = [];
  const figures = `${describeCounts(totals.counts)}${describeAmounts(totals, hasGaps)}`;
  const headline = isAuthentic ? figures : `The receipts state ${figures}`;
  if (breaches.length > 0) {
    const next = "Read the errors, and find out from the verifier's owner how each came about.";
    return { headline, verdict: "fails", reason: `${capitalize(formatList(breaches))}.`, next, doubts };
  }
  if (lacking.length > 0) {
    const reason = isAuthentic ? "Part of the record is missing." : "Anyone could have written these receipts.";
    return { headline, verdict: "unproven", reason, next: `Get ${formatList(lacking)}.`, doubts };
  }
  if (totals.counts.open > 0) {
    const reason = `The outcome of ${formatCount(totals.counts.open, "call")} is unknown, so the whole amount stays reserved.`;
    return { headline, verdict: "unproven", reason, next: "Find out what was paid, and run vate settle.", doubts };
  }
  const reason = "Nothing ran without an admission, beyond it or twice, and no budget was exceeded.";
  const { length: held } = totals.waiting;
  const next =
    held > 0 ? `Approve or decline ${formatCount(held, "held call")}.` : "Keep the receipts with the trust bundle.";
  return { headline, verdict: "holds", reason, next, doubts };
}

export function countDecisions({ executed, notAdmitted, calledOff, open }: AuditCounts): number {
  return executed + notAdmitted + calledOff + open;
}

function describeCounts(counts: AuditCounts): string {
  const { executed, notAdmitted, calledOff, open } = counts;
  const sorts = [`${executed} executed`, `${notAdmitted} denied or held`];
  if (calledOff > 0) sorts.push(`${calledOff} called off`);
  if (open > 0) sorts.push(`${open} with no known outcome`);
  return `${formatCount(countDecisions(counts), "decision")}: ${sorts.join(", ")}.`;
}

function describeAmounts({ amounts }: ReceiptTotals, hasGaps: boolean): string {
  const sums = amounts.map(({ currency, value }) => `${value} ${currency}`);
  return sums.length === 0 ? "" : ` ${hasGaps ? "At least " : ""}${formatList(sums)} spent or reserved in all.`;
}

function capitalize(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** A short name, and words such as "30 of 50 USD, in 1 use". */
export function describeBudget(budget: BudgetTotal): { name: string; usage: string } {
  const { name, uses, maxUses, spent, maxTotal = "", currency = "" } = budget;
  const money = spent === undefined ? "" : `${spent} of ${maxTotal} ${currency}, in `;
  const times = maxUses === undefined ? formatCount(uses, "use") : `${uses} of ${formatCount(maxUses, "use")}`;
  return { name: name.replace(/^(\w+:[0-9a-f]{12})[0-9a-f]+$/, "$1"), usage: money + times };
}

/** Unlike a report's own summary, this keeps cases that were skipped or left out apart from those that failed. */
export interface CaseTally {
  total: number;
  attempted: number;
  passed: number;
  failed: number;
  skipped: number;
}

/** What was judged: the corpus's own receipts, or an implementation's results. */
export interface ConformanceOutcome {
  tally: CaseTally;
  fatalErrors: number;
  isComparison: boolean;
}

export function summarizeConformance({ tally, fatalErrors, isComparison }: ConformanceOutcome): ResultSummary {
  const { total, attempted, passed, failed, skipped } = tally;
  const headline =
    skipped === 0
      ? `${passed} of ${formatCount(total, "case")} passed.`
      : `Of ${formatCount(total, "case")}: ${attempted} attempted, ${passed} passed, ${failed} failed, ${skipped} skipped.`;
  const doubts = [
    isComparison
      ? "The results are the implementer's own word for what the verifier answered."
      : "This is a run of the corpus's own receipts. It tests no verifier.",
  ];
  if (fatalErrors > 0) {
    const reason = `The report fails as a whole, with ${formatCount(fatalErrors, "fatal error")}.`;
    return { headline, verdict: "fails", reason, next: "Fix those errors first.", doubts };
  }
  if (failed > 0) {
    const reason = `${formatCount(failed, "case")} did not come out as the corpus expects.`;
    return { headline, verdict: "fails", reason, next: "Fix the failed cases, and judge them again.", doubts };
  }
  if (skipped > 0 || total === 0) {
    const reason = "A case that was not attempted is not a pass.";
    return { headline, verdict: "unproven", reason, next: "Give a result for every case of the corpus.", doubts };
  }
  const next = "Publish the reports, which hold for this corpus digest alone.";
  return { headline, verdict: "holds", reason: "Every case came out as the corpus expects.", next, doubts };
}

/** Without the corpus, nothing says whether an answer is right. */
export function summarizeStatedResults({ results }: SutResults): ResultSummary {
  const completed = results.filter(({ status }) => status === "completed").length;
  const headline = `${completed} of ${formatCount(results.length, "case")} completed.`;
  const reason = "The answers have not been held against the corpus.";
  return { headline, verdict: "unproven", reason, next: "Run vate compare on them.", doubts: [] };
}

/** A report that someone else wrote. It counts a case that was left out as failed. */
export function summarizeStatedReport(report: ConformanceReport | ImplementationReport): ResultSummary {
  const { total, passed } = report.summary;
  const skipped = Math.min(report.summary.skipped, total - passed);
  const tally = { total, attempted: total - skipped, passed, failed: total - passed - skipped, skipped };
  const hasFailedWhole = !("cases" in report) && report.status === "fail" && passed === total;
  const fatalErrors = "cases" in report ? (report.fatal_errors?.length ?? 0) : Number(hasFailedWhole);
  const isComparison = !!("cases" in report ? report.sut_results : report.artifact_mode_counts);
  return summarizeConformance({ tally, fatalErrors, isComparison });
}
