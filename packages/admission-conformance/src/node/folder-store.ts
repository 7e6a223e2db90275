import { closeSync, fsyncSync, mkdirSync, openSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { errorCode, isInputError } from "@crossfoot/core";
import { createFile, fileError, withLock, writeFileAtomic } from "@crossfoot/core/node";
import { sha256Hex } from "../check/canonical/digest.js";
import { dig } from "../check/values.js";
import { GRACE_MS, inTurn, USED } from "../admit/store/store.js";
import type { StateStore, StateWrite } from "../admit/types.js";

const LOCK_TIMEOUT_MS = 5000;
const PRUNE_EVERY_MS = 60 * 60 * 1000;
/** The lock is held meanwhile, so a large folder is pruned a part at a time. */
const PRUNE_FOR_MS = 50;
const OWNER_ONLY = { mode: 0o600 };

/**
 * A store that survives restarts, and that the processes of one machine can share. Each key is a small file, which is
 * flushed to disk before the decision and removed some time after it has expired.
 *
 * @throws InputError if the folder cannot be made.
 */
export function folderReplayStore(folder: string): StateStore {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw fileError("create the folder", folder, error);
  }
  const pathOf = (key: string): string => join(folder, `${sha256Hex(key)}.claim`);
  const turn = inTurn();
  return {
    claim(key, keepUntil) {
      try {
        createFile(pathOf(key), noteOf({ key, value: USED, keepUntil }), OWNER_ONLY);
      } catch (error) {
        if (isInputError(error) && error.reason === "would-overwrite") return false;
        throw error;
      }
      flush(folder);
      return true;
    },
    update: (keys, change, now) =>
      turn(() =>
        withLock(join(folder, "state"), LOCK_TIMEOUT_MS, async () => {
          // A decision made as of a later time must not clear out what is still in force.
          prune(folder, Math.min(now, Date.now()));
          const notes = keys.map((key) => readNote(pathOf(key)));
          const writes = change(notes.map((note) => note && (typeof note.value === "string" ? note.value : USED)));
          // A kill between two writes leaves something spent and nothing run, which is the safe way round.
          for (const write of writes) {
            if (write.value === undefined) rmSync(pathOf(write.key), { force: true });
            else writeFileAtomic(pathOf(write.key), noteOf(write), OWNER_ONLY);
          }
          if (writes.length > 0) flush(folder);
          return Promise.resolve();
        }),
      ),
  };
}

function noteOf({ value, keepUntil }: StateWrite): string {
  const keep_until = keepUntil === Infinity ? undefined : new Date(keepUntil).toISOString();
  return `${JSON.stringify({ format: 1, keep_until, value })}\n`;
}

/** Undefined if there is no such file. One that was cut short still counts, as an empty note. */
function readNote(path: string): Record<string, unknown> | undefined {
  try {
    return { ...(JSON.parse(readFileSync(path, "utf8")) as object) };
  } catch (error) {
    if (error instanceof SyntaxError) return {};
    if (errorCode(error) === "ENOENT") return undefined;
    throw fileError("read", path, error);
  }
}

function prune(folder: string, now: number): void {
  const bookmark = join(folder, "pruned.json");
  const last = readNote(bookmark);
  const from = typeof last?.next === "string" ? last.next : "";
  if (from === "" && Math.abs(now - Number(last?.at)) < PRUNE_EVERY_MS) return;
  const names = readdirSync(folder).filter((name) => name.endsWith(".claim") && name >= from);
  const stop = performance.now() + PRUNE_FOR_MS;
  const next = names.sort().find((name) => {
    const end = Date.parse(String(dig(readNote(join(folder, name)), "keep_until")));
    if (end + GRACE_MS < now) rmSync(join(folder, name), { force: true });
    return performance.now() > stop;
  });
  writeFileSync(bookmark, JSON.stringify({ at: now, next }), OWNER_ONLY);
}

/** Until its folder is flushed too, a power cut could undo a write. Windows cannot open a folder. */
function flush(folder: string): void {
  if (process.platform === "win32") return;
  const descriptor = openSync(folder, "r");
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}
