import { readFileSync } from "node:fs";
import { displayName, fileError } from "@crossfoot/core/node";

/** A whole file, or standard input for `-`. */
export function readBytes(path: string): Uint8Array {
  try {
    return readFileSync(path === "-" ? 0 : path);
  } catch (error) {
    throw fileError("read", displayName(path), error);
  }
}
