import { withDeadline } from "./time.js";

/** A user's function, module or command, behind one interface. */
export interface Callee {
  /** How many calls are worth having under way. Give it to `forEachJob` as the concurrency. */
  readonly width: number;
  /** Throws a `CallError` if this call failed, and an `InputError` if the callee cannot be used at all. */
  call(...args: unknown[]): Promise<unknown>;
  /** Leaves nothing running. */
  close(): Promise<void>;
}

export interface CalleeOptions {
  /** For each call, from when the user's code is given it. */
  timeoutMs: number;
  /** Calls that the user's code is given at once. */
  concurrency: number;
}

/** A function in this thread. What it throws is passed on as it is. */
export function functionCallee(
  target: (...args: never[]) => unknown,
  { timeoutMs, concurrency }: CalleeOptions,
): Callee {
  return {
    width: concurrency,
    call: (...args) => withDeadline(timeoutMs, () => target(...(args as never[]))),
    close: () => Promise.resolve(),
  };
}
