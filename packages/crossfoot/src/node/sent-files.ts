import { type Dirent, readdirSync, realpathSync, type Stats, statSync } from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import { InputError } from "@crossfoot/core";
import { openSentFile, withFileErrors } from "@crossfoot/core/node";
import type { SentFile } from "@crossfoot/core/verify";
import { NEVER_EVIDENCE } from "../zip.js";

const MOST_FILES = 200_000;
const MOST_BYTES_HELD = 2 ** 30;

/**
 * Reads files and whole folders for `verify`. Hidden files are read too, so that none goes unaccounted for, and a link
 * to a file counts under its own name, as its reader would see it. A link to a folder is not followed, so a walk cannot
 * loop. A folder that is not entered is given as an empty file, so the verdict lists it as not checked.
 */
export function readSentFiles(paths: readonly string[]): SentFile[] {
  /** By the real path of its folder, so that a file which two of `paths` lead to counts once. */
  const found = new Map<string, SentFile>();
  let held = 0;

  function add(realPath: string, file: SentFile): void {
    if (!found.has(realPath) && !file.stream) held += file.bytes.length;
    if (!found.get(realPath)?.named) found.set(realPath, file);
    if (held <= MOST_BYTES_HELD && found.size <= MOST_FILES) return;
    throw new InputError("there are more than 200,000 files to verify, or 1 GiB of small ones", {
      reason: "too-large",
      hint: "Verify one part at a time.",
    });
  }

  function walk(folder: string, realFolder: string): void {
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      const [path, realPath] = [join(folder, entry.name), realFolder + sep + entry.name];
      if (entry.isDirectory() && !NEVER_EVIDENCE.includes(entry.name)) walk(path, realPath);
      else if (followLink(entry, path)?.isFile()) add(realPath, openSentFile(path, false));
      else add(realPath, { path: path.replaceAll(sep, "/"), bytes: new Uint8Array(), named: false });
    }
  }

  for (const path of paths) {
    withFileErrors("read", path, () => {
      const stats = statSync(path);
      if (stats.isDirectory()) walk(path, realpathSync(path));
      else add(stats.isFile() ? join(realpathSync(dirname(path)), basename(path)) : path, openSentFile(path, true));
    });
  }
  return [...found.values()];
}

function followLink(entry: Dirent, path: string): Dirent | Stats | undefined {
  return entry.isSymbolicLink() ? statSync(path, { throwIfNoEntry: false }) : entry;
}
