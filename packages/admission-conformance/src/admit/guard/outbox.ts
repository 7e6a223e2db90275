// Hands receipts to the `receipts` option. Each waits in the store until it has been taken, so none is lost.
import { epochMs } from "@crossfoot/core/formats";
import { withDeadline } from "@crossfoot/core/run";
import { parseSpelledJson } from "@crossfoot/core/json";
import { readLoggedReceipt, readLogLink } from "../../wire/receipt-log.js";
import type { Receipt, SignedReceipt } from "../receipts.js";
import { type CommitQueue, OUTBOX } from "../store/commit-queue.js";
import type { StateStore } from "../store/store.js";

/**
 * Keeps a receipt. If it throws for an admission receipt, the handler does not run. A receipt that it did not take is
 * offered again, and after a crash it may be offered one that it has.
 */
export type ReceiptStore = (signed: SignedReceipt) => void | Promise<void>;

export class Outbox {
  private readonly underWay = new Set<string>();

  constructor(
    private readonly save: ReceiptStore,
    private readonly store: StateStore,
    private readonly queue: CommitQueue,
    private readonly timeoutMs: number,
  ) {}

  /** Rejects if the receipt was not taken. */
  async deliver(signed: SignedReceipt): Promise<void> {
    const id = signed.receipt.receipt_id;
    this.underWay.add(id);
    try {
      await withDeadline(this.timeoutMs, () => this.save(signed));
    } catch (error) {
      this.underWay.delete(id);
      throw error;
    }
    const forget = this.queue.insist({
      keys: [],
      durable: false,
      run: (state) => state.set(OUTBOX + id, undefined, 0),
    });
    // The receipt is safe by now, and the queue tries again by itself.
    await forget.catch(() => undefined);
    this.underWay.delete(id);
  }

  /** Delivers, in order, what was left behind and was issued by `cutoff`. It stops at the first failure. */
  async drain(now: number, cutoff = Infinity): Promise<void> {
    const lines = await withDeadline(this.timeoutMs, () => this.store.list(OUTBOX, now));
    const left = lines
      .map(parseLogLine)
      .filter(({ receipt }) => !this.underWay.has(receipt.receipt_id) && epochMs(receipt.issued_at) <= cutoff);
    const place = ({ receipt }: SignedReceipt): number => readLogLink(receipt)?.entry ?? 0;
    for (const signed of left.sort((a, b) => place(a) - place(b))) await this.deliver(signed);
  }
}

/** A line that this store's own guard wrote. */
function parseLogLine(line: string): SignedReceipt {
  const receipt = parseSpelledJson(line) as Receipt;
  const signed = receipt.receipt_type === "post_execution" ? readLoggedReceipt(receipt) : undefined;
  if (signed) delete receipt.proof;
  return { receipt, content: line, ...signed };
}
