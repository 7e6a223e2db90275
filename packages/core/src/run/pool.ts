import { watchHeap } from "#heap";
// By name: in the CLI's CommonJS bundle, the default import of an ES module is its whole namespace.
import { limitFunction } from "p-limit";
import { isInputError, type InputError } from "../check/errors.js";
import { option, type OptionsOf, requireOptions } from "../check/options.js";
import { type Failure, toFailure } from "./call-error.js";
import { yieldToEventLoop } from "./time.js";

const POOL_OPTIONS = {
  /** Jobs under way at once; 4 by default. */
  concurrency: option.integer(1),
  /** Once it is aborted, no new job starts. */
  signal: option.signal,
};

export type PoolOptions = OptionsOf<typeof POOL_OPTIONS>;

const DEFAULT_CONCURRENCY = 4;
const MOST_CONCURRENCY = 4096;
const BYTES_OF_A_JOB = 1024;
const MOST_FAILURES_IN_A_ROW = 8;

function chooseConcurrency(options: PoolOptions): number {
  requireOptions("a run", options, POOL_OPTIONS);
  return Math.min(options.concurrency ?? DEFAULT_CONCURRENCY, MOST_CONCURRENCY);
}

/**
 * Works through `jobs` in order, several at once. Jobs are drawn as they are needed, so a million cost no more memory
 * than ten. After a throw no new job starts, and the error is passed on when those under way have ended.
 */
export async function forEachJob<Job>(
  jobs: Iterable<Job>,
  options: PoolOptions,
  work: (job: Job) => void | Promise<void>,
): Promise<void> {
  const queue = jobs[Symbol.iterator]();
  const errors: unknown[] = [];
  async function lane(): Promise<void> {
    try {
      for (let next = queue.next(); !next.done; next = queue.next()) {
        const pause = yieldToEventLoop(options.signal);
        if (pause) await pause;
        if (errors.length > 0) return;
        watchHeap(BYTES_OF_A_JOB);
        await work(next.value);
      }
    } catch (error) {
      errors.push(error);
    }
  }
  await Promise.all(Array.from({ length: chooseConcurrency(options) }, lane));
  if (errors.length > 0) throw errors[0];
}

/** `asked` is false for a call that was not made, because the calls had stopped. */
export type Outcome<T> = { ok: true; value: T } | ({ ok: false; asked: boolean } & Failure);

/** Calls to one party, such as an agent or a judge: few at a time, and none once it is plain that they cannot succeed. */
export class Calls {
  /** Why no more calls are made, with the error if the party cannot be used at all. */
  stopped: { message: string; error?: InputError } | undefined;
  private readonly limit: <T>(call: () => Promise<T>) => Promise<T>;
  private readonly signal: AbortSignal | undefined;
  private failuresInARow = 0;

  constructor(
    private readonly party: string,
    options: PoolOptions = {},
  ) {
    this.limit = limitFunction((call: () => Promise<unknown>) => call(), {
      concurrency: chooseConcurrency(options),
    }) as Calls["limit"];
    this.signal = options.signal;
  }

  /** Never throws. An error fails this call only; an `InputError`, or eight failures in a row, also stops the rest. */
  make<T>(call: () => T | Promise<T>): Promise<Outcome<T>> {
    return this.limit(async (): Promise<Outcome<T>> => {
      if (this.stopped) {
        return { ok: false, asked: false, reason: "error", message: `not asked, since ${this.stopped.message}` };
      }
      try {
        await yieldToEventLoop(this.signal);
        const value = await call();
        this.failuresInARow = 0;
        return { ok: true, value };
      } catch (error) {
        return { ok: false, asked: true, ...this.failed(error) };
      }
    });
  }

  private failed(error: unknown): Failure {
    const failure = toFailure(error);
    const { party } = this;
    if (failure.reason === "unusable-answer") {
      this.failuresInARow = 0;
      return { ...failure, message: `the ${party}'s answer ${failure.message}` };
    }
    if (isInputError(error)) {
      const why = error.reason === "interrupted" ? "the run was interrupted" : `the ${party} cannot be used`;
      this.stopped ??= { message: error.reason === "interrupted" ? why : `${why}: ${failure.message}`, error };
    } else if (++this.failuresInARow >= MOST_FAILURES_IN_A_ROW) {
      this.stopped ??= { message: `the ${party} failed ${MOST_FAILURES_IN_A_ROW} times in a row: ${failure.message}` };
    }
    return { ...failure, message: `the ${party} failed: ${failure.message}` };
  }
}
