import type { Piece } from "@crossfoot/core/read";
import { type TextOptions, withKinds } from "../check.js";
import { type Batch, checkPiece } from "./batch.js";
import type { Pool } from "./pool.js";

/** Less input than this is checked before a thread has started and warmed up. */
const BYTES_WORTH_THREADS = 64 * 1024 * 1024;
/** The same for a user who has asked for threads, and may have cores to spare. */
const BYTES_FOR_JOBS_ASKED = 8 * 1024 * 1024;

interface Slot {
  batch?: Batch;
  pending?: Promise<void>;
}

/** Shares pieces between this thread and a pool, and hands the batches on in the order of the pieces. */
export class Scheduler {
  private pool: Pool | undefined;
  private bytesSeen = 0;
  private readonly slots: Slot[] = [];

  constructor(
    private readonly jobs: number | undefined,
    private readonly bytesExpected: number,
    private readonly onBatch: (batch: Batch) => void,
  ) {}

  async add(piece: Piece, options: TextOptions): Promise<void> {
    if (piece.layout !== "lines") {
      await this.drain();
      const onFull = (findings: Batch["findings"]): void => this.onBatch({ findings, counts: new Map() });
      this.onBatch(await checkPiece(piece, withKinds(options), onFull));
      return;
    }
    this.bytesSeen += piece.bytes.length;
    const least = this.jobs === undefined ? BYTES_WORTH_THREADS : BYTES_FOR_JOBS_ASKED;
    const large = Math.max(this.bytesExpected, this.bytesSeen) >= least;
    if (large && !this.pool && this.jobs !== 1) this.pool = new (await import("./pool.js")).Pool(this.jobs);
    // The pool's answers arrive only when the event loop turns.
    if (this.pool) await new Promise(setImmediate);
    const here = (): Promise<Batch> => checkPiece(piece, withKinds(options));
    const slot: Slot = {};
    const elsewhere = this.pool?.offer({ piece, options });
    if (elsewhere) slot.pending = elsewhere.catch(here).then((batch) => void (slot.batch = batch));
    else slot.batch = await here();
    this.slots.push(slot);
    await this.drain(4 * (this.pool?.capacity ?? 0));
  }

  /** Hands on all that is ready, and waits until no more than `room` pieces are outstanding. */
  async drain(room = 0): Promise<void> {
    for (let [slot] = this.slots; slot && (slot.batch ?? this.slots.length > room); [slot] = this.slots) {
      await slot.pending;
      this.slots.shift();
      if (slot.batch) this.onBatch(slot.batch);
    }
  }

  close(): void {
    this.pool?.close();
  }
}
