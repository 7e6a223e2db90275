import { InputError } from "../check/errors.js";
import { timeoutError } from "./call-error.js";

const LONGEST_STRETCH_MS = 50;

/** Throws an `InputError` with the reason `interrupted` once `signal` is aborted. */
export function throwIfInterrupted(signal: AbortSignal | undefined): void {
  if (signal?.aborted) throw new InputError("interrupted", { reason: "interrupted", cause: signal.reason });
}

/** Ends early if `signal` is aborted, and then throws. */
export async function sleep(ms: number, signal?: AbortSignal): Promise<void> {
  throwIfInterrupted(signal);
  await new Promise<void>((resolve) => {
    const wake = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", wake);
      resolve();
    };
    const timer = setTimeout(wake, ms);
    signal?.addEventListener("abort", wake);
  });
  throwIfInterrupted(signal);
}

/**
 * What `work` gives, or a `CallError` once the time is over. That cannot stop work that never yields; a module in a
 * thread of its own can be stopped.
 */
export async function withDeadline<T>(timeoutMs: number, work: () => T | PromiseLike<T>): Promise<T> {
  const result = work();
  if (typeof (result as PromiseLike<T> | null | undefined)?.then !== "function") return result;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const late = new Promise<never>(
    (_, reject) => (timer = setTimeout(() => reject(timeoutError(timeoutMs)), timeoutMs)),
  );
  try {
    return await Promise.race([result, late]);
  } finally {
    clearTimeout(timer);
  }
}

let nextBreath = 0;
/** All who are waiting share one timer. */
let breath: Promise<void> | undefined;

/** Await this in a long loop. Now and then it lets the event loop turn, without which Ctrl+C is never seen. */
export function yieldToEventLoop(signal?: AbortSignal): Promise<void> | undefined {
  throwIfInterrupted(signal);
  if (performance.now() < nextBreath) return undefined;
  breath ??= sleep(0).then(() => {
    nextBreath = performance.now() + LONGEST_STRETCH_MS;
    breath = undefined;
  });
  return breath.then(() => throwIfInterrupted(signal));
}
