// Pairs each execution with its admission as the receipts stream by, and keeps of each call only what the totals need.
import { type Finding, show } from "@crossfoot/core";
import { epochMs } from "@crossfoot/core/formats";
import { sha256Hex } from "../../check/canonical/digest.js";
import {
  readAdmittedConstraints,
  shouldExecute,
  type UncheckedAdmission,
  type UncheckedExecution,
} from "../../check/decision.js";
import { type Decimal, formatDecimal, readMoneyValue, sumDecimals } from "../../check/money.js";
import { findPrimaryCode } from "../../check/reason-codes.js";
import { beyondEvidence, repeatedExecution, unadmittedExecution } from "../../check/rules/jobs.js";
import type { AdmissionReceipt, PostExecutionReceipt } from "../../check/schema/index.js";
import { isText, listItems } from "../../check/values.js";
import { checkExecution, isGuarded, isSlowCall, type Link, linkUnadmitted } from "../../wire/link.js";
import { readLogLink } from "../../wire/receipt-log.js";
import type { ReceiptTotals, WaitingCall } from "../summary.js";
import { describeAdmission, findExcesses } from "./authority.js";
import type { CitedFiles } from "./cited-files.js";
import {
  blameEntry,
  blamePosition,
  describePosition,
  type Entry,
  placeInEntry,
  type Position,
  type ReceiptEntry,
} from "./files.js";
import { DigestNumbers } from "./digest-numbers.js";
import { type Spender, Spending } from "./spending.js";

interface Try {
  /** Milliseconds since the epoch. */
  time: number;
  /** The same in every try of a call that was held for approval. */
  retry: number;
  /** Two calls with one number are one request. */
  request: number;
}

/** An admission that lets its action run, with what became of it. */
interface Call extends Spender, Try {
  /** Kept while the outcome is open. */
  admission: { receipt: AdmissionReceipt; digest: string } | undefined;
  /** Of the post-execution receipt that ended it. */
  ending: Position | undefined;
}

/** An admission that was denied, or held for a permit. */
interface Denial extends Try {
  state: "denied";
  outcome: string;
  isDeclined: boolean;
  hold: WaitingCall | undefined;
}

export class Calls {
  readonly findings: Finding[] = [];
  /** The files that would settle an objection. */
  readonly lacking = new Set<string>();
  /** How many admissions were checked without their evidence or policy, or with either, and how many calls outlasted theirs. */
  readonly counts = { withoutEvidence: 0, withoutPolicy: 0, withSources: 0, slow: 0, executions: 0, unlogged: 0 };
  lastLink: Link | undefined;
  /** By the number of their digest. */
  private readonly byDigest: (Call | Denial)[] = [];
  private readonly digests = new DigestNumbers();
  /** Of transactions, requests and holds. */
  private readonly names = new DigestNumbers();
  private readonly denials = new Map<string, ReceiptTotals["denials"][number]>();
  /** Executions that came before their admissions, and settlements by a person, which follow the receipt that they replace. */
  private readonly early: ReceiptEntry<PostExecutionReceipt>[] = [];
  private readonly settlements: ReceiptEntry<PostExecutionReceipt>[] = [];
  private readonly spending = new Spending();

  constructor(private readonly cited: CitedFiles) {}

  /** Takes each admission once. `digest` is the one by which its execution cites it. */
  addAdmission(entry: ReceiptEntry<AdmissionReceipt>, digest: string): void {
    const { value: receipt } = entry;
    const { verifier, subject, request } = receipt;
    const number = (...ids: unknown[]): number => this.names.add(sha256Hex(JSON.stringify(ids)));
    const transaction = number(verifier.id, subject.actor, request.transaction_id);
    const holdId = (receipt as UncheckedAdmission).hold_id;
    const attempt = {
      time: epochMs(receipt.issued_at),
      retry: isText(holdId) ? number(holdId) : transaction,
      // A guard runs a transaction once. A plain verifier promises that only of a request.
      request: isGuarded(receipt)
        ? transaction
        : number(verifier.id, subject.actor, request.request_id, request.input_hash),
    };
    const call = shouldExecute(receipt) ? this.open(entry, digest, attempt) : this.deny(receipt, attempt);
    this.byDigest[this.digests.add(digest)] = call;
    if (!readLogLink(receipt)) this.counts.unlogged++;
  }

  private deny(receipt: AdmissionReceipt, { time, retry, request }: Try): Denial {
    this.cited.resolve(receipt);
    const { outcome, reason_codes: codes } = receipt.decision;
    const reason = outcome === "deny" ? (findPrimaryCode(codes) ?? "no reason given") : "NEW_PERMIT_REQUIRED";
    const rule = (receipt as UncheckedAdmission).decision?.rule;
    const key = JSON.stringify([reason, rule]);
    const group = this.denials.get(key) ?? { reason, ...(isText(rule) && { rule }), count: 0 };
    group.count++;
    this.denials.set(key, group);
    const hold = outcome === "deny" ? undefined : describeWait("approval", receipt);
    return { state: "denied", time, retry, request, outcome, isDeclined: reason === "APPROVAL_DECLINED", hold };
  }

  private open(entry: ReceiptEntry<AdmissionReceipt>, digest: string, { time, retry, request }: Try): Call {
    const { value: receipt, position } = entry;
    const admission = describeAdmission(receipt, this.cited.resolve(receipt));
    for (const remark of findExcesses(admission, this.lacking))
      this.findings.push(blameEntry(entry, beyondEvidence, remark));
    const { signed, cited, policy } = admission;
    if (signed.length < cited.length) this.counts.withoutEvidence++;
    if (!policy) this.counts.withoutPolicy++;
    if (signed.length > 0 || policy) this.counts.withSources++;
    const amount = readAmount(receipt);
    return {
      file: position.file,
      line: position.line,
      state: "open",
      terms: this.spending.readTerms(admission, amount?.currency ?? "", time),
      amount: amount?.value,
      entry: readLogLink(receipt)?.entry ?? 0,
      time,
      use: Number(listItems<{ use: number }>((receipt as UncheckedAdmission).budgets)[0]?.use ?? 0),
      retry,
      request,
      admission: { receipt, digest },
      ending: undefined,
    };
  }

  addExecution(entry: ReceiptEntry<PostExecutionReceipt>): void {
    this.counts.executions++;
    const call = isSettlement(entry.value) ? undefined : this.findCited(entry.value);
    if (call) return this.close(call, entry);
    (isSettlement(entry.value) ? this.settlements : this.early).push(entry);
  }

  private findCited({ admission }: PostExecutionReceipt): Call | Denial | undefined {
    return this.byDigest[this.digests.find(admission.digest.value) ?? -1];
  }

  private close(call: Call | Denial, entry: ReceiptEntry<PostExecutionReceipt>): void {
    if (call.state === "denied") return this.link(entry, linkUnadmitted(call.outcome));
    const [{ admission, ending }, post] = [call, entry.value];
    // Only a person's settlement may follow another receipt, and only one that left the outcome open.
    if (!admission || (ending && !isSettlement(post))) {
      const message = `the admission ${show(post.admission.receipt_id)} was executed twice: ${describePosition(ending ?? call)} reports it too`;
      this.findings.push(blameEntry(entry, repeatedExecution, { pointer: "/admission/receipt_id", message }));
      if (call.state === "released") call.state = "executed";
      return;
    }
    const { receipt, digest } = admission;
    this.link(entry, checkExecution(receipt, post, digest));
    if (!ending && isSlowCall(receipt, post)) this.counts.slow++;
    call.ending = entry.position;
    const reservation = readReservation(receipt, post);
    if (reservation === "held") return;
    call.state = reservation === "released" ? "released" : "executed";
    call.admission = undefined;
    if (reservation === "settled" && call.amount !== undefined) call.amount = formatDecimal(addUpEffects(post));
  }

  private link(entry: Entry, link: Link): void {
    this.lastLink = link;
    for (const finding of link.findings) this.findings.push(placeInEntry(entry, finding));
  }

  /**
   * Pairs what is left, and adds up. With `isPair`, an execution is held against the one admission even if it cites
   * another. `unreported` counts the admissions with no post-execution receipt.
   */
  conclude(isPair: boolean): ReturnType<Spending["addUp"]> & ReceiptTotals & { unreported: number } {
    const calls = this.byDigest.filter((call) => call.state !== "denied");
    // An execution that cites no admission's digest is held against an open one of the id that it cites.
    const open = new Map(
      calls.filter((call) => call.admission).map((call) => [call.admission?.receipt.receipt_id, call]),
    );
    for (const entry of [...this.early, ...this.settlements]) {
      const id = entry.value.admission.receipt_id;
      const call = this.findCited(entry.value) ?? open.get(id) ?? (isPair ? this.byDigest[0] : undefined);
      const message = `this execution cites the admission ${show(id)}, but no admission among the files has its digest`;
      if (call) this.close(call, entry);
      else this.findings.push(blameEntry(entry, unadmittedExecution, { pointer: "/admission/receipt_id", message }));
    }
    this.findRepeatedRequests(calls);
    const count = (state: Call["state"]): number => calls.reduce((sum, call) => sum + Number(call.state === state), 0);
    const notAdmitted = this.byDigest.length - calls.length;
    return {
      ...this.spending.addUp(calls),
      counts: { executed: count("executed"), notAdmitted, calledOff: count("released"), open: count("open") },
      denials: [...this.denials.values()].sort((a, b) => b.count - a.count),
      waiting: listWaiting(this.byDigest),
      unreported: calls.filter(({ state, ending }) => state === "open" && !ending).length,
    };
  }

  private findRepeatedRequests(calls: readonly Call[]): void {
    const firsts = new Array<Call | undefined>(this.names.size);
    for (const call of calls) {
      const first = call.state === "released" ? call : (firsts[call.request] ??= call);
      if (first === call) continue;
      const message = `this request was admitted twice: ${describePosition(first)} admits it too`;
      this.findings.push(blamePosition(call, repeatedExecution, { pointer: "/request", message }));
    }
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
  return sumDecimals(
    result.side_effects.map(({ amount }) => readMoneyValue(amount)).filter((one) => one !== undefined),
  );
}

function readAmount(receipt: AdmissionReceipt): WaitingCall["amount"] {
  const money = readAdmittedConstraints(receipt).max_amount;
  const value = readMoneyValue(money);
  return value && { currency: String(money?.currency), value: formatDecimal(value) };
}

/** A held call waits until a later try of it is admitted or declined. */
function listWaiting(calls: readonly (Call | Denial)[]): WaitingCall[] {
  const waiting = new Map<number | Call, WaitingCall>();
  const held = new Set(calls.filter((call) => call.state === "denied" && call.hold).map(({ retry }) => retry));
  const concerned = calls.filter((call) => held.has(call.retry) || (call.state !== "denied" && call.admission));
  for (const call of concerned.sort((a, b) => a.time - b.time)) {
    if (call.state !== "denied" || call.isDeclined) waiting.delete(call.retry);
    if (call.state !== "denied") {
      if (call.admission) waiting.set(call, describeWait("settlement", call.admission.receipt));
    } else if (call.hold && !waiting.has(call.retry)) waiting.set(call.retry, call.hold);
  }
  return [...waiting.values()];
}

function describeWait(needs: WaitingCall["needs"], receipt: AdmissionReceipt): WaitingCall {
  const holdId = (receipt as UncheckedAdmission).hold_id;
  return {
    needs,
    id: needs === "approval" && isText(holdId) ? holdId : receipt.receipt_id,
    action: receipt.request.action,
    amount: readAmount(receipt),
    since: receipt.issued_at,
  };
}
