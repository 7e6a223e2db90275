// A call's reservation, from its admission until it is settled or released, and the receipt that says which.
import type { JsonObject } from "@crossfoot/core";
import { compareInstants } from "@crossfoot/core/formats";
import { digestOfBytes } from "../../check/canonical/digest.js";
import { PROFILE } from "../../check/profile.js";
import type { AdmissionReceipt, AdmissionRequest, PostExecutionReceipt } from "../../check/schema/index.js";
import { giveBack } from "../budgets.js";
import { listTakenKeys, release, type Taken } from "../charge.js";
import type { ReceiptKey, SignedReceipt } from "../receipts.js";
import type { Destination, State, Step, Transaction } from "../store/commit-queue.js";
import { type Effective, type SideEffect, toActionBinding } from "./operation.js";

export interface Reservation {
  key: string;
  /** Changes whenever it passes to other hands. A step for an earlier holder does nothing, so any step can be repeated. */
  holder: string;
  /** `running` is also the state of a call whose process was killed. `paused` waits for the client's input. */
  state: "running" | "paused" | "unknown";
  admission: {
    id: string;
    /** Of the signed receipt. */
    digest: string;
    decision: "allow" | "attenuate";
    issuedAt: string;
    verifier: string;
    actor: string;
    runtime: string;
    transactionId: string;
    /** The SHA-256 of the operation as it runs. */
    operation: string;
  };
  effect: SideEffect;
  taken: Taken;
  receiptsTo: Destination;
  /** A round has reached a tool that never promised to ask before it acts, so only a person can release the call. */
  mayHaveActed?: boolean;
  /** Of an `unknown` call: what was seen of it. */
  ran?: Run;
  /** Of a `paused` call: what its next round needs. */
  paused?: { until: string; admission: string; request: AdmissionRequest; arguments: JsonObject };
}

export interface Run {
  startedAt: string;
  finishedAt: string;
  /** The SHA-256 of the output, in hex. */
  outputHash: string;
}

/** How a reservation ends. `held` keeps it for a person. */
export interface Closing extends Run {
  reservation: "settled" | "released" | "held";
  outcome: PostExecutionReceipt["result"]["outcome"];
  /** What was really paid, if that is less than was reserved. */
  paid?: string | undefined;
  /** Why it was cancelled, or that its outcome is unknown. Never an error's text. */
  code?: string | undefined;
  /** For a call that nobody was told had been admitted, so that the very same request can come again. */
  freesRequestId?: boolean;
  /** When it is closed, if that is after it finished. */
  closedAt?: string;
  settledBy?: { name: string; note?: string | undefined };
}

export const RESERVATIONS = "call:";
export const UNCONFIRMED = "DISPATCH_OUTCOME_UNCONFIRMED";
export const NO_OUTPUT = digestOfBytes("").value;

export function toReservationKey({ actor, transaction_id }: AdmissionRequest): string {
  return RESERVATIONS + JSON.stringify([actor, transaction_id]);
}

export function readReservation(key: string, state: State): Reservation | undefined {
  const value = state.get(key);
  return value === undefined ? undefined : (JSON.parse(value) as Reservation);
}

/** Records the reservation of an admission that `transaction` is about to sign. */
export function reserve(
  transaction: Transaction,
  signed: SignedReceipt<AdmissionReceipt>,
  { key, effective, taken, receiptsTo }: Pick<Reservation, "key" | "taken" | "receiptsTo"> & { effective: Effective },
): Reservation {
  const { receipt_id: id, issued_at: issuedAt, verifier, subject, request, attenuation } = signed.receipt;
  const admission: Reservation["admission"] = {
    id,
    digest: "",
    decision: attenuation ? "attenuate" : "allow",
    issuedAt,
    verifier: verifier.id,
    actor: subject.actor,
    runtime: subject.runtime,
    transactionId: request.transaction_id,
    operation: effective.digest,
  };
  const reservation: Reservation = {
    key,
    holder: id,
    state: "running",
    admission,
    effect: effective.effect,
    taken,
    receiptsTo,
  };
  function serialise(): string {
    admission.digest = digestOfBytes(signed.content).value;
    return JSON.stringify(reservation);
  }
  transaction.set(key, serialise, Infinity);
  return reservation;
}

/** Stores a reservation with `changes` and a new holder. */
export function handOver(reservation: Reservation, changes: Partial<Reservation>, state: State): Reservation {
  const next = { ...reservation, ...changes, holder: crypto.randomUUID() };
  state.set(next.key, JSON.stringify(next), Infinity);
  return next;
}

export function isStillHeld({ key, holder }: Reservation, state: State): boolean {
  return readReservation(key, state)?.holder === holder;
}

/** The step that ends a reservation and signs its receipt. It gives nothing if the reservation has changed hands. */
export function closeReservation(
  reservation: Reservation,
  wanted: Closing,
  currentKey: () => ReceiptKey,
): Step<SignedReceipt<PostExecutionReceipt> | undefined> {
  const { key, taken, receiptsTo, mayHaveActed, effect } = reservation;
  const isInDoubt = mayHaveActed && wanted.reservation === "released" && !wanted.settledBy;
  const closing = isInDoubt ? { ...wanted, ...describeUnknownEffect(effect) } : wanted;
  const { startedAt, finishedAt, outputHash, paid, freesRequestId } = closing;
  const givesBack = closing.reservation === "released" || paid !== undefined;
  return {
    keys: givesBack ? [key, ...listTakenKeys(taken)] : [key],
    // If a power cut loses this step, the amount stays reserved, which is the safe way round.
    durable: closing.settledBy !== undefined,
    run(transaction) {
      if (!isStillHeld(reservation, transaction)) return undefined;
      if (closing.reservation === "held") {
        handOver(reservation, { state: "unknown", ran: { startedAt, finishedAt, outputHash } }, transaction);
      } else transaction.set(key, undefined, 0);
      if (closing.reservation === "released") release(taken, transaction, { freesRequestId });
      else if (paid !== undefined) for (const draw of taken.draws) giveBack(draw, transaction, paid);
      const signingKey = currentKey();
      return transaction.issue(draftExecutionReceipt(reservation, closing, signingKey.kid), signingKey, receiptsTo);
    },
  };
}

/** For a call that did not start, or that only asked a question. */
export function describeCancellation({ admission }: Reservation, code: string): Closing {
  const run = { startedAt: admission.issuedAt, finishedAt: admission.issuedAt, outputHash: NO_OUTPUT };
  return { ...run, reservation: "released", outcome: "cancelled", code };
}

/** Without money there is nothing for a person to settle, so such a call just keeps its use. */
export function describeUnknownEffect({ amount }: SideEffect): Pick<Closing, "reservation" | "outcome" | "code"> {
  return { reservation: amount ? "held" : "settled", outcome: "failed", code: UNCONFIRMED };
}

function draftExecutionReceipt(
  { admission, effect }: Reservation,
  closing: Closing,
  kid: string,
): PostExecutionReceipt {
  const { reservation, outcome, startedAt, finishedAt, outputHash, paid, code, closedAt, settledBy } = closing;
  // The clock may be set back while a handler runs.
  const finished_at = chooseLater(startedAt, finishedAt);
  const done = paid === undefined || !effect.amount ? effect : { ...effect, amount: { ...effect.amount, value: paid } };
  const receipt: PostExecutionReceipt = {
    version: "vate-0.3",
    profile: PROFILE,
    receipt_type: "post_execution",
    receipt_id: admission.id.replace("admrec", "postrec") + (settledBy ? "-settled" : ""),
    issued_at: chooseLater(finished_at, closedAt ?? finished_at),
    issuer: { id: admission.verifier, role: "verifier", key_id: kid },
    admission: {
      receipt_id: admission.id,
      uri: `urn:sha256:${admission.digest}`,
      digest: { alg: "sha-256", value: admission.digest },
      decision: admission.decision,
    },
    execution: {
      transaction_id: admission.transactionId,
      started_at: startedAt,
      finished_at,
      effective_request_hash: `sha-256:${admission.operation}`,
      action_binding: toActionBinding(admission.operation),
      runtime: admission.runtime,
    },
    result: {
      outcome,
      output_hash: `sha-256:${outputHash}`,
      side_effects: reservation === "settled" && code === undefined ? [{ ...done }] : [],
      policy_violations: [],
      ...(code !== undefined && { error: { code } }),
    },
  };
  return Object.assign(receipt, { reservation }, settledBy && { settled_by: settledBy });
}

function chooseLater(a: string, b: string): string {
  return compareInstants(b, a) > 0 ? b : a;
}
