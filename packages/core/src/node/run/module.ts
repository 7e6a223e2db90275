import { existsSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { Worker } from "node:worker_threads";
import { errorMessage, InputError } from "../../check/errors.js";
import { CallError, timeoutError } from "../../run/call-error.js";
import type { Callee, CalleeOptions } from "../../run/callee.js";
import { type Answers, type Batch, type Ending, type ThreadData, threadSource } from "./thread-source.js";

export interface ModuleOptions extends CalleeOptions {
  /** One sentence on what the module must export, shown when it cannot be used. */
  protocol: string;
  /** The properties to read from a reply that is an object, getters included. By default it crosses whole, as JSON. */
  fields?: readonly string[];
  /** Is told how long the module took over each answered call, without the wait for its turn. */
  onTiming?: (ms: number) => void;
}

interface Call {
  args: unknown[];
  /** It was under way with others when the thread broke down. Run alone, it shows whether it was the cause. */
  suspect: boolean;
  resolve(reply: unknown): void;
  reject(error: Error): void;
}

/** Calls cross to the thread in batches, which is much quicker than one by one. */
const BATCH_SIZE = 512;

/**
 * A module's default export, in a thread of its own. A hang, a crash or `process.exit` then costs one call, what the
 * module prints goes to stderr, and a timer that it leaves open ends with `close`. Throws if the module cannot be used.
 */
export async function moduleCallee(path: string, options: ModuleOptions): Promise<Callee> {
  if (!existsSync(path))
    throw new InputError(`cannot read ${path}: there is no such file or folder`, { reason: "not-found" });
  const callee = new ModuleCallee(path, options);
  await new Promise((resolve, reject) => callee.start({ resolve, reject }));
  return callee;
}

class ModuleCallee implements Callee {
  readonly width = BATCH_SIZE;
  private waiting: Call[] = [];
  private readonly sent = new Map<number, Call>();
  private lastId = 0;
  private thread: ModuleThread | undefined;
  private loading: Pick<Call, "resolve" | "reject"> | undefined;
  private refusal: Error | undefined;

  constructor(
    private readonly path: string,
    private readonly options: ModuleOptions,
  ) {}

  call(...args: unknown[]): Promise<unknown> {
    return new Promise((resolve, reject) => {
      if (this.refusal) reject(this.refusal);
      else if (this.waiting.push({ args, suspect: false, resolve, reject }) === 1) setImmediate(() => this.send());
    });
  }

  close(): Promise<void> {
    this.refuse(new InputError(`${this.path} was closed`, { reason: "interrupted" }));
    return Promise.resolve();
  }

  start(loading: NonNullable<typeof this.loading>): void {
    const { timeoutMs, fields } = this.options;
    this.loading = loading;
    this.thread = new ModuleThread(
      { url: pathToFileURL(this.path).href, timeoutMs, fields },
      { answer: this.receive.bind(this), breakdown: this.recover.bind(this) },
    );
  }

  private send(): void {
    const [first] = this.waiting;
    // While the thread has plenty to do, calls gather into a batch.
    if (!first || this.loading || this.sent.size > BATCH_SIZE / 4) return;
    if (!this.thread) return this.start({ resolve: () => undefined, reject: () => undefined });
    const [firstSent] = this.sent.values();
    if (firstSent && (first.suspect || firstSent.suspect)) return;
    const batch = this.waiting.splice(0, first.suspect ? 1 : Infinity);
    const firstId = this.lastId + 1;
    for (const call of batch) this.sent.set(++this.lastId, call);
    this.thread.send({ firstId, calls: batch.map(({ args }) => args), concurrency: this.options.concurrency });
  }

  private receive(id: number, ending: Ending, value: unknown): void {
    const call = this.loading ?? this.sent.get(id);
    if (typeof ending === "number") {
      if (!this.loading) this.options.onTiming?.(ending);
      call?.resolve(value);
    } else if (this.loading) return this.cannotLoad(String(value));
    else
      call?.reject(ending === "timeout" ? timeoutError(this.options.timeoutMs) : new CallError(ending, String(value)));
    this.loading = undefined;
    this.sent.delete(id);
    if (this.sent.size === BATCH_SIZE / 4) this.send();
    if (this.sent.size > 0) return;
    this.thread?.rest();
    this.send();
  }

  private recover(error: CallError, lastBegun: number): void {
    this.thread = undefined;
    if (this.loading) return this.cannotLoad(error.message);
    const calls = [...this.sent];
    this.sent.clear();
    // At least one call is charged, or a module that dies by itself would be started for ever.
    const suspects = calls.filter(([id], at) => id <= lastBegun || at === 0).map(([, call]) => call);
    for (const call of suspects) call.suspect = true;
    if (suspects.length === 1) calls.shift()?.[1].reject(error);
    this.waiting = [...calls.map(([, call]) => call), ...this.waiting];
    this.send();
  }

  private cannotLoad(problem: string): void {
    const { path, options } = this;
    this.refuse(
      new InputError(`cannot use ${path}: ${problem}`, { reason: "unusable-system", hint: options.protocol }),
    );
  }

  private refuse(error: Error): void {
    this.refusal ??= error;
    this.thread?.stop();
    for (const call of [this.loading, ...this.sent.values(), ...this.waiting.splice(0)]) call?.reject(error);
    this.sent.clear();
  }
}

const LOADING_MS = 120_000;
/** Lets the thread report its own time-outs before it is taken to hang. */
const GRACE_MS = 500;

interface ThreadEvents {
  answer(id: number, ending: Ending, value: unknown): void;
  /** The thread has ended or hung, and is gone. Calls up to `lastBegun` had reached the user's code. */
  breakdown(error: CallError, lastBegun: number): void;
}

/** One life of a user's module in a worker, under a watchdog. */
class ModuleThread {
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
    this.worker.on("message", ({ ids, endings, values }: Answers) => {
      this.watchdog?.refresh();
      ids.forEach((id, index) => {
        if (!this.stopped) events.answer(id, endings[index] ?? "error", values[index]);
      });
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
    this.watchdog = setTimeout(() => this.fail(timeoutError(timeoutMs)), Math.min(timeoutMs + GRACE_MS, 2 ** 31 - 1));
  }

  private fail(error: CallError): void {
    if (this.stopped) return;
    this.stop();
    this.events.breakdown(error, Atomics.load(this.begun, 0));
  }
}
