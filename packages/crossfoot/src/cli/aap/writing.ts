// What the commands that write to a ledger share.
import { LEDGER_OPTIONS, WAIT_MS } from "@crossfoot/aap-verification/node";
import type { Io } from "../io.js";
import { timeoutFlag } from "../options.js";

export const ledgerFlag = { value: "FILE", help: "JSON Lines to append to; made if absent" } as const;

/** 0 does not wait at all. */
export const waitFlag = timeoutFlag(
  "for another writer to let go of the ledger",
  WAIT_MS / 1000,
  LEDGER_OPTIONS.timeoutMs,
);

export function sayWarnings({ tornLineIn, warnings = [] }: { tornLineIn?: string; warnings?: string[] }, io: Io): void {
  if (tornLineIn !== undefined) io.say(`The ledger's last line was half written, and has been moved to ${tornLineIn}.`);
  for (const warning of warnings) io.say(`warning: ${warning}`);
}
