import type { Worker } from "node:worker_threads";
import type { Piece } from "@crossfoot/core/read";
import { type TextOptions, withKinds } from "../check.js";
import { type Batch, checkPiece } from "./batch.js";
import { unpackFindings } from "./packed-findings.js";
import { findWorkerFile } from "./worker-file.js";

export interface Job {
  piece: Piece;
  options: TextOptions;
}

export type Answer = Omit<Batch, "findings"> & { findings: string };

interface Queued {
  batch: Batch | Promise<Batch>;
  isReady: boolean;
}

/** Less input than this is checked before a thread has started and warmed up. */
const BYTES_WORTH_THREADS = 64 * 1024 * 1024;
/** V8 compiles for each thread on a further one, so with two cores a thread takes longer to pay. */
const BYTES_WORTH_TWO_CORES = 256 * 1024 * 1024;
/** The same for a user who has asked for threads, and may have cores to spare. */
const BYTES_FOR_JOBS_ASKED = 8 * 1024 * 1024;
const MOST_DEFAULT_JOBS = 4;
/** Enough that a thread never idles while the main one is busy with a piece of its own. */
const JOBS_PER_THREAD = 3;
/** How far the main thread may run ahead of the oldest piece that another still has. */
const QUEUED_PER_THREAD = 4 * JOBS_PER_THREAD;

/** Shares pieces between this thread and others, and hands the batches on in the order of the pieces. */
export class Scheduler {
  private threads: Thread[] | undefined;
  private bytesSeen = 0;
  private readonly queue: Queued[] = [];

  /** `jobs` counts the main thread too. */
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
    const threads = (this.threads ??= startThreads(this.jobs, Math.max(this.bytesExpected, this.bytesSeen))) ?? [];
    // Their answers arrive only when the event loop turns.
    if (threads.length > 0) await new Promise(setImmediate);
    const free = threads.find(({ hasRoom }) => hasRoom);
    const queued: Queued = free
      ? { batch: free.check({ piece, options }).finally(() => (queued.isReady = true)), isReady: false }
      : { batch: await checkPiece(piece, withKinds(options)), isReady: true };
    this.queue.push(queued);
    await this.drain(QUEUED_PER_THREAD * threads.length);
  }

  /** Hands on the batches that are ready, and waits for others until no more than `room` are left. */
  async drain(room = 0): Promise<void> {
    for (let [next] = this.queue; next && (next.isReady || this.queue.length > room); [next] = this.queue) {
      this.queue.shift();
      this.onBatch(await next.batch);
    }
  }

  close(): void {
    for (const { worker } of this.threads ?? []) void worker.terminate();
  }
}

/** Undefined while `bytes` are too few. Node's modules are loaded here, since most runs need no thread. */
function startThreads(jobs: number | undefined, bytes: number): Thread[] | undefined {
  if (bytes < (jobs === undefined ? BYTES_WORTH_THREADS : BYTES_FOR_JOBS_ASKED)) return undefined;
  const count = jobs ?? Math.min(process.getBuiltinModule("node:os").availableParallelism(), MOST_DEFAULT_JOBS);
  if (count === 1) return [];
  if (count === 2 && jobs === undefined && bytes < BYTES_WORTH_TWO_CORES) return undefined;
  const { Worker } = process.getBuiltinModule("node:worker_threads");
  return Array.from({ length: count - 1 }, () => new Thread(new Worker(findWorkerFile(), { execArgv: [] })));
}

/** A thread that is not ready, or has died, is simply not used. */
class Thread {
  private isReady = false;
  /** A new buffer for each piece would make both threads collect their whole heaps again and again. */
  private readonly spareBuffers: SharedArrayBuffer[] = [];
  private readonly waiting: { resolve: (batch: Batch) => void; reject: (error: Error) => void }[] = [];

  constructor(readonly worker: Worker) {
    worker.on("message", (message: Answer | "ready") => {
      if (message === "ready") this.isReady = true;
      else this.waiting.shift()?.resolve({ ...message, findings: unpackFindings(message.findings) });
    });
    worker.on("error", (error) => {
      this.isReady = false;
      for (const { reject } of this.waiting.splice(0)) reject(error);
    });
  }

  get hasRoom(): boolean {
    return this.isReady && this.waiting.length < JOBS_PER_THREAD;
  }

  /** If the thread dies, the piece is checked here. */
  async check({ piece: lent, options }: Job): Promise<Batch> {
    const { length } = lent.bytes;
    const spare = this.spareBuffers.pop();
    const buffer = spare && spare.byteLength >= length ? spare : new SharedArrayBuffer(2 * length);
    const piece = { ...lent, bytes: new Uint8Array(buffer, 0, length) };
    piece.bytes.set(lent.bytes);
    this.worker.postMessage({ piece, options } satisfies Job);
    try {
      return await new Promise((resolve, reject) => this.waiting.push({ resolve, reject }));
    } catch {
      return await checkPiece(piece, withKinds(options));
    } finally {
      this.spareBuffers.push(buffer);
    }
  }
}
