// Pairs each execution with its admission as the receipts stream by, and keeps of each call only what the totals need.
import { type Finding, show } from "@crossfoot/core";
import { epochMs } from "@crossfoot/core/formats";
import { hasTotal, listBudgets, type Budget } from "../../admit/budgets.js";
import type { Charge } from "../../admit/receipts.js";
import { listSingleUses } from "../../admit/charge.js";
import { digestOf } from "../../check/canonical/digest.js";
import {
  admittedConstraints,
  shouldExecute,
  type UncheckedAdmission,
  type UncheckedExecution,
} from "../../check/decision.js";
import { readMoneyValue, type Decimal, formatDecimal, sumDecimals } from "../../check/money.js";
import { findPrimaryCode } from "../../check/reason-codes.js";
import { beyondEvidence, repeatedExecution, unadmittedExecution } from "../../check/rules/receipts.js";
import type { AdmissionReceipt, PostExecutionReceipt } from "../../check/schema/index.js";
import { isText, listItems, type Unchecked } from "../../check/values.js";
import { checkExecution, isGuarded, isSlowCall, type Link } from "../../wire/link.js";
import { type LogLink, readLogLink } from "../../wire/receipt-log.js";
import { type Admission, describeAdmission, findExcesses } from "./authority.js";
import type { CitedFiles } from "./cited-files.js";
import {
  blameEntry,
  blamePosition,
  describePosition,
  type Entry,
  locate,
  placeFinding,
  type Position,
} from "./files.js";

/** An admission, with what became of it. */
export interface Call {
  position: Position;
  digest: string;
  /** `denied` includes what was held for a permit. `released`: the verifier says that nothing happened. */
  state: "denied" | "open" | "executed" | "released";
  /** The first reason code of a denial. */
  reason?: string;
  /** Milliseconds since the epoch. */
  time: number;
  log: LogLink | undefined;
  /** What was admitted, or less if the verifier settled for less. */
  amount?: { currency: string; value: string } | undefined;
  /** What the receipt says that it drew on, and the budgets of its evidence and policy, where those were sent. */
  charges: readonly (Unchecked<Charge> | null)[];
  budgets: readonly Budget[];
  /** What it used that works once, by key, each with a name for people. */
  once: ReadonlyMap<string, string> | undefined;
  /** Two calls with one key are one request. */
  requestKey: string;
  /** The same in every try of a call that was held for approval. */
  retryKey: string;
  /** Kept until its execution has been read. */
  receipt: AdmissionReceipt | undefined;
  /** Of the post-execution receipt that ended it. */
  ending?: Position;
}

/** Whether a call used up its request and its budgets. */
export function isSpent({ state }: Call): boolean {
  return state === "executed" || state === "open";
}

export class Calls {
  readonly findings: Finding[] = [];
  /** The files that would settle a doubt. */
  readonly lacking = new Set<string>();
  /** How many admissions were checked without their evidence or policy, or with either, and how many calls outlasted theirs. */
  readonly counts = { withoutEvidence: 0, withoutPolicy: 0, withSources: 0, slow: 0, executions: 0 };
  lastLink: Link | undefined;
  private readonly byDigest = new Map<string, Call>();
  private readonly byId = new Map<string, Call>();
  /** Executions that came before their admissions, and settlements by a person, which follow the receipt that they replace. */
  private readonly waiting: Entry<PostExecutionReceipt>[] = [];

  constructor(private readonly cited: CitedFiles) {}

  addAdmission(entry: Entry<AdmissionReceipt>): void {
    const { value: receipt } = entry;
    const digest = digestOf(receipt).value;
    const { verifier, subject, request, decision } = receipt;
    // A guard runs a transaction once. A plain verifier promises that only of a request.
    const what = isGuarded(receipt) ? [request.transaction_id] : [request.request_id, request.input_hash];
    const holdId = (receipt as UncheckedAdmission).hold_id;
    const call: Call = {
      position: locate(entry),
      digest,
      state: "denied",
      time: epochMs(receipt.issued_at),
      log: readLogLink(receipt),
      charges: [],
      budgets: [],
      once: undefined,
      requestKey: JSON.stringify([verifier.id, subject.actor, ...what]),
      retryKey: isText(holdId) ? holdId : JSON.stringify([subject.actor, request.transaction_id]),
      receipt,
    };
    const sources = this.cited.resolve(receipt);
    if (shouldExecute(receipt)) this.open(call, entry, describeAdmission(receipt, sources));
    else
      call.reason =
        decision.outcome === "deny"
          ? (findPrimaryCode(decision.reason_codes) ?? "no reason given")
          : "NEW_PERMIT_REQUIRED";
    this.byDigest.set(digest, call);
    this.byId.set(receipt.receipt_id, call);
  }

  private open(call: Call, entry: Entry, admission: Admission): void {
    const { receipt, granted: request, signed, cited, policy, demands, movesMoney } = admission;
    for (const remark of findExcesses(admission, this.lacking))
      this.findings.push(blameEntry(entry, beyondEvidence, remark));
    if (signed.length < cited.length) this.counts.withoutEvidence++;
    if (!policy) this.counts.withoutPolicy++;
    if (signed.length > 0 || policy) this.counts.withSources++;
    const money = admittedConstraints(receipt).max_amount;
    const [amount, once] = [readMoneyValue(money), listSingleUses(signed, demands)];
    call.state = "open";
    call.amount = amount && { currency: String(money?.currency), value: formatDecimal(amount) };
    call.charges = listItems<Charge>((receipt as UncheckedAdmission).budgets);
    call.budgets = listBudgets({ signed, demands, policy, request, now: call.time, movesMoney }).filter(hasTotal);
    call.once = once.size > 0 ? once : undefined;
  }

  addExecution(entry: Entry<PostExecutionReceipt>): void {
    this.counts.executions++;
    const call = this.byDigest.get(entry.value.admission.digest.value);
    if (call && !isSettlement(entry.value)) this.close(call, entry);
    else this.waiting.push(entry);
  }

  /** Pairs what is left. With `isPair`, an execution is held against the one admission even if it cites another. */
  finish(isPair: boolean): Call[] {
    const calls = [...this.byDigest.values()];
    for (const entry of this.waiting.toSorted(
      (a, b) => Number(isSettlement(a.value)) - Number(isSettlement(b.value)),
    )) {
      const { receipt_id: id, digest } = entry.value.admission;
      const call = this.byDigest.get(digest.value) ?? this.byId.get(id) ?? (isPair ? calls[0] : undefined);
      const message = `this execution cites the admission ${show(id)}, which is not among the files`;
      if (call) this.close(call, entry);
      else this.findings.push(blameEntry(entry, unadmittedExecution, { pointer: "/admission/receipt_id", message }));
    }
    const firsts = new Map<string, Position>();
    for (const { requestKey, position } of calls.filter(isSpent)) {
      const first = firsts.get(requestKey);
      const message = first && `this request was admitted twice: ${describePosition(first)} admits it too`;
      if (message) this.findings.push(blamePosition(position, repeatedExecution, { pointer: "/request", message }));
      else firsts.set(requestKey, position);
    }
    return calls;
  }

  private close(call: Call, entry: Entry<PostExecutionReceipt>): void {
    const [{ receipt, ending }, post] = [call, entry.value];
    // Only a person's settlement may follow another receipt, and only one that left the outcome open.
    if (!receipt || (ending && !(call.state === "open" && isSettlement(post)))) {
      const message = `the admission ${show(post.admission.receipt_id)} was executed twice: ${describePosition(ending ?? call.position)} reports it too`;
      this.findings.push(blameEntry(entry, repeatedExecution, { pointer: "/admission/receipt_id", message }));
      if (call.state === "released") call.state = "executed";
      return;
    }
    this.lastLink = checkExecution(receipt, post, call.digest);
    for (const finding of this.lastLink.findings) this.findings.push(placeFinding(entry, finding));
    if (call.state === "denied") return;
    if (!ending && isSlowCall(receipt, post)) this.counts.slow++;
    call.ending = locate(entry);
    const reservation = readReservation(receipt, post);
    if (reservation === "held") return;
    call.state = reservation === "released" ? "released" : "executed";
    call.receipt = undefined;
    if (reservation === "settled" && call.amount) call.amount.value = formatDecimal(addUpEffects(post));
  }
}

function isSettlement(post: UncheckedExecution): boolean {
  return post.settled_by !== undefined;
}

/** What became of the amount. Only the verifier's word counts, since only the verifier gives a budget back. */
function readReservation({ verifier }: AdmissionReceipt, post: PostExecutionReceipt): unknown {
  if (post.issuer.id !== verifier.id) return undefined;
  const { outcome, side_effects: effects } = post.result;
  const { reservation = outcome === "cancelled" ? "released" : undefined } = post as UncheckedExecution;
  // A receipt that shows something done gives nothing back, whatever else it says.
  return reservation === "released" && (effects.length > 0 || outcome.endsWith("success")) ? undefined : reservation;
}

function addUpEffects({ result }: PostExecutionReceipt): Decimal {
  return sumDecimals(result.side_effects.flatMap(({ amount }) => readMoneyValue(amount) ?? []));
}
