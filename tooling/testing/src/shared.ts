import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";

export function repositoryPath(...parts: string[]): string {
  return resolve(import.meta.dirname, "../../..", ...parts);
}

/** Outside data, which developers and CI have and users do not. */
export function sharedPath(...parts: string[]): string {
  return resolve(process.env.CROSSFOOT_SHARED ?? repositoryPath("../shared"), ...parts);
}

/** For `describe.skipIf(!hasShared)`. Read the data inside tests, since a skipped block's body still runs. */
export const hasShared = existsSync(sharedPath("cases/check.json"));

if (!hasShared && process.env.CROSSFOOT_REQUIRE_SHARED) {
  throw new Error(`${sharedPath()} is missing, and the tests that need it may not be skipped here`);
}

export function readShared(...parts: string[]): unknown {
  return JSON.parse(readFileSync(sharedPath(...parts), "utf8"));
}
