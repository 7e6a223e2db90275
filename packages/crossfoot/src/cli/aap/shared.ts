import { numberArgument } from "../arguments.js";
import type { Io } from "../io.js";
import { timeoutOption } from "../options.js";

export const RISKS = ["low", "medium", "high", "critical"] as const;
export const RISK_LEVELS = ["read", "write", "irreversible"] as const;

const WAIT_SECONDS = 60;

export const ledgerTimeoutOption = timeoutOption("for another writer to let go of the ledger", WAIT_SECONDS);

/** In milliseconds. 0 does not wait at all. */
export function parseLedgerTimeout(seconds: string | undefined): number {
  return (numberArgument("--timeout", seconds, { max: 86_400 }) ?? WAIT_SECONDS) * 1000;
}

/** The values of an option that may be repeated, or given as a list with commas. */
export function splitItems(values: readonly string[]): string[] {
  return values.flatMap((value) => value.split(",")).map((item) => item.trim());
}

export function sayIfTorn({ tornLineIn }: { tornLineIn?: string }, io: Io): void {
  if (tornLineIn !== undefined) io.say(`The ledger's last line was half written, and has been moved to ${tornLineIn}.`);
}

/** Says each warning once, with the contracts that it is about. */
export class Warnings {
  private readonly found = new Map<string, { id: string; others: number }>();

  readonly add = ({
    contract,
    warnings = [],
  }: {
    contract: { contract_id: string };
    warnings?: readonly string[];
  }): void => {
    for (const warning of warnings) {
      const known = this.found.get(warning);
      this.found.set(warning, { id: known?.id ?? contract.contract_id, others: known ? known.others + 1 : 0 });
    }
  };

  say(io: Io): void {
    for (const [warning, { id, others }] of this.found)
      io.say(`warning: ${id}${others > 0 ? ` and ${others} more` : ""}: ${warning}`);
  }
}
