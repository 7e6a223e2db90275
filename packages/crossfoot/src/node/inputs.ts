import { type Dirent, existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "@crossfoot/core";
import { fileError } from "@crossfoot/core/node";
import { isGlob, expandGlob } from "./globs.js";

export interface Input {
  /** `-` is standard input. */
  path: string;
  /** Met while walking a folder, and so skipped if it is of no known kind. */
  walked: boolean;
  /** Undefined for a pipe, which can be read only once. */
  size: number | undefined;
}

const WALKED_EXTENSIONS = /\.(json|jsonl|ndjson|ya?ml)$/i;

/**
 * The files that paths, folders and globs name, each once and in a fixed order. A bad path hides no other.
 * `leaveOut` is asked about each file and folder, and a folder that is left out is not entered.
 */
export async function findInputs(
  paths: readonly string[],
  onProblem: (problem: InputError) => void,
  leaveOut: (path: string) => boolean = () => false,
): Promise<Input[]> {
  const inputs = new Map<string, Input>();

  function add(path: string, walked: boolean): void {
    if (leaveOut(path)) return;
    try {
      const stats = statSync(path, { bigint: true });
      if (stats.isDirectory()) return walked ? undefined : walk(path);
      if (walked && !stats.isFile()) return;
      const identity = stats.isFile() && stats.ino > 0n ? `${stats.dev}:${stats.ino}` : path;
      const size = stats.isFile() ? Number(stats.size) : undefined;
      if (inputs.get(identity)?.walked !== false) inputs.set(identity, { path, walked, size });
    } catch (error) {
      onProblem(fileError("read", path, error));
    }
  }

  // Links to folders are not followed, so a walk cannot loop or leave its tree.
  function walk(folder: string): void {
    for (const entry of listFolder(folder, onProblem)) {
      const path = join(folder, entry.name);
      if (!entry.isDirectory()) {
        if (WALKED_EXTENSIONS.test(entry.name)) add(path, true);
      } else if (entry.name !== "node_modules" && !entry.name.startsWith(".") && !leaveOut(path)) walk(path);
    }
  }

  for (const path of paths) {
    if (path === "-") inputs.set(path, { path, walked: false, size: undefined });
    else if (!isGlob(path) || existsSync(path)) add(path, false);
    else {
      const matches = await expandGlob(path);
      if (matches.length === 0) onProblem(new InputError(`no file matches ${path}`));
      for (const match of matches) add(match, false);
    }
  }
  return [...inputs.values()];
}

function listFolder(folder: string, onProblem: (problem: InputError) => void): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  } catch (error) {
    onProblem(fileError("read", folder, error));
    return [];
  }
}
