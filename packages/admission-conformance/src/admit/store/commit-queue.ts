// Group commit: the steps that wait are run in order, their receipts are signed together, and one update stores them all.
import { InputError } from "@crossfoot/core";
import { withDeadline } from "@crossfoot/core/run";
import { sha256Hex } from "../../check/canonical/digest.js";
import { formatLogLine, type LogLink } from "../../wire/receipt-log.js";
import { prepareReceipt, type Receipt, type ReceiptKey, type SignedReceipt } from "../receipts.js";
import type { Commit, StateStore, StateWrite } from "./store.js";

/** The state as a step sees it, with what the steps before it wrote. */
export interface State {
  get(key: string): string | undefined;
  /** A function is called again once the receipts are signed, so the value can hold a signature. */
  set(key: string, value: string | (() => string) | undefined, keepUntil: number): void;
}

/** Where a receipt is kept. One in the log or the outbox is a link of the store's chain. */
export type Destination = "log" | "outbox" | "caller";

export interface Transaction extends State {
  /** The result gets its `content` and `proof` before the commit is stored. */
  issue<R extends Receipt>(receipt: R, key: ReceiptKey, to: Destination): SignedReceipt<R>;
}

export interface Step<T> {
  /** Every key that `run` reads. */
  keys: readonly string[];
  /** Whether to wait for the disk. A step that spends must. One that may be lost in a power cut need not. */
  durable: boolean;
  /** It may be called more than once, and the last call counts. If it throws, it changes nothing. */
  run(transaction: Transaction): T;
}

/** Every commit changes it, so a late write from a lost connection can never land after a newer one. */
interface Head extends LogLink {
  commit: number;
}

interface Waiting {
  step: Step<unknown>;
  isInsistent: boolean;
  resolve(value: unknown): void;
  reject(error: unknown): void;
}

interface Write {
  value: string | (() => string) | undefined;
  keepUntil: number;
}

interface Unsigned {
  signed: SignedReceipt;
  sign: () => Promise<void>;
  to: Destination;
}

/** Signed receipts that the guard's `receipts` option has not yet taken. */
export const OUTBOX = "outbox:";

const HEAD = "head";
const LARGEST_BATCH = 128;
const RETRY_MS = 1000;

export class CommitQueue {
  private waiting: Waiting[] = [];
  /** Insistent steps that have failed. They go first in the next batch. */
  private owed: Waiting[] = [];
  private isWorking = false;
  private cancelRetry: (() => void) | undefined;
  private lastSeen: Head | undefined;

  constructor(
    private readonly store: StateStore,
    private readonly timeoutMs: number,
    private readonly clock: () => number,
  ) {}

  /** If this rejects after `step.run` has returned, the step may have been stored all the same. */
  run<T>(step: Step<T>): Promise<T> {
    return this.add(step, false);
  }

  /** As `run`, but a step that could not be stored is tried again until it is. A second run of it must do no harm. */
  insist<T>(step: Step<T>): Promise<T> {
    return this.add(step, true);
  }

  /** Tries once more what is owed. It rejects if the store is still unusable. */
  flush(): Promise<void> {
    return this.run({ keys: [], durable: false, run: () => undefined });
  }

  private add<T>(step: Step<T>, isInsistent: boolean): Promise<T> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ step, isInsistent, resolve, reject });
      if (!this.isWorking) void this.work();
    });
  }

  private async work(): Promise<void> {
    this.isWorking = true;
    this.cancelRetry?.();
    do {
      const batch = [...this.owed.splice(0), ...this.waiting.splice(0, LARGEST_BATCH)];
      try {
        for (const answer of await this.commit(batch)) answer();
      } catch (error) {
        // Those that came meanwhile have waited too, and would each sit out a time-out of their own.
        const failed = [...batch, ...this.waiting.splice(0)];
        this.owed = failed.filter(({ isInsistent }) => isInsistent);
        for (const waiting of failed) waiting.reject(error);
      }
    } while (this.waiting.length > 0);
    this.isWorking = false;
    if (this.owed.length > 0) this.cancelRetry = runLater(RETRY_MS, () => void this.flush().catch(() => undefined));
  }

  private async commit(batch: readonly Waiting[]): Promise<(() => void)[]> {
    const wanted = new Set([HEAD]);
    for (const { step } of batch) for (const key of step.keys) wanted.add(key);
    const keys = [...wanted];
    let last: Batch | undefined;
    let isAbandoned = false;
    const requireWanted = (): void => {
      if (isAbandoned) throw new Error("the store answered too late");
    };
    const change = async (values: readonly (string | undefined)[]): Promise<Commit> => {
      requireWanted();
      const stored = new Map(keys.map((key, index) => [key, values[index]]));
      const attempt = (last = new Batch(stored, this.readHead(stored.get(HEAD))));
      for (const waiting of batch) attempt.run(waiting);
      const commit = await withDeadline(this.timeoutMs, () => attempt.finish());
      requireWanted();
      return commit;
    };
    try {
      await withDeadline(this.timeoutMs, () => this.store.update(keys, change, this.clock()));
    } finally {
      isAbandoned = true;
    }
    if (!last) throw new Error("the store's update did not call its change function");
    this.lastSeen = last.head;
    return last.answers;
  }

  private readHead(value: string | undefined): Head {
    const head = value === undefined ? undefined : (JSON.parse(value) as Head);
    const seen = this.lastSeen;
    if (seen && (head?.id !== seen.id || head.commit < seen.commit)) {
      const hint = "Restore its data. To go on with what it holds now, and so refill budgets, restart this process.";
      throw new InputError("the store has forgotten what it confirmed earlier", { reason: "unusable-system", hint });
    }
    this.lastSeen = head;
    return head ?? { id: crypto.randomUUID(), entry: 1, commit: 0 };
  }
}

/** One attempt at a commit. */
class Batch {
  readonly answers: (() => void)[] = [];
  private readonly writes = new Map<string, Write>();
  private readonly logged: SignedReceipt[] = [];
  private readonly signing: Promise<void>[] = [];
  private durable = false;

  constructor(
    private readonly stored: ReadonlyMap<string, string | undefined>,
    public head: Head,
  ) {}

  run(waiting: Waiting): void {
    const writes = new Map<string, Write>();
    const receipts: Unsigned[] = [];
    let { head } = this;
    const transaction: Transaction = {
      get: (key) => {
        const write = writes.get(key) ?? this.writes.get(key);
        return write ? resolveValue(write) : this.stored.get(key);
      },
      set: (key, value, keepUntil) => void writes.set(key, { value, keepUntil }),
      issue(receipt, key, to) {
        const { commit, ...link } = head;
        if (to !== "caller") Object.assign(receipt, { log: link });
        const { signed, payload, sign } = prepareReceipt(receipt, key);
        receipts.push({ signed, sign, to });
        if (to !== "caller") head = { id: link.id, entry: link.entry + 1, previous: sha256Hex(payload), commit };
        if (to === "outbox") transaction.set(OUTBOX + receipt.receipt_id, () => formatLogLine(signed), Infinity);
        return signed;
      },
    };
    try {
      const result = waiting.step.run(transaction);
      for (const [key, write] of writes) this.writes.set(key, write);
      for (const { signed, sign, to } of receipts) {
        // A signer with threads of its own works on this while the next step runs.
        this.signing.push(sign());
        if (to === "log") this.logged.push(signed);
      }
      this.head = head;
      this.durable ||= waiting.step.durable;
      this.answers.push(() => waiting.resolve(result));
    } catch (error) {
      this.answers.push(() => waiting.reject(error));
    }
  }

  async finish(): Promise<Commit> {
    await Promise.all(this.signing);
    this.head = { ...this.head, commit: this.head.commit + 1 };
    const writes: StateWrite[] = [{ key: HEAD, value: JSON.stringify(this.head), keepUntil: Infinity }];
    for (const [key, write] of this.writes)
      writes.push({ key, value: resolveValue(write), keepUntil: write.keepUntil });
    return { writes, receipts: this.logged.map(formatLogLine), durable: this.durable };
  }
}

function resolveValue({ value }: Write): string | undefined {
  return typeof value === "function" ? value() : value;
}

/** A timer that keeps no process alive. The result cancels it. */
export function runLater(delayMs: number, work: () => void): () => void {
  const timer = setTimeout(work, delayMs);
  (timer as { unref?: () => void }).unref?.();
  return () => clearTimeout(timer);
}
