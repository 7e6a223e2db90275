import { requireOptions, sameJson } from "@crossfoot/core";
import { displayName, readBytes } from "@crossfoot/core/node";
import { settleCalls } from "../import/import.js";
import { importOptionChecks, type ImportOptions } from "../import/options.js";
import { type Fault, pastCalls, refusedRows } from "../import/rows.js";
import { appendTo, ledgerOptionChecks, type LedgerOptions } from "./ledger-file.js";
import { isContract, lacking } from "./ledger-view.js";

export interface ImportedFile {
  rows: number;
  warnings: string[];
  /** How many records were added to the ledger. Those that it had already are not added again. */
  added: number;
  /** Where a half-written last line of the ledger was moved to, if it had one. */
  tornLineIn?: string;
}

/** `importForecasts` from a CSV file into a ledger, which is made if absent. If one row is refused, none is written. */
export async function importFile(
  path: string,
  ledger: string,
  options: ImportOptions & LedgerOptions,
): Promise<ImportedFile> {
  requireOptions("importFile", options, { ...importOptionChecks, ...ledgerOptionChecks });
  const file = displayName(path);
  const calls = pastCalls(readBytes(path), file, options);
  const given = calls.map(({ contract }) => contract);
  const job = { keys: new Set(given.map(({ contract_id }) => contract_id)), given, timeoutMs: options.timeoutMs };
  let warnings: string[] = [];
  const appended = await appendTo(ledger, job, ({ held, settler }) => {
    const changed = calls.flatMap(({ line, contract }): Fault[] => {
      const earlier = held.get(contract.contract_id)?.find(isContract) ?? contract;
      return sameJson(earlier, contract)
        ? []
        : [[line, `${ledger} already has another forecast by this agent for this target`]];
    });
    if (changed.length > 0) throw refusedRows(file, changed);
    const imported = settleCalls(calls, settler, file, options);
    warnings = imported.warnings;
    return lacking(imported.records, held);
  });
  return { rows: calls.length, warnings, ...appended };
}
