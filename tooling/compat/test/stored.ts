import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "@crossfoot/testing";

/** Copies a folder of stored files, and returns the function that gives a path in the copy. */
export function storedCopy(name: string): (file: string) => string {
  const folder = scratchFolder();
  cpSync(join(import.meta.dirname, "../stored", name), folder, { recursive: true });
  return (file) => join(folder, file);
}

export const readJson = (path: string): unknown => JSON.parse(readFileSync(path, "utf8"));

export const readLines = (path: string): unknown[] =>
  readFileSync(path, "utf8")
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line) as unknown);
