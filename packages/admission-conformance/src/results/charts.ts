import { formatCount } from "@crossfoot/core";
import { dataTable, html, percentAxis, rateChart, type RateRow, type Section } from "@crossfoot/core/html";
import { type BudgetTotal, describeBudget, type ReceiptTotals, type WaitingCall } from "./summary.js";

const MOST_ROWS = 20;

/** Spending against budgets, denials by reason, and what waits for a person. With `hasGaps`, more may have been spent than is drawn. */
export function drawReceipts({ budgets, denials, waiting, counts }: ReceiptTotals, hasGaps: boolean): Section[] {
  const sections: Section[] = [];
  if (budgets.length > 0) sections.push({ heading: "Spending against budgets", body: drawBudgets(budgets, hasGaps) });
  if (denials.length > 0)
    sections.push({ heading: "Denials by reason", body: drawDenials(denials, counts.notAdmitted) });
  if (waiting.length > 0) sections.push({ heading: "Waiting for a person", body: drawWaiting(waiting) });
  return sections;
}

function drawBudgets(budgets: readonly BudgetTotal[], hasGaps: boolean): Section["body"] {
  const rows = budgets.map((budget) => {
    const [{ name, usage }, value] = [describeBudget(budget), measureUse(budget)];
    const figure = Number.isFinite(value) ? `${hasGaps ? "at least " : ""}${formatPercent(value)}` : "over";
    return { label: name, note: usage, value, figure, tone: value > 1 ? ("bad" as const) : undefined };
  });
  rows.sort((a, b) => b.value - a.value);
  const largest = Math.max(1, rows.find(({ value }) => Number.isFinite(value))?.value ?? 0);
  const caption = `The share of each budget that is used. The dashed line is its limit.${describeHidden(rows)}`;
  return rateChart({ rows: rows.slice(0, MOST_ROWS), axis: percentAxis("", largest), yardstick: 1, caption });
}

/** The share of whichever limit is nearer: money or uses. */
function measureUse({ uses, maxUses, spent, maxTotal }: BudgetTotal): number {
  const share = (used: number, limit: number): number => (used === 0 ? 0 : used / limit);
  return Math.max(share(Number(spent ?? 0), Number(maxTotal)), share(uses, maxUses ?? Infinity));
}

function drawDenials(denials: ReceiptTotals["denials"], total: number): Section["body"] {
  const rows = denials.map(({ reason, rule, count }) => ({
    label: rule === undefined ? reason : `The rule ${rule}`,
    note: `${count} of ${total}`,
    value: count / total,
    figure: formatPercent(count / total),
  }));
  const caption = `The rule, or else the first reason code, of each request that was denied or held.${describeHidden(rows)}`;
  return rateChart({ rows: rows.slice(0, MOST_ROWS), axis: percentAxis(""), caption });
}

function drawWaiting(waiting: readonly WaitingCall[]): Section["body"] {
  const rows = waiting
    .slice(0, MOST_ROWS)
    .map(({ needs, action, amount, since, id }) => [
      needs === "approval" ? "Approval" : "Word on what was paid",
      amount ? `${action}, ${amount.value} ${amount.currency}` : action,
      since,
      id,
    ]);
  const table = dataTable(["Needs", { head: "Call", holds: "long" }, "Since", { head: "Id", holds: "long" }], rows);
  const more = waiting.length > MOST_ROWS && ` Left out: ${formatCount(waiting.length - MOST_ROWS, "later one")}.`;
  return html`${table}<p>No later receipt answers these. An approval shows only once its call is tried again.${more}</p>`;
}

function describeHidden(rows: readonly RateRow[]): string {
  return rows.length > MOST_ROWS ? ` Left out: ${formatCount(rows.length - MOST_ROWS, "smaller one")}.` : "";
}

/** Rounded up, so that a budget that is exceeded never reads as 100%. */
function formatPercent(share: number): string {
  return `${Math.ceil(Number((share * 1000).toPrecision(12))) / 10}%`;
}
