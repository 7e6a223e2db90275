// What a store must do, and the one that lives in memory. Reserving, settling and releasing are built on this, once.

export interface StateWrite {
  key: string;
  /** Undefined removes the key. */
  value: string | undefined;
  /** The key may be forgotten after this time, in milliseconds since the epoch. `Infinity` is never. */
  keepUntil: number;
}

/** What one update stores: all of it, or none. */
export interface Commit {
  writes: readonly StateWrite[];
  /** Lines to append to the log of receipts. */
  receipts: readonly string[];
  /** If true, the update must not resolve before this and all earlier commits would survive a power cut. */
  durable: boolean;
}

/** Keeps budgets, reservations and used ids, and the receipts that say how they came about. */
export interface StateStore {
  /**
   * Reads `keys`, passes their values to `change`, and stores the commit that it gives, with no other update in
   * between. `change` may be called again if the store has to retry. If it rejects, nothing is stored.
   */
  update(
    keys: readonly string[],
    change: (values: readonly (string | undefined)[]) => Promise<Commit>,
    now: number,
  ): Promise<void>;
  /** The values of the keys that start with `prefix` and have not expired. It is never asked for replay keys. */
  list(prefix: string, now: number): Promise<string[]>;
  /** The log of receipts, in order, without its first `skip` lines. */
  readReceipts(skip?: number): AsyncIterable<string> | Iterable<string>;
}

/** The value of a replay key that has been used. */
export const USED = "used";

/** A store keeps a key this much longer than asked where the clocks of its users may differ. */
export const GRACE_MS = 60 * 60 * 1000;

const FIRST_SWEEP = 1024;

/** Replay keys stand for what works once, such as a request id. There are many, and they are only looked up by name. */
export function isReplayKey(key: string): boolean {
  return key.startsWith("[");
}

/** A store for one process. It forgets everything on a restart; `folderReplayStore` and `redisReplayStore` do not. */
export function memoryReplayStore(): StateStore {
  const entries = new Map<string, StateWrite>();
  const log: string[] = [];
  const inTurn = createTurns();
  let sweepAt = FIRST_SWEEP;
  return {
    update: (keys, change, now) =>
      inTurn(async () => {
        const { writes, receipts } = await change(keys.map((key) => entries.get(key)?.value));
        log.push(...receipts);
        for (const write of writes) {
          if (write.value === undefined) entries.delete(write.key);
          else entries.set(write.key, write);
        }
        if (entries.size < sweepAt) return;
        for (const [key, { keepUntil }] of entries) if (keepUntil < now) entries.delete(key);
        sweepAt = Math.max(FIRST_SWEEP, 2 * entries.size);
      }),
    list: (prefix, now) => Promise.resolve(listValues(entries.values(), prefix, now)),
    readReceipts: (skip = 0) => log.slice(skip),
  };
}

export function listValues(entries: Iterable<StateWrite>, prefix: string, now: number): string[] {
  const values: string[] = [];
  for (const { key, value, keepUntil } of entries) {
    if (value !== undefined && keepUntil >= now && key.startsWith(prefix)) values.push(value);
  }
  return values;
}

/** Runs jobs one after another. A process gains nothing by racing itself for a lock. */
export function createTurns(): <T>(job: () => Promise<T>) => Promise<T> {
  let last: Promise<unknown> = Promise.resolve();
  return (job) => {
    const result = last.then(job);
    last = result.catch(() => undefined);
    return result;
  };
}
