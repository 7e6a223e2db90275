import { mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const POLL_MS = 100;
/** A lock is empty only between its creation and its first write. */
const LONGEST_EMPTY_MS = 5000;

/** @type {(error: unknown) => string | undefined} */
const readCode = (error) => /** @type {NodeJS.ErrnoException} */ (error).code;

/**
 * Runs `job` while no other process that locks `path` does. The lock of a process that was killed is taken over.
 * @param {string} path
 * @param {() => void | Promise<void>} job
 */
export async function withLock(path, job) {
  mkdirSync(dirname(path), { recursive: true });
  while (!take(path)) {
    if (isAbandoned(path)) rmSync(path, { force: true });
    else await sleep(POLL_MS);
  }
  const release = () => rmSync(path, { force: true });
  process.once("exit", release);
  try {
    await job();
  } finally {
    process.off("exit", release);
    release();
  }
}

/** @param {string} path */
function take(path) {
  try {
    writeFileSync(path, String(process.pid), { flag: "wx" });
    return true;
  } catch (error) {
    if (readCode(error) === "EEXIST") return false;
    throw error;
  }
}

/** @param {string} path */
function isAbandoned(path) {
  try {
    const holder = Number(readFileSync(path, "utf8"));
    if (!holder) return Date.now() - statSync(path).mtimeMs > LONGEST_EMPTY_MS;
    // In a container that was started again, the last holder may have had our id.
    if (holder === process.pid) return true;
    process.kill(holder, 0);
    return false;
  } catch (error) {
    return readCode(error) === "ESRCH";
  }
}
