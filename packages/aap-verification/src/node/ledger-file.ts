import { existsSync, lstatSync, mkdirSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { InputError, option, type OptionChecks } from "@crossfoot/core";
import { fileError, withLock } from "@crossfoot/core/node";
import { appendLines } from "@crossfoot/core/node/run";
import { checksumOf } from "../ledger/stamp.js";
import { LedgerIndex } from "./ledger-index.js";
import { keyOf, type LedgerJob, type LedgerView, viewOf } from "./ledger-view.js";
import type { Offset } from "./offset-table.js";

export interface LedgerOptions {
  /** How long one other writer may hold the ledger before this one gives up. A minute by default. */
  timeoutMs?: number;
}

export const ledgerOptionChecks: OptionChecks<LedgerOptions> = { timeoutMs: option.nonNegative };

export interface Appended {
  /** How many records were added to the ledger. */
  added: number;
  /** Where a half-written last line of the ledger was moved to, if it had one. */
  tornLineIn?: string;
}

/** A smaller ledger is read about as fast as an index is kept. */
const INDEXED_FROM_BYTES = 256 * 1024;

/** Runs `work` while no other writer does, with the ledger's real path. */
export function withLedger<T>(
  ledger: string,
  { timeoutMs = 60_000 }: LedgerOptions,
  work: (path: string) => T | Promise<T>,
): Promise<T> {
  const path = resolveLedger(ledger);
  return withLock(path, timeoutMs, async () => await work(path));
}

/** Appends the records that `decide` gives, and returns once they are on the disk. If it throws, nothing is written. */
export function appendTo(
  ledger: string,
  job: LedgerJob & LedgerOptions,
  decide: (view: LedgerView, path: string) => readonly object[],
): Promise<Appended> {
  return withLedger(ledger, job, async (path) => {
    const index = new LedgerIndex(path);
    const view = await viewOf(ledger, index, job);
    const records = decide(view, path);
    const lines = records.map((record) => JSON.stringify(record));
    const { ending, indexed, offsets } = view;
    appendLines(ledger, ending, lines);

    let length = ending.length + Number(ending.openLine && lines.length > 0);
    const added = records.flatMap((record, at): Offset[] => {
      const [key, offset] = [keyOf(record), length];
      length += Buffer.byteLength(lines[at] ?? "") + 1;
      return key === undefined ? [] : [[checksumOf(key), offset]];
    });
    const isDue = view.canBeIndexed && length >= INDEXED_FROM_BYTES && (indexed === undefined || lines.length > 0);
    // Another size means that some other program wrote meanwhile.
    if (isDue && statSync(path).size === length) {
      const [openLine, entries] = [ending.openLine && lines.length === 0, (indexed ?? offsets.length) + added.length];
      index.save(
        { length, openLine, entries, standings: view.settler.standings() },
        offsets.concat(added),
        indexed === undefined,
      );
    }
    return { added: lines.length, ...(ending.torn && { tornLineIn: `${ledger}.torn` }) };
  });
}

/** The ledger's one real path, so that writers who name it by different links take the same lock. */
export function resolveLedger(path: string): string {
  try {
    if (path === "-")
      throw new InputError("the ledger must be a file, not standard input or output", { reason: "invalid-option" });
    if (!existsSync(path) && !lstatSync(path, { throwIfNoEntry: false })) {
      mkdirSync(dirname(path), { recursive: true });
      return join(realpathSync(dirname(path)), basename(path));
    }
    if (!statSync(path).isFile())
      throw new InputError(`cannot append to ${path}: it is not a plain file`, { reason: "file-access" });
    return realpathSync(path);
  } catch (error) {
    throw fileError("append to", path, error);
  }
}
