import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isInputError } from "@crossfoot/core";
import { fileError } from "@crossfoot/core/node";
import { createTurns, listValues, type StateStore, USED } from "../admit/store/store.js";
import { sha256Hex } from "../check/canonical/digest.js";
import { CommitLock } from "./commit-lock.js";
import { fenceOutWriters, Journal, listSegments } from "./journal.js";

/** After this long without work, the files are closed, so a store needs no `close`. */
const IDLE_MS = 60_000;

/**
 * A store that survives restarts, `kill -9` and power cuts, and that the processes of one machine can share. A guard
 * with no `receipts` option leaves its receipts in `FOLDER/receipts`.
 *
 * @throws InputError if the folder cannot be made.
 */
export function folderReplayStore(folder: string): StateStore {
  let lock: CommitLock;
  try {
    mkdirSync(join(folder, "store"), { recursive: true, mode: 0o700 });
    lock = new CommitLock(join(folder, "store", "lock"));
  } catch (error) {
    throw fileError("create the folder", folder, error);
  }
  const inTurn = createTurns();
  let journal: Journal | undefined;
  const idle = setTimeout(() => void inTurn(() => Promise.resolve().then(closeJournal)), IDLE_MS).unref();

  function closeJournal(): void {
    journal?.close();
    journal = undefined;
  }

  /** After a failure, what is in memory may differ from the files, so they are read anew. */
  async function onDisk<T>(work: () => T | Promise<T>): Promise<T> {
    try {
      return await work();
    } catch (error) {
      closeJournal();
      throw isInputError(error) ? error : fileError("use the store in", folder, error);
    }
  }

  async function whileLocked<T>(work: (current: Journal) => T | Promise<T>): Promise<T> {
    idle.refresh();
    const current = await onDisk(async () => {
      const how = await lock.acquire();
      try {
        if (how === "seized") fenceOutWriters(folder);
        if (journal && !journal.catchUp()) closeJournal();
        return (journal ??= new Journal(folder));
      } catch (error) {
        lock.release();
        throw error;
      }
    });
    try {
      return await work(current);
    } finally {
      lock.release();
    }
  }

  return {
    update: (keys, change, now) =>
      inTurn(async () => {
        const unsynced = await whileLocked(async (current) => {
          const read = (key: string): string | undefined =>
            current.get(key) ?? (current.hasClaims ? readClaim(folder, key) : undefined);
          const commit = await change(keys.map(read));
          return onDisk(() => {
            current.append(commit);
            if (!current.isFull || !lock.isHeld) return commit.durable ? current : undefined;
            // A decision made as of a later time must not clear out what is still in force.
            current.takeSnapshot(Math.min(now, Date.now()));
            closeJournal();
            return undefined;
          });
        });
        // Other processes can go on meanwhile: whoever builds on this commit syncs the same file.
        if (unsynced) await onDisk(() => unsynced.sync());
      }),
    list: (prefix, now) => inTurn(() => whileLocked(({ entries }) => listValues(entries.values(), prefix, now))),
    async *readReceipts(skip = 0) {
      let left = skip;
      for (const path of await inTurn(() => whileLocked(() => listSegments(folder)))) {
        const lines = readFileSync(path, "utf8").split("\n").slice(0, -1);
        yield* lines.slice(left);
        left = Math.max(0, left - lines.length);
      }
    },
  };
}

/** Earlier releases kept a file for each key. They are read where the journal has nothing, and never changed. */
function readClaim(folder: string, key: string): string | undefined {
  const path = join(folder, `${sha256Hex(key)}.claim`);
  if (!existsSync(path)) return undefined;
  try {
    return (JSON.parse(readFileSync(path, "utf8")) as { value?: string }).value ?? USED;
  } catch (error) {
    // One that was cut short still counts.
    if (error instanceof SyntaxError) return USED;
    throw fileError("read", path, error);
  }
}
