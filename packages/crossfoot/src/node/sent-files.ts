import { readdirSync, realpathSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { InputError } from "@crossfoot/core";
import { fileError, getUsableHeap, readBytes } from "@crossfoot/core/node";
import type { SentFile } from "@crossfoot/core/verify";
import { NEVER_EVIDENCE } from "../zip.js";

const MOST_FILES = 200_000;

/**
 * Reads files and whole folders for `verify`, up to 1 GiB or about half of the heap. Hidden files are read too, so that none goes
 * unaccounted for. A link to a folder is not followed, so a walk cannot loop. A folder that is not entered is given as
 * an empty file, so the verdict lists it as not checked.
 */
export function readSentFiles(paths: readonly string[]): SentFile[] {
  const found = new Map<string, { path: string; named: boolean; readable: boolean }>();
  // What the verifiers keep of the records takes nearly as much heap as their text.
  const mostBytes = Math.min(2 ** 30, getUsableHeap() / 1.8);
  let size = 0;

  function add(path: string, named: boolean, walkable: boolean): void {
    const stats = named ? statSync(path) : statSync(path, { throwIfNoEntry: false });
    if (stats?.isDirectory() && walkable) {
      for (const entry of readdirSync(path, { withFileTypes: true })) {
        add(join(path, entry.name), false, entry.isDirectory() && !NEVER_EVIDENCE.includes(entry.name));
      }
      return;
    }
    const readable = stats?.isFile() === true;
    const identity = readable ? realpathSync(path) : path;
    if (!found.has(identity) && readable) size += stats.size;
    if (!found.get(identity)?.named) found.set(identity, { path, named, readable });
    if (size > mostBytes || found.size > MOST_FILES) {
      const hint = "Verify one part at a time. crossfoot check and aap audit read files of any size.";
      throw new InputError(`there is more than ${Math.floor(mostBytes / 2 ** 20)} MiB or 200,000 files to verify`, {
        reason: "too-large",
        hint,
      });
    }
  }

  for (const path of paths) {
    try {
      add(path, true, true);
    } catch (error) {
      throw fileError("read", path, error);
    }
  }
  return [...found.values()].map(({ path, named, readable }) => ({
    path: path.replaceAll(sep, "/"),
    bytes: readable || named ? readBytes(path, mostBytes) : new Uint8Array(),
    named,
  }));
}
