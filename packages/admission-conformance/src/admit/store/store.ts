import type { StateStore, StateWrite } from "../types.js";

const FIRST_SWEEP = 1024;

/** The value of a key that has been used. */
export const USED = "used";

/** A store for one process. It forgets everything on a restart; `folderReplayStore` and `redisReplayStore` do not. */
export function memoryReplayStore(): StateStore {
  const entries = new Map<string, StateWrite>();
  let sweepAt = FIRST_SWEEP;
  function write(entry: StateWrite, now: number): void {
    if (entry.value === undefined) entries.delete(entry.key);
    else entries.set(entry.key, entry);
    if (entries.size < sweepAt) return;
    for (const [key, { keepUntil }] of entries) if (keepUntil < now) entries.delete(key);
    sweepAt = Math.max(FIRST_SWEEP, 2 * entries.size);
  }
  return {
    claim(key, keepUntil, now) {
      if (entries.has(key)) return false;
      write({ key, value: USED, keepUntil }, now);
      return true;
    },
    update(keys, change, now) {
      for (const entry of change(keys.map((key) => entries.get(key)?.value))) write(entry, now);
    },
  };
}

/** A shared store keeps a key this much longer than asked, since the clocks of its replicas may differ. */
export const GRACE_MS = 60 * 60 * 1000;

/** Runs jobs one after another. A process gains nothing by racing itself for a lock. */
export function inTurn(): <T>(job: () => Promise<T>) => Promise<T> {
  let last: Promise<unknown> = Promise.resolve();
  return (job) => {
    const result = last.then(job);
    last = result.catch(() => undefined);
    return result;
  };
}
