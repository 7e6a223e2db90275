// The one rule for every command's output: nothing that exists is replaced by something else, except with `force`.
import { mkdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../check/errors.js";
import { AtomicFile } from "./atomic-file.js";
import { joinSmallParts, withFileErrors } from "./file-io.js";
import { withLock } from "./lock.js";
import { readChunks } from "./read-file.js";
import { hashChunks } from "./sha256.js";

export interface OutputOptions {
  /** Replace what is there. */
  force?: boolean | undefined;
}

/** Long enough for two runs that start together to settle which goes first. */
const FOLDER_WAIT_MS = 500;

/** Throws if one of `paths` holds anything. Call it before long work, so that the refusal comes first. */
export function refuseToReplace(paths: readonly (string | undefined)[], { force }: OutputOptions = {}): void {
  const taken = force ? undefined : paths.find((path) => path !== undefined && holdsData(path));
  if (taken !== undefined) throw replacementError(`${taken} exists`);
}

/** Writes a file whole or not at all. A file that holds something else is replaced only with `force`. */
export function writeOutput(
  path: string,
  content: string | Iterable<string | Uint8Array>,
  { force, mode }: OutputOptions & { mode?: number | undefined } = {},
): void {
  const file = new AtomicFile(path, { mode });
  try {
    for (const part of joinSmallParts(typeof content === "string" ? [content] : content)) file.write(part);
    if (!force && holdsData(path) && hashChunks(readChunks(file.draft)) !== hashChunks(readChunks(path)))
      throw replacementError(`${path} exists and holds something else`);
    file.commit();
  } finally {
    file.discard();
  }
}

/** Makes `folder`, and runs `work` while no other run writes there. */
export async function withOutputFolder<T>(folder: string, work: () => Promise<T>): Promise<T> {
  withFileErrors("write", folder, () => mkdirSync(folder, { recursive: true }));
  return withLock(join(folder, ".crossfoot"), FOLDER_WAIT_MS, work);
}

function holdsData(path: string): boolean {
  const stats = withFileErrors("write", path, () => statSync(path, { throwIfNoEntry: false }));
  return stats !== undefined && stats.isFile() && stats.size > 0;
}

function replacementError(message: string): InputError {
  return new InputError(message, { reason: "would-overwrite", hint: "Name another place, or add --force." });
}
