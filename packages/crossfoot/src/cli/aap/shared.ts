// What the commands that write to a ledger share.
import type { Contract } from "@crossfoot/aap-verification";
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

export function sayIfTorn({ tornLineIn }: { tornLineIn?: string }, io: Io): void {
  if (tornLineIn !== undefined) io.say(`The ledger's last line was half written, and has been moved to ${tornLineIn}.`);
}

/** Says each warning once, with the contracts that it is about. */
export class Warnings {
  private readonly found = new Map<string, { id: string; others: number }>();

  readonly add = ({ contract, warnings = [] }: { contract: Contract; warnings?: readonly string[] }): void => {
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
