// Counts what became of the calls, why some were denied, and which wait for a person.
import { admittedConstraints, type UncheckedAdmission } from "../../check/decision.js";
import { type Decimal, formatDecimal, parseDecimal, readMoneyValue } from "../../check/money.js";
import type { AdmissionReceipt } from "../../check/schema/index.js";
import { isText } from "../../check/values.js";
import type { ReceiptTotals, WaitingCall } from "../summary.js";
import { type Call, isSpent } from "./calls.js";

export function tallyCalls(calls: readonly Call[]): Omit<ReceiptTotals, "budgets"> {
  const count = (state: Call["state"]): number => calls.filter((call) => call.state === state).length;
  return {
    counts: {
      executed: count("executed"),
      notAdmitted: count("denied"),
      calledOff: count("released"),
      open: count("open"),
    },
    denials: countDenials(calls),
    waiting: listWaiting(calls),
    amounts: addUpAmounts(calls),
  };
}

function countDenials(calls: readonly Call[]): ReceiptTotals["denials"] {
  const groups = new Map<string, ReceiptTotals["denials"][number]>();
  for (const { reason, receipt } of calls) {
    if (reason === undefined) continue;
    const rule = (receipt as UncheckedAdmission | undefined)?.decision?.rule;
    const key = JSON.stringify([reason, rule]);
    const group = groups.get(key) ?? { reason, ...(isText(rule) && { rule }), count: 0 };
    group.count++;
    groups.set(key, group);
  }
  return [...groups.values()].sort((a, b) => b.count - a.count);
}

function addUpAmounts(calls: readonly Call[]): ReceiptTotals["amounts"] {
  const sums = new Map<string, Decimal>();
  for (const { amount } of calls.filter(isSpent)) {
    if (amount) sums.set(amount.currency, parseDecimal(amount.value).plus(sums.get(amount.currency) ?? 0));
  }
  return [...sums].map(([currency, sum]) => ({ currency, value: formatDecimal(sum) }));
}

/** A held call waits until a later try of it is admitted or declined. */
function listWaiting(calls: readonly Call[]): WaitingCall[] {
  const waiting = new Map<string, WaitingCall>();
  for (const { state, reason, retryKey, digest, receipt } of calls.toSorted((a, b) => a.time - b.time)) {
    if (state !== "denied" || reason === "APPROVAL_DECLINED") waiting.delete(retryKey);
    if (!receipt) continue;
    if (state === "open") waiting.set(digest, describeWait("settlement", receipt));
    if (reason === "NEW_PERMIT_REQUIRED" && receipt.decision.outcome !== "deny" && !waiting.has(retryKey))
      waiting.set(retryKey, describeWait("approval", receipt));
  }
  return [...waiting.values()];
}

function describeWait(needs: WaitingCall["needs"], receipt: AdmissionReceipt): WaitingCall {
  const holdId = (receipt as UncheckedAdmission).hold_id;
  const money = admittedConstraints(receipt).max_amount;
  const value = readMoneyValue(money);
  return {
    needs,
    id: needs === "approval" && isText(holdId) ? holdId : receipt.receipt_id,
    action: receipt.request.action,
    amount: value && { currency: String(money?.currency), value: formatDecimal(value) },
    since: receipt.issued_at,
  };
}
