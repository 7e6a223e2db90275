// What the commands that write to a ledger share.
import { type DeclaredFile, LEDGER_OPTIONS, WAIT_MS } from "@crossfoot/aap-verification/node";
import { parseExactJson, stringifyJson } from "@crossfoot/core/json";
import { printable } from "@crossfoot/core/report";
import type { Io } from "../io.js";
import { timeoutFlag } from "../options.js";
import { toPrintableLines } from "../output.js";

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

/** One record as JSON, and several as JSON Lines, unless a format is asked for. */
export function* formatRecords(
  records: Pick<DeclaredFile, "count" | "readLines">,
  format = records.count > 1 ? "jsonl" : "json",
): Generator<string, void> {
  if (format === "jsonl") for (const line of records.readLines()) yield `${printable(line)}\n`;
  else {
    const values = Array.from(records.readLines(), parseExactJson);
    yield toPrintableLines(stringifyJson(records.count > 1 ? values : values[0], 2).split("\n"));
  }
}
