import type { Order } from "@crossfoot/aap-verification/audit";
import { numberArgument } from "../arguments.js";
import type { Io } from "../io.js";
import { jsonOf, linesOf } from "../output.js";

export const RISKS = ["low", "medium", "high", "critical"] as const;
export const RISK_LEVELS = ["read", "write", "irreversible"] as const;

export const timeoutOption = {
  value: "SECONDS",
  help: "how long another writer may hold the ledger (default: 60)",
} as const;

export function timeoutOf(seconds: string | undefined): number {
  return (numberArgument("--timeout", seconds) ?? 60) * 1000;
}

/** The values of an option that may be repeated, or given as a list with commas. */
export function itemsOf(values: readonly string[]): string[] {
  return values.flatMap((value) => value.split(",")).map((item) => item.trim());
}

/** Only one file of JSON Lines is known to be in the order of its appending. */
export function orderOf([first = "", ...others]: readonly string[]): Order | undefined {
  return others.length === 0 && /^[^*?{[]*\.(jsonl|ndjson)$/i.test(first) ? {} : undefined;
}

/** One record as JSON, and several as JSON Lines. */
export function recordsText(records: readonly object[]): string {
  return records.length === 1 ? jsonOf(records[0]) : linesOf(records.map((record) => JSON.stringify(record)));
}

export function sayIfTorn({ tornLineIn }: { tornLineIn?: string }, io: Io): void {
  if (tornLineIn !== undefined) io.say(`The ledger's last line was half written, and has been moved to ${tornLineIn}.`);
}

/** Says each warning once, with the contracts that it is about. */
export function sayWarnings(
  results: readonly { contract: { contract_id: string }; warnings?: readonly string[] }[],
  io: Io,
): void {
  const found = new Map<string, { id: string; others: number }>();
  for (const { contract, warnings = [] } of results) {
    for (const warning of warnings) {
      const known = found.get(warning);
      found.set(warning, { id: known?.id ?? contract.contract_id, others: known ? known.others + 1 : 0 });
    }
  }
  for (const [warning, { id, others }] of found)
    io.say(`warning: ${id}${others > 0 ? ` and ${others} more` : ""}: ${warning}`);
}
