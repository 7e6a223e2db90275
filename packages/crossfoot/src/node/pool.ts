import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import type { Piece } from "@crossfoot/core/read";
import type { TextOptions } from "../check.js";
import type { Batch } from "./batch.js";
import { unpackFindings } from "./packed-findings.js";
import { workerFile } from "./worker-file.js";

export interface Job {
  piece: Piece;
  options: TextOptions;
}

export type Answer = Omit<Batch, "findings"> & { findings: string };

interface Thread {
  worker: Worker;
  ready: boolean;
  waiting: { resolve: (batch: Batch) => void; reject: (error: Error) => void }[];
}

/** Enough that a thread never idles while the main one is busy with a piece of its own. */
const JOBS_PER_THREAD = 3;
const MOST_DEFAULT_JOBS = 4;

/** Threads that take pieces off the main one. A thread that is not ready, or has died, is simply not used. */
export class Pool {
  private readonly threads: Thread[];

  /** `jobs` counts the main thread too. */
  constructor(jobs = Math.min(availableParallelism(), MOST_DEFAULT_JOBS)) {
    this.threads = Array.from({ length: jobs - 1 }, startThread);
  }

  get capacity(): number {
    return this.threads.length * JOBS_PER_THREAD;
  }

  /** Undefined if every thread is busy. */
  offer({ piece, options }: Job): Promise<Batch> | undefined {
    const thread = this.threads.find(({ ready, waiting }) => ready && waiting.length < JOBS_PER_THREAD);
    if (!thread) return undefined;
    // The piece shares its buffer with its neighbours, so only a copy can be handed over.
    const bytes = new Uint8Array(piece.bytes);
    thread.worker.postMessage({ piece: { ...piece, bytes }, options } satisfies Job, [bytes.buffer]);
    return new Promise((resolve, reject) => thread.waiting.push({ resolve, reject }));
  }

  close(): void {
    for (const { worker } of this.threads) void worker.terminate();
  }
}

function startThread(): Thread {
  const thread: Thread = { worker: new Worker(workerFile, { execArgv: [] }), ready: false, waiting: [] };
  thread.worker.on("message", (message: Answer | "ready") => {
    if (message === "ready") thread.ready = true;
    else thread.waiting.shift()?.resolve({ ...message, findings: unpackFindings(message.findings) });
  });
  thread.worker.on("error", (error) => {
    thread.ready = false;
    for (const { reject } of thread.waiting.splice(0)) reject(error);
  });
  return thread;
}
