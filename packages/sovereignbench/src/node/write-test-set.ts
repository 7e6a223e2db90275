import { createHash } from "node:crypto";
import { existsSync, statSync } from "node:fs";
import { InputError, option, requireOptions } from "@crossfoot/core";
import { AtomicFile } from "@crossfoot/core/node";
import type { TestRequest } from "../schema/index.js";
import { readLargeFile } from "./large-file.js";

export interface WriteOptions {
  /** Replace a file that holds something else. */
  force?: boolean;
  /** The file's permissions, such as 0o600. */
  mode?: number;
}

const CHUNK = 256 * 1024;

/**
 * Writes requests as JSON Lines, and returns how many. A test set is frozen once a report has its hash, so a file that
 * holds anything else is replaced only with `force`.
 *
 * @example writeTestSet("requests.jsonl", generateRequests({ count: 1000 }));
 */
export function writeTestSet(path: string, requests: Iterable<TestRequest>, options: WriteOptions = {}): number {
  requireOptions("writeTestSet", options, { force: option.flag, mode: option.integer(0, 0o777) });
  const [file, hash] = [new AtomicFile(path, { mode: options.mode }), createHash("sha256")];
  let [held, count, size] = ["", 0, 0];
  const flush = (): void => {
    const bytes = Buffer.from(held);
    hash.update(bytes);
    file.write(bytes);
    [held, size] = ["", size + bytes.length];
  };
  try {
    for (const request of requests) {
      count++;
      if ((held += `${JSON.stringify(request)}\n`).length > CHUNK) flush();
    }
    flush();
    const isSame = (): boolean =>
      statSync(path).size === size && createHash("sha256").update(readLargeFile(path)).digest().equals(hash.digest());
    if (!options.force && existsSync(path) && !isSame()) {
      throw new InputError(`${path} exists and holds something else`, {
        reason: "would-overwrite",
        hint: "Name another file, or add --force.",
      });
    }
    file.commit();
  } finally {
    file.discard();
  }
  return count;
}
