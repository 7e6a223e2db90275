// The store's step for a decided call: it charges the budgets, reserves, and signs the admission receipt, all or nothing.
import { compareInstants, epochMs } from "@crossfoot/core/formats";
import { parseSpelledJson } from "@crossfoot/core/json";
import type { AdmissionReceipt, AdmissionRequest } from "../../check/schema/index.js";
import { refuse, type Refusal } from "../../wire/refusal.js";
import { isAnyRevoked } from "../budgets.js";
import { charge, listUsage } from "../charge.js";
import type { Basis } from "../decide.js";
import { asksForPerson, isApproval, isHeld } from "../gates/policy.js";
import { draftAdmissionReceipt, type Issuer, type Outcome, type SignedReceipt } from "../receipts.js";
import type { Destination, State, Step, Transaction } from "../store/commit-queue.js";
import { type BoundCall, type Call, type DecidedCall, isForClient } from "./call.js";
import type { Receipts } from "./envelope.js";
import { type Answer, formatArguments, HOLDS, identifyHold, readAnswer, saveHold } from "./holds.js";
import { applyRequest, type Effective, toActionBinding } from "./operation.js";
import { handOver, readReservation, type Reservation, reserve, toReservationKey } from "./reservations.js";
import type { Arguments } from "./tool.js";

export interface Admitting {
  call: Call;
  decided: DecidedCall;
  now: string;
  issuer: Issuer;
  receiptsTo: Destination;
}

/** What the step came to. A call that may run has `reserved`. */
export interface Stored {
  signed: SignedReceipt<AdmissionReceipt>;
  /** Why it was denied. */
  refusal?: Refusal;
  holdId?: string | undefined;
  reserved?: { reservation: Reservation; request: AdmissionRequest; arguments: Arguments; isResumed: boolean };
}

export const KEPT_RECEIPTS = "receipts:";
const KEPT_FOR_MS = 5 * 60 * 1000;

export function admitCall(admitting: Admitting): Step<Stored> {
  const { bound, decision } = admitting.decided;
  if (bound && decision.basis) return chargeCall(admitting, bound, decision.basis);
  return { keys: [], durable: false, run: (transaction) => issueReceipt(admitting, decision, transaction) };
}

function chargeCall(admitting: Admitting, bound: BoundCall, basis: Basis): Step<Stored> {
  const { call, decided, now, receiptsTo } = admitting;
  const { request, operation, caller } = bound;
  const { ifApproved } = decided.decision;
  const usage = listUsage(basis);
  const key = toReservationKey(request);
  const concernsPerson = ifApproved !== undefined || basis.signed.some(({ claims }) => isApproval(claims));
  const holdId = concernsPerson ? identifyHold(request.actor, operation) : undefined;
  // Evidence that asks for a person is answered only by an approval that its verifier can check: a signed one.
  const takesAnswer = call.client !== undefined && !basis.signed.some(({ claims }) => asksForPerson(claims));

  function run(transaction: Transaction): Stored {
    let { verdict } = decided.decision;
    const open = readReservation(key, transaction);
    const resumed =
      open && verdict.ok && !isAnyRevoked(usage.budgets, transaction)
        ? resume(open, request, now, transaction)
        : undefined;
    if (resumed) return resumed;
    const isAsked = takesAnswer && ifApproved && holdId !== undefined;
    const left = isAsked ? readAnswer(holdId, transaction, now) : undefined;
    // A no that was left is not used up, or a repeat of the call would clear it for a question that is still open.
    const isRefused = left?.approved === false;
    const answer = isAsked && !isRefused ? (call.answer ?? left) : left;
    if (ifApproved && answer) verdict = answer.approved ? ifApproved : DECLINED;
    if (caller && compareInstants(now, caller.startBy) > 0) verdict = STALE;
    if (open) verdict = STILL_OPEN;

    const charged = charge(verdict, usage, transaction);
    const granted = charged.verdict.ok ? charged.verdict.request : undefined;
    const effective = granted && applyRequest(operation, call.tool, request, granted);
    const { charges, taken } = charged;
    const stored = issueReceipt(
      admitting,
      { verdict: charged.verdict, charges, effective, answer, holdId },
      transaction,
    );
    const isWaiting = charged.verdict.ok && isHeld(charged.verdict);
    if (holdId !== undefined && effective && isWaiting) {
      const { tool, resource, amount } = effective.effect;
      const hold = {
        id: holdId,
        actor: request.actor,
        tool,
        arguments: formatArguments(effective.arguments),
        resource,
        amount,
        askedAt: now,
      };
      saveHold(hold, transaction, isAsked ? undefined : stored.signed);
      return { ...stored, holdId: isAsked ? holdId : undefined };
    }
    if (holdId !== undefined && !isRefused && (granted ?? answer)) transaction.set(HOLDS + holdId, undefined, 0);
    if (!granted || !effective || isWaiting) return stored;
    const reservation = reserve(transaction, stored.signed, { key, effective, taken, receiptsTo });
    const reserved = { reservation, request: granted, arguments: effective.arguments, isResumed: false };
    return { signed: stored.signed, reserved };
  }
  return { keys: [key, ...usage.keys, ...(holdId === undefined ? [] : [HOLDS + holdId])], durable: true, run };
}

const DECLINED = refuse("APPROVAL_DECLINED", "a person was asked, and did not approve it");
const STALE = refuse("PERMIT_EXPIRED", "the actor's signature is too old to start a call");
const STILL_OPEN = refuse("REPLAY_DETECTED", "its transaction has started, and is not settled");

/** A later round of a paused call goes on under the first round's admission, and is charged nothing more. */
function resume(open: Reservation, request: AdmissionRequest, now: string, state: State): Stored | undefined {
  const { paused, ...reservation } = open;
  if (!paused || paused.request.input_hash !== request.input_hash || compareInstants(now, paused.until) > 0)
    return undefined;
  return {
    signed: { receipt: parseSpelledJson(paused.admission) as AdmissionReceipt, content: paused.admission },
    reserved: {
      reservation: handOver(reservation, { state: "running" }, state),
      request: paused.request,
      arguments: paused.arguments,
      isResumed: true,
    },
  };
}

/** What became of a decided call at the store. */
interface Final extends Pick<Outcome, "verdict" | "charges"> {
  effective?: Effective | undefined;
  answer?: Answer | undefined;
  holdId?: string | undefined;
}

function issueReceipt(admitting: Admitting, final: Final, transaction: Transaction): Stored {
  const signed = transaction.issue(draftCallReceipt(admitting, final), admitting.issuer.key, admitting.receiptsTo);
  if (admitting.call.keepsReceipts) keepReceipts(transaction, epochMs(admitting.now), signed);
  return final.verdict.ok ? { signed } : { signed, refusal: final.verdict };
}

/** Its hashes are those of the operation, before and after narrowing, as VATE's request binding has them. */
export function draftCallReceipt({ call, decided, now, issuer }: Admitting, final: Final): AdmissionReceipt {
  const { verdict, charges, effective, answer, holdId } = final;
  const { evidence, basis } = decided.decision;
  const inputHash = decided.bound?.request.input_hash ?? "";
  const hashes = effective && {
    original_request_hash: inputHash,
    effective_request_hash: `sha-256:${effective.digest}`,
  };
  const receipt = draftAdmissionReceipt(decided.request, { verdict, evidence, basis, charges, hashes }, now, issuer);
  if (effective) receipt.request.action_binding = toActionBinding(effective.digest);
  if (!verdict.ok && verdict.message === call.denial?.message)
    Object.assign(receipt.decision, { rule: call.denial.rule });
  // Each try of a held call is a new request. This shows a reader which of them are the same call.
  if (holdId !== undefined) Object.assign(receipt, { hold_id: holdId });
  if (answer)
    Object.assign(receipt, { [answer.approved ? "approval" : "declined"]: { method: answer.method, by: answer.by } });
  if (!isForClient(call)) return receipt;
  if (verdict.ok) {
    const digest = { alg: "sha-256", value: inputHash.slice("sha-256:".length) } as const;
    const verification = { result: "verified", checked_at: now, method: "gateway" } as const;
    receipt.evidence.push({ type: "admission_request", uri: "inline:operation", digest, verification });
    if (verdict.changes.length === 0) receipt.decision.human_readable_summary = FOR_CLIENT;
  }
  return Object.assign(receipt, { signed_for_client: true });
}

const FOR_CLIENT = "within every limit; the verifier signed for its client, which proved no identity";

export function keepReceipts(
  state: State,
  now: number,
  admission: SignedReceipt<AdmissionReceipt>,
  post?: SignedReceipt,
): void {
  const serialise = (): string => JSON.stringify(toReceipts(admission, post));
  state.set(KEPT_RECEIPTS + admission.receipt.receipt_id, serialise, now + KEPT_FOR_MS);
}

export function toReceipts({ receipt }: SignedReceipt<AdmissionReceipt>, post?: SignedReceipt): Receipts {
  return { admission: receipt, ...(post && { execution: { content: post.content, proof: post.proof ?? "" } }) };
}
