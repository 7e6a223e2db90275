import { pathToFileURL } from "node:url";
import { Worker } from "node:worker_threads";
import { errorMessage, InputError } from "@crossfoot/core";
import { type Batch, type ThreadData, type ThreadMessage, threadSource } from "./thread-source.js";
import { noAnswer, type Session } from "./system.js";

const LOADING_MS = 120_000;
/** Lets the thread report its own time-outs before it is taken to hang. */
const GRACE_MS = 500;

interface Breakdown {
  cause: "timeout" | "crash";
  problem: string;
}

type Answer = Extract<ThreadMessage, { at: number }>;

/** Starts the module in a worker, watches it, and starts it again after a breakdown. */
export class FilterThread {
  private worker: Worker | undefined;
  private counter = new Int32Array(1) as Int32Array;
  private onMessage: (message: ThreadMessage) => void = () => undefined;
  private onBreakdown: (breakdown: Breakdown) => void = () => undefined;

  constructor(
    private readonly path: string,
    private readonly session: Session,
  ) {}

  get started(): number {
    return Atomics.load(this.counter, 0);
  }

  /** Resolves when every text is answered, or with why the thread broke down. */
  async run(batch: Batch, answer: (message: Answer) => void): Promise<Breakdown | undefined> {
    if (!this.worker) await this.start();
    let waiting = batch.texts.length;
    Atomics.store(this.counter, 0, 0);
    this.worker?.postMessage(batch);
    return this.listen(this.session.timeoutMs, (message) => {
      if ("at" in message) answer(message);
      return "at" in message && --waiting === 0;
    });
  }

  stop(): void {
    this.worker?.unref();
    void this.worker?.terminate();
    this.worker = undefined;
  }

  private async start(): Promise<void> {
    this.counter = new Int32Array(new SharedArrayBuffer(4));
    const workerData: ThreadData = {
      url: pathToFileURL(this.path).href,
      timeoutMs: this.session.timeoutMs,
      started: this.counter,
    };
    const worker = new Worker(threadSource(), { eval: true, workerData, stdout: true, execArgv: [] });
    this.worker = worker;
    const crashed = (problem: string): void => {
      if (this.worker !== worker) return;
      this.stop();
      this.onBreakdown({ cause: "crash", problem });
    };
    // Standard output is for results.
    worker.stdout.on("data", (chunk: Buffer) => process.stderr.write(chunk));
    worker.on("message", (message: ThreadMessage) => this.worker === worker && this.onMessage(message));
    // An error can overtake the last replies, and the exit cannot.
    let thrown: string | undefined;
    worker.on("error", (error) => (thrown = errorMessage(error)));
    worker.on("exit", (status) => crashed(thrown ?? `the module exited with status ${status}`));
    let problem: string | undefined;
    const breakdown = await this.listen(Math.max(LOADING_MS, this.session.timeoutMs), (message) => {
      if (message.type === "unusable") problem = message.problem;
      return true;
    });
    problem ??= breakdown?.problem;
    if (problem !== undefined) {
      throw new InputError(`cannot use ${this.path}: ${problem}`, {
        hint: "A filter module has: export default (text) => maskedText",
      });
    }
  }

  private listen(timeoutMs: number, isLast: (message: ThreadMessage) => boolean): Promise<Breakdown | undefined> {
    return new Promise((resolve, reject) => {
      const watchdog = setTimeout(() => {
        this.stop();
        resolve({ cause: "timeout", problem: noAnswer(timeoutMs) });
      }, timeoutMs + GRACE_MS);
      this.onBreakdown = (breakdown) => {
        clearTimeout(watchdog);
        resolve(breakdown);
      };
      this.onMessage = (message) => {
        try {
          if (!isLast(message)) return void watchdog.refresh();
          resolve(undefined);
        } catch (error) {
          reject(error instanceof Error ? error : new Error(errorMessage(error)));
        }
        clearTimeout(watchdog);
      };
    });
  }
}
