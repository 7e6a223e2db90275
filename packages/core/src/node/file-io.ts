import { readSync, writeSync } from "node:fs";
import { errorCode, errorMessage, type ErrorReason, InputError, isInputError } from "../check/errors.js";

/** A pipe that another process made non-blocking says "try again" instead of waiting. */
function whenReady(call: () => number): number {
  for (;;) {
    try {
      return call();
    } catch (error) {
      // Windows reports the end of a pipe as an error.
      if (errorCode(error) === "EOF") return 0;
      if (errorCode(error) !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
    }
  }
}

/** Fills `buffer` unless the input ends first, and returns the number of bytes read. */
export function readFully(descriptor: number, buffer: Uint8Array): number {
  let filled = 0;
  for (let count = 1; count > 0 && filled < buffer.length; filled += count) {
    count = whenReady(() => readSync(descriptor, buffer, filled, buffer.length - filled, null));
  }
  return filled;
}

/** Blocks until all is written, so that a slow reader cannot make output pile up in memory. */
export function writeFully(descriptor: number, content: string | Uint8Array): void {
  const bytes = typeof content === "string" ? Buffer.from(content) : content;
  for (let written = 0; written < bytes.length;) written += whenReady(() => writeSync(descriptor, bytes, written));
}

const LEAST_WRITTEN = 256 * 1024;

/** The same content in fewer parts, since each write is a system call. `ending` follows each text, but not bytes. */
export function* joinSmallParts(parts: Iterable<string | Uint8Array>, ending = ""): Generator<string | Uint8Array> {
  let held = "";
  for (const part of parts) {
    if (typeof part === "string" && (held += part + ending).length < LEAST_WRITTEN) continue;
    yield held;
    if (typeof part !== "string") yield part;
    held = "";
  }
  yield held;
}

const REASONS: Readonly<Record<string, ErrorReason>> = { ENOENT: "not-found", EEXIST: "would-overwrite" };

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: "there is no such file or folder",
  EACCES: "permission denied",
  EPERM: "permission denied",
  EISDIR: "it is a folder",
  ENOTDIR: "a part of the path is a file, not a folder",
  EEXIST: "it already exists",
  ELOOP: "its symbolic links form a loop",
  ENAMETOOLONG: "the name is too long",
  ENOSPC: "the disk is full",
  EROFS: "the file system is read-only",
};

/** A failed system call in words, such as "cannot read a.json: permission denied". */
export function fileError(action: string, path: string, error: unknown): InputError {
  if (isInputError(error)) return error;
  const cause = CAUSES[errorCode(error) ?? ""] ?? errorMessage(error);
  const reason = REASONS[errorCode(error) ?? ""] ?? "file-access";
  return new InputError(`cannot ${action} ${path}: ${cause}`, { reason, cause: error });
}

/** What `work` gives. If a system call fails in it, the error is put in words by `fileError`. */
export function withFileErrors<T>(action: string, path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw fileError(action, path, error);
  }
}
