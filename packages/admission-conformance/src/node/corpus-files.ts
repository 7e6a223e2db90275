import { closeSync, openSync, readFileSync, readSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { fileError } from "@crossfoot/core/node";
import type { Content } from "../conformance/source-file.js";

const SMALL_FILE = 64 * 1024;
const DEEPEST_MISSING = 64;
let scratch: Buffer | undefined;

/** A pipe that a file cites would never end; one that the user names is fine. */
export function readContent(path: string, limit: number, accept: "plain files" | "pipes too"): Content {
  const tooLarge = { problem: `it is larger than ${limit / 2 ** 20} MiB` };
  try {
    const stats = statSync(path);
    if (stats.isDirectory()) return { problem: "it is a folder" };
    if (!stats.isFile() && (accept === "plain files" || stats.isCharacterDevice()))
      return { problem: "it is not a plain file" };
    if (stats.size > limit) return tooLarge;
    const data = readFileSync(path);
    return data.length > limit ? tooLarge : { data };
  } catch (error) {
    return { problem: fileError("read", "it", error).message.replace("cannot read it: ", "") };
  }
}

/** The text of a plain file, if it is small and valid UTF-8. A corpus is hundreds of these, and this spares a `stat`. */
export function readSmallText(path: string): Content | undefined {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, "r");
    scratch ??= Buffer.allocUnsafe(SMALL_FILE);
    let size = 0;
    for (let count = 1; count > 0 && size < SMALL_FILE; size += count) {
      count = readSync(descriptor, scratch, size, SMALL_FILE - size, null);
    }
    const data = scratch.toString("utf8", 0, size);
    return size < SMALL_FILE && !data.includes("\ufffd") ? { data } : undefined;
  } catch {
    return undefined;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** With symbolic links resolved, as far as the path exists. */
export function realPath(path: string): string {
  const missing: string[] = [];
  for (let known = path; ; known = dirname(resolve(known))) {
    try {
      return join(realpathSync.native(known), missing.reverse().join(sep));
    } catch {
      if (known === dirname(resolve(known)) || missing.push(basename(resolve(known))) > DEEPEST_MISSING)
        return resolve(path);
    }
  }
}
