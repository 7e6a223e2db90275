import { closeSync, fsyncSync, mkdirSync, openSync, writeSync } from "node:fs";
import { join } from "node:path";
import { errorCode } from "@crossfoot/core";
import { fileError } from "@crossfoot/core/node";
import { sha256Hex } from "../canonical/digest.js";
import type { ReplayStore } from "../verifier/types.js";

/**
 * A store that survives restarts and that processes may share. A claim is a file, and the file system lets only one
 * of them create it. Its content is a note for whoever clears out old claims: a claim counts even if it is cut short.
 *
 * @throws InputError if the folder cannot be made.
 */
export function folderReplayStore(folder: string): ReplayStore {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw fileError("create the folder", folder, error);
  }
  return {
    claim(key, keepUntil) {
      const path = join(folder, `${sha256Hex(key)}.claim`);
      try {
        const note = JSON.stringify({ format: 1, keep_until: new Date(keepUntil).toISOString() });
        flushed(openSync(path, "wx", 0o600), `${note}\n`);
        // Until its folder is flushed too, a power cut could undo the claim. Windows cannot open a folder.
        if (process.platform !== "win32") flushed(openSync(folder, "r"));
        return true;
      } catch (error) {
        if (errorCode(error) === "EEXIST") return false;
        throw fileError("write", path, error);
      }
    },
  };
}

function flushed(descriptor: number, text?: string): void {
  try {
    if (text !== undefined) writeSync(descriptor, text);
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}
