import { lstatSync, mkdirSync, readdirSync, rmdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { errorCode, InputError } from "../check/errors.js";
import { fileError } from "./file-io.js";
import { describeOwner, isAbandoned, isTicket, newTicket } from "./lock-owner.js";

const LONGEST_PAUSE_MS = 40;

/**
 * Runs `work` while no other caller does for `path`. Node has no file locks, so each caller puts a ticket of its own in
 * the folder `PATH.lock`, and holds the lock if it then sees no other. Since no ticket's name is ever used again, any
 * number of callers can clear away a dead one at once without taking a live one with it. It throws an `InputError` once
 * one other holder has kept the lock for `timeoutMs`.
 */
export async function withLock<T>(path: string, timeoutMs: number, work: () => Promise<T>): Promise<T> {
  const folder = `${path}.lock`;
  const ticket = newTicket();
  try {
    await acquire(folder, ticket, timeoutMs).catch((error: unknown) => {
      throw fileError("make the lock", folder, error);
    });
    return await work();
  } finally {
    release(folder, ticket);
  }
}

async function acquire(folder: string, ticket: string, timeoutMs: number): Promise<void> {
  let firstSeen = new Map<string, number>();
  for (let rivals = claim(folder, ticket); rivals?.length !== 0; rivals = claim(folder, ticket)) {
    // The wait is timed for each holder, so a long queue that moves is no failure.
    const now = performance.now();
    const known = firstSeen;
    firstSeen = new Map(rivals?.map((rival) => [rival, known.get(rival) ?? now]));
    for (const [rival, since] of firstSeen) {
      if (now - since < timeoutMs) continue;
      const hint = `If that process is gone, remove ${folder}. If it is only slow, try again.`;
      throw new InputError(`${folder} has been held by ${describeOwner(rival)} for ${timeoutMs / 1000} s`, {
        reason: "conflict",
        hint,
      });
    }
    await sleep(Math.random() * LONGEST_PAUSE_MS);
  }
}

/** The live tickets that are in the way: none if the lock is now ours, undefined if the folder vanished meanwhile. */
function claim(folder: string, ticket: string): string[] | undefined {
  try {
    mkdirSync(folder);
  } catch (error) {
    if (errorCode(error) !== "EEXIST") throw error;
  }
  try {
    const before = findLiveRivals(folder, ticket);
    if (before.length > 0) return before;
    writeFileSync(join(folder, ticket), "");
    const after = findLiveRivals(folder, ticket);
    if (after.length > 0) rmSync(join(folder, ticket));
    return after;
  } catch (error) {
    if (errorCode(error) === "ENOENT" && !lstatSync(folder, { throwIfNoEntry: false })?.isSymbolicLink())
      return undefined;
    throw error;
  }
}

function findLiveRivals(folder: string, ticket: string): string[] {
  const rivals = readdirSync(folder).filter((name) => name !== ticket && isTicket(name));
  const dead = rivals.filter(isAbandoned);
  for (const name of dead) rmSync(join(folder, name), { force: true });
  return rivals.filter((name) => !dead.includes(name));
}

function release(folder: string, ticket: string): void {
  try {
    rmSync(join(folder, ticket), { force: true });
    rmdirSync(folder);
  } catch {
    // The next writer is already in the folder, or it was never made.
  }
}
