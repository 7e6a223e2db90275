import { option, type OptionsOf } from "../check/options.js";
import { sleep } from "./time.js";

export const RETRY_OPTIONS = {
  /** Further attempts after the first. By default 3, and for a rate limit as many as `RATE_WINDOW_MS` allows. */
  retries: option.integer(0),
  signal: option.signal,
  /** Replaces the timer, for tests. */
  sleep: option.typed<(ms: number, signal?: AbortSignal) => Promise<void>>(option.callable),
};

export type RetryOptions = OptionsOf<typeof RETRY_OPTIONS>;

/** Why a result is worth another attempt. `waitMs` is the wait that the other side asked for. */
export interface Setback {
  rateLimited: boolean;
  waitMs?: number;
}

const DEFAULT_RETRIES = 3;
const FIRST_WAIT_MS = 500;
const LONGEST_BACKOFF_MS = 20_000;
/** Providers count requests by the minute, so a rate limit is waited out for longer than that. */
const RATE_WINDOW_MS = 90_000;
/** Ends a run of asked-for waits that are too short to add up to the window. */
const MOST_RATE_RETRIES = 100;

/** Makes attempts until `toSetback` finds no fault with one or patience runs out, and gives the last result. */
export async function retry<T>(
  attempt: () => Promise<T>,
  toSetback: (result: T) => Setback | undefined,
  options: RetryOptions = {},
): Promise<T> {
  const { retries, signal, sleep: wait = sleep } = options;
  let [faults, limits, waitedOnLimitsMs] = [0, 0, 0];
  for (;;) {
    const result = await attempt();
    const setback = toSetback(result);
    if (!setback) return result;
    const tries = faults + limits;
    const patient = setback.rateLimited
      ? waitedOnLimitsMs < RATE_WINDOW_MS && limits < MOST_RATE_RETRIES
      : faults < DEFAULT_RETRIES;
    if (retries === undefined ? !patient : tries >= retries) return result;
    const backoffMs = Math.min(FIRST_WAIT_MS * 2 ** tries, LONGEST_BACKOFF_MS) * (1 - Math.random() / 4);
    const waitMs = setback.waitMs ?? backoffMs;
    if (setback.rateLimited) [limits, waitedOnLimitsMs] = [limits + 1, waitedOnLimitsMs + waitMs];
    else faults++;
    await wait(waitMs, signal);
  }
}
