import { Worker } from "node:worker_threads";
import { errorMessage } from "../../check/errors.js";
import { CallError, noAnswer } from "../../run/call-error.js";
import { type Batch, type ThreadData, type ThreadMessage, threadSource } from "./thread-source.js";

const LOADING_MS = 120_000;
/** Lets the thread report its own time-outs before it is taken to hang. */
const GRACE_MS = 500;

export interface ThreadEvents {
  message(message: ThreadMessage): void;
  /** The thread has ended or hung, and is gone. Calls up to `lastBegun` had reached the user's code. */
  breakdown(error: CallError, lastBegun: number): void;
}

/** One life of a user's module in a worker, under a watchdog. */
export class ModuleThread {
  private readonly worker: Worker;
  private readonly begun = new Int32Array(new SharedArrayBuffer(4));
  private readonly timeoutMs: number;
  private watchdog: NodeJS.Timeout | undefined;
  private stopped = false;

  constructor(
    data: Omit<ThreadData, "begun">,
    private readonly events: ThreadEvents,
  ) {
    this.timeoutMs = data.timeoutMs;
    const workerData: ThreadData = { ...data, begun: this.begun };
    this.worker = new Worker(threadSource(), { eval: true, workerData, stdout: true, execArgv: [] });
    // Standard output is for results.
    this.worker.stdout.on("data", (chunk: Buffer) => process.stderr.write(chunk));
    this.worker.on("message", (messages: ThreadMessage[]) => {
      this.watchdog?.refresh();
      for (const message of messages) if (!this.stopped) events.message(message);
    });
    // An error can overtake the last replies, and the exit cannot.
    let thrown: string | undefined;
    this.worker.on("error", (error) => (thrown = errorMessage(error)));
    this.worker.on("exit", (status) =>
      this.fail(new CallError("crash", thrown ?? `the module exited with status ${status}`)),
    );
    this.watch(Math.max(LOADING_MS, data.timeoutMs));
  }

  send(batch: Batch): void {
    this.worker.postMessage(batch);
    if (!this.watchdog) this.watch(this.timeoutMs);
  }

  /** No answer is due, so silence is no hang. */
  rest(): void {
    clearTimeout(this.watchdog);
    this.watchdog = undefined;
  }

  stop(): void {
    this.stopped = true;
    this.rest();
    this.worker.unref();
    void this.worker.terminate();
  }

  private watch(timeoutMs: number): void {
    this.watchdog = setTimeout(() => this.fail(noAnswer(timeoutMs)), Math.min(timeoutMs + GRACE_MS, 2 ** 31 - 1));
  }

  private fail(error: CallError): void {
    if (this.stopped) return;
    this.stop();
    this.events.breakdown(error, Atomics.load(this.begun, 0));
  }
}
