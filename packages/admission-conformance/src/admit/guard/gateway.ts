// The way of every call, whatever its transport: decide, reserve, check again, and then settle or release.
import { InputError, option, type OptionsOf, requireOptions } from "@crossfoot/core";
import { compareInstants, epochMs } from "@crossfoot/core/formats";
import { withDeadline } from "@crossfoot/core/run";
import type { AdmissionReceipt, AdmissionRequest } from "../../check/schema/index.js";
import { refuse, type Refusal } from "../../wire/refusal.js";
import { refuseForStore } from "../charge.js";
import { DEFAULT_TIMEOUT_MS } from "../decide.js";
import { type ReceiptKey, type SignedReceipt, signReceipt } from "../receipts.js";
import { checkNotRetired, COMMON_OPTIONS, LiveSettings, storeOption } from "../settings.js";
import { CommitQueue, runLater, type Step } from "../store/commit-queue.js";
import {
  admitCall,
  type Admitting,
  draftCallReceipt,
  keepReceipts,
  KEPT_RECEIPTS,
  type Stored,
  toReceipts,
} from "./admission.js";
import { checkPaid } from "./amount.js";
import { type Call, checkBeforeStart, decideCall, readArguments, verifyAgain } from "./call.js";
import type { Receipts } from "./envelope.js";
import type { SideEffect } from "./operation.js";
import { Outbox, type ReceiptStore } from "./outbox.js";
import {
  closeReservation,
  type Closing,
  describeCancellation,
  describeUnknownEffect,
  handOver,
  isStillHeld,
  NO_OUTPUT,
  type Reservation,
  RESERVATIONS,
} from "./reservations.js";
import type { Arguments } from "./tool.js";

const REQUIREMENTS = {
  /** The actor signed this request, with a key that is trusted for `admission_request`. */
  signedRequest: option.flag,
  /** Someone other than the actor signed evidence that it may act. */
  authority: option.flag,
  /** That evidence or the policy limits the total, not only each call. */
  total: option.flag,
};

const GUARD_OPTIONS = {
  ...COMMON_OPTIONS,
  store: storeOption,
  /** Where receipts go. By default they stay in the store's own log. */
  receipts: option.typed<ReceiptStore>(option.callable),
  /** What the guard demands whatever the policy says. Each is `true` unless you turn it off. */
  require: option.typed<OptionsOf<typeof REQUIREMENTS>>(option.object),
  /** Told of what a handler, store, hook or signer threw; `console.error` by default. Callers are not shown it. */
  onError: option.typed<(error: unknown) => void>(option.callable),
};
export type GuardOptions = OptionsOf<typeof GUARD_OPTIONS>;

/** A call that must not run. `unavailable` is the guard's own trouble, which a later try may not meet. */
export interface Stopped {
  ok: false;
  why: "denied" | "held" | "cancelled" | "unavailable";
  reasonCodes: string[];
  summary: string;
  /** Absent only if no receipt could be signed. */
  receipts?: Receipts | undefined;
  /** Of a call that waits for a person's `Answer`. */
  holdId?: string | undefined;
}

/** A call that is reserved and must start now. Call `finish` or `pause` once. */
export interface Running {
  ok: true;
  arguments: Arguments;
  /** The request as it was narrowed. */
  request: AdmissionRequest;
  receipt: AdmissionReceipt;
  effect: SideEffect;
  /** It rejects only if `paid` is more than was reserved. A receipt that cannot be stored now is stored later. */
  finish(ending: Ending): Promise<Receipts>;
  /** The tool asks its client for input. A later round goes on under this admission. */
  pause(known?: Pick<Reservation, "mayHaveActed">): Promise<Receipts>;
}

export interface Ending {
  /** `done` settles. `none` releases all that the call took. `unknown` keeps its money reserved for a person to settle. */
  effect: "done" | "none" | "unknown";
  /** With `done`: a smaller amount than was reserved. */
  paid?: string | undefined;
  /** The SHA-256 of what the caller got, in hex. */
  outputHash?: string | undefined;
}

const UNAVAILABLE = ["REPLAY_STATE_UNAVAILABLE", "CONFIGURATION_UNAVAILABLE", "RECEIPT_UNAVAILABLE"];
const NO_RECEIPT = refuse("RECEIPT_UNAVAILABLE", "the guard could not store a receipt, so nothing was run");
const CANCELLED = refuse("DISPATCH_CANCELLED", "the client cancelled the call before it started");
const LONGEST_PAUSE_MS = 15 * 60 * 1000;
const RECOVER_EVERY_MS = 60 * 1000;
const RETRY_MS = 1000;

export class Gateway {
  private readonly queue: CommitQueue;
  private readonly outbox: Outbox | undefined;
  private readonly clock: () => number;
  private readonly timeoutMs: number;
  readonly onError: (error: unknown) => void;
  private recoveredAt = -Infinity;
  private recovering: Promise<void> | undefined;
  private cancelRetry: (() => void) | undefined;

  private constructor(
    private readonly options: GuardOptions,
    private readonly settings: LiveSettings,
  ) {
    const { store, receipts, timeoutMs = DEFAULT_TIMEOUT_MS, now = Date.now, onError = console.error } = options;
    [this.clock, this.timeoutMs, this.onError] = [now, timeoutMs, onError];
    this.queue = new CommitQueue(store, timeoutMs, now);
    this.outbox = receipts && new Outbox(receipts, store, this.queue, timeoutMs);
  }

  /** @throws InputError if an option, the policy, the trust bundle or the signing key is unusable. */
  static async open(options: GuardOptions): Promise<Gateway> {
    requireOptions("createGuard", options, GUARD_OPTIONS);
    requireOptions("createGuard's require", options.require, REQUIREMENTS);
    const gateway = new Gateway({ ...options }, await LiveSettings.open(options));
    await gateway.recover().catch(gateway.onError);
    return gateway;
  }

  /** It never rejects. */
  async admit(call: Call): Promise<Running | Stopped> {
    // A slow sender must not be judged by the settings and the time at which it began.
    const args = await readArguments(call);
    if (Math.abs(this.clock() - this.recoveredAt) >= RECOVER_EVERY_MS) await this.joinRecovery().catch(() => undefined);
    const configuration = await this.settings.current();
    const { hook, timeoutMs, require } = this.options;
    const now = this.tellTime();
    const retired = checkNotRetired(configuration, now);
    if (retired) {
      this.onError(retired.cause ?? new InputError(retired.message));
      return describeRefusal(retired);
    }
    const decided = await decideCall(call, args, { configuration, now, hook, timeoutMs, require });
    const admitting: Admitting = {
      call,
      decided,
      now,
      issuer: configuration,
      receiptsTo: this.outbox ? "outbox" : "log",
    };
    const stored = await this.store(admitting);
    if ("why" in stored) return stored;
    const { signed, refusal, holdId, reserved } = stored;
    if (refusal?.cause !== undefined) this.onError(refusal.cause);
    const isKept = reserved?.isResumed === true || !this.outbox || (await this.deliver(signed));
    if (!reserved || !decided.bound) return describeDecision(signed, holdId);

    const { bound, decision } = decided;
    const current = await this.settings.current();
    const verified =
      current.signatures === configuration.signatures
        ? { signed: decision.basis?.signed ?? [], caller: bound.caller }
        : await verifyAgain(bound, this.tellTime(), current);
    const times = { now: this.tellTime(), startBy: reserved.isResumed ? undefined : bound.caller?.startBy };
    const obstacle =
      (isKept ? undefined : NO_RECEIPT) ??
      (call.signal?.aborted ? CANCELLED : undefined) ??
      ("reason" in verified ? verified : checkBeforeStart(signed.receipt, verified, current, times));
    if (!obstacle) return this.start(call, signed, reserved, times.now);
    const closing = { ...describeCancellation(reserved.reservation, obstacle.reason), freesRequestId: !isKept };
    return describeRefusal(obstacle, await this.end(reserved.reservation, closing, signed, call));
  }

  /** The receipts of a recent call that had `keepsReceipts`, by the id of its admission receipt, as JSON text. */
  findReceipts(id: string): Promise<string | undefined> {
    const key = KEPT_RECEIPTS + id;
    return this.queue.run({ keys: [key], durable: false, run: (state) => state.get(key) });
  }

  /**
   * Stores what a failure left unstored, releases calls that waited too long for input, and delivers receipts that were
   * left behind. It runs by itself. Call it before you exit, or to learn why the store is unusable.
   */
  async recover(): Promise<void> {
    if (this.recovering) {
      // That round knows nothing of what has failed since it began, so a full one follows it.
      await this.recovering.catch(() => undefined);
      this.recoveredAt = -Infinity;
    }
    await this.joinRecovery();
  }

  private joinRecovery(): Promise<void> {
    return (this.recovering ??= this.recoverOnce().finally(() => (this.recovering = undefined)));
  }

  private async recoverOnce(): Promise<void> {
    const now = this.clock();
    // In a routine round, a young receipt is on its way from another replica.
    const cutoff = this.recoveredAt === -Infinity ? Infinity : now - RECOVER_EVERY_MS;
    try {
      await this.queue.flush();
      const values = await withDeadline(this.timeoutMs, () => this.options.store.list(RESERVATIONS, now));
      for (const reservation of values.map((value) => JSON.parse(value) as Reservation)) {
        if (!reservation.paused || epochMs(reservation.paused.until) >= now) continue;
        await this.followRotation();
        const closing = { ...describeCancellation(reservation, "INPUT_NOT_GIVEN"), closedAt: this.tellTime() };
        const post = await this.queue.run(closeReservation(reservation, closing, () => this.requireKey()));
        if (post && reservation.receiptsTo === "outbox") await this.outbox?.deliver(post);
      }
      await this.outbox?.drain(now, cutoff);
      this.recoveredAt = now;
    } catch (error) {
      this.recoverSoon();
      throw error;
    }
  }

  /** Before the next call, or in a second if none comes. */
  private recoverSoon(): void {
    this.recoveredAt = -Infinity;
    this.cancelRetry?.();
    this.cancelRetry = runLater(RETRY_MS, () => {
      if (this.recoveredAt === -Infinity) this.joinRecovery().catch(() => undefined);
    });
  }

  private async store(admitting: Admitting): Promise<Stored | Stopped> {
    const step = admitCall(admitting);
    let attempt: Stored | undefined;
    try {
      return await this.queue.run({ ...step, run: (transaction) => (attempt = step.run(transaction)) });
    } catch (cause) {
      this.onError(cause);
      this.recoverSoon();
      // The answer may have been lost and not the write. Nothing has run, so whatever was reserved is released.
      if (attempt?.reserved) {
        const closing = describeCancellation(attempt.reserved.reservation, "REPLAY_STATE_UNAVAILABLE");
        await this.end(attempt.reserved.reservation, { ...closing, freesRequestId: true }, attempt.signed);
      }
      return this.denyWithoutStore(admitting, cause);
    }
  }

  /** Such a receipt is in no chain, and is lost if the `receipts` option does not take it. */
  private async denyWithoutStore(admitting: Admitting, cause: unknown): Promise<Stopped> {
    const { decision } = admitting.decided;
    const verdict = decision.verdict.ok ? refuseForStore(cause) : decision.verdict;
    try {
      const receipt = draftCallReceipt(admitting, { verdict });
      const signed = await withDeadline(this.timeoutMs, () => signReceipt(receipt, admitting.issuer.key));
      await withDeadline(this.timeoutMs, () => this.options.receipts?.(signed));
      return describeDecision(signed);
    } catch (error) {
      this.onError(error);
      return describeRefusal(NO_RECEIPT);
    }
  }

  private start(
    call: Call,
    signed: Stored["signed"],
    reserved: NonNullable<Stored["reserved"]>,
    startedAt: string,
  ): Running {
    const { reservation, request, arguments: args } = reserved;
    const { effect } = reservation;
    // Taken before the handler can change them.
    const untouched = JSON.stringify({ request, arguments: args });
    return {
      ok: true,
      arguments: args,
      request,
      receipt: signed.receipt,
      effect,
      finish: async (ending) => {
        if (ending.paid !== undefined) checkPaid(ending.paid, effect);
        const [finishedAt, outputHash] = [this.tellTime(), ending.outputHash ?? NO_OUTPUT];
        const closing = { startedAt, finishedAt, outputHash, ...describeEnding(ending, effect) };
        await this.followRotation();
        return this.end(reservation, closing, signed, call);
      },
      pause: async (known) => {
        const [longest, end] = [new Date(this.clock() + LONGEST_PAUSE_MS).toISOString(), signed.receipt.expires_at];
        const kept = JSON.parse(untouched) as { request: AdmissionRequest; arguments: Arguments };
        const paused = { ...kept, admission: signed.content, until: compareInstants(end, longest) < 0 ? end : longest };
        await this.insist({
          keys: [reservation.key],
          durable: false,
          run: (state) =>
            isStillHeld(reservation, state) && handOver(reservation, { ...known, state: "paused", paused }, state),
        });
        return toReceipts(signed);
      },
    };
  }

  /** By now the call has been made or called off, so a failure here is only reported, and made good later. */
  private async end(
    reservation: Reservation,
    closing: Closing,
    admission: Stored["signed"],
    call?: Call,
  ): Promise<Receipts> {
    const step = closeReservation(reservation, closing, () => this.requireKey());
    const ended = await this.insist({
      ...step,
      run: (transaction) => {
        const post = step.run(transaction);
        if (post && call?.keepsReceipts) keepReceipts(transaction, this.clock(), admission, post);
        return { post };
      },
    });
    if (ended?.post && this.outbox) await this.deliver(ended.post);
    if (ended && !ended.post && call) {
      this.onError(
        new Error(`${reservation.admission.id} was settled by hand while it ran, and then ended as ${closing.outcome}`),
      );
    }
    return toReceipts(admission, ended?.post);
  }

  /** The key that signed an admission may be retired by the time that the call is closed. */
  private async followRotation(): Promise<void> {
    await withDeadline(this.timeoutMs, () => this.settings.current()).catch(this.onError);
  }

  /** Without one, the call stays open for a person to settle. */
  private requireKey(): ReceiptKey {
    const { latest } = this.settings;
    const retired = checkNotRetired(latest, this.tellTime());
    if (retired) throw new InputError(retired.message, { cause: retired.cause });
    return latest.key;
  }

  private async insist<T>(step: Step<T>): Promise<T | undefined> {
    try {
      return await this.queue.insist(step);
    } catch (error) {
      this.onError(error);
      this.recoverSoon();
      return undefined;
    }
  }

  private async deliver(signed: SignedReceipt): Promise<boolean> {
    try {
      await this.outbox?.deliver(signed);
      return true;
    } catch (error) {
      this.onError(error);
      this.recoverSoon();
      return false;
    }
  }

  private tellTime(): string {
    return new Date(this.clock()).toISOString();
  }
}

function describeEnding(
  { effect, paid }: Ending,
  reserved: SideEffect,
): Pick<Closing, "reservation" | "outcome" | "paid" | "code"> {
  if (effect === "done") return { reservation: "settled", outcome: "success", paid };
  if (effect === "none") return { reservation: "released", outcome: "failed", code: "NO_EFFECT" };
  return describeUnknownEffect(reserved);
}

function describeDecision(signed: Stored["signed"], holdId?: string): Stopped {
  const { outcome, reason_codes: codes, human_readable_summary: summary = "" } = signed.receipt.decision;
  const why = outcome === "deny" ? classify(codes[0]) : "held";
  return { ok: false, why, reasonCodes: [...codes], summary, receipts: toReceipts(signed), holdId };
}

function describeRefusal({ reason, message }: Refusal, receipts?: Receipts): Stopped {
  return { ok: false, why: classify(reason), reasonCodes: [reason], summary: message, receipts };
}

function classify(reason = ""): Stopped["why"] {
  if (reason === CANCELLED.reason) return "cancelled";
  return UNAVAILABLE.includes(reason) ? "unavailable" : "denied";
}
