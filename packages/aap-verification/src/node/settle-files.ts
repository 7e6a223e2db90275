import { existsSync, realpathSync } from "node:fs";
import { countOf, type Finding, findingOf, InputError, isObject } from "@crossfoot/core";
import { displayName, withLock } from "@crossfoot/core/node";
import { checkSource, placed, type SourceRecord } from "@crossfoot/core/read";
import { standard } from "../index.js";
import { isWellFormed } from "../ledger/records.js";
import { wholeMs } from "../ledger/time.js";
import { usableOutcome } from "../rules/ledger.js";
import type { Contract, Outcome, Verification } from "../schema/index.js";
import { outcomeKind } from "../settle/outcome-kind.js";
import { type Settlement, type SettleOptions, Settler, withContractIds } from "../settle/settler.js";
import { appendToLedger, NOT_A_LEDGER, readLedger } from "./ledger-file.js";
import { readContracts, readOutcomes, resolveLedger, unusable } from "./settle-inputs.js";

export interface SettleFilesOptions extends SettleOptions {
  /** JSON Lines that holds the history, and gets each contract and verification that it lacks. Made if absent. */
  ledger?: string;
  /** How long one other writer may hold the ledger before this one gives up. A minute by default. */
  timeoutMs?: number;
}

export interface SettledFiles {
  /** One for each outcome, in their order. */
  settlements: Settlement[];
  /** How many earlier verifications `calibration_delta` had to leave out, because their contracts are absent. */
  historyGaps: number;
  /** Where a half-written last line of the ledger was moved to, if it had one. */
  tornLineIn?: string;
}

/**
 * Settles the outcomes in one file against the contracts in another. Any number of processes may share a ledger.
 * Throws an `InputError`, having written nothing, if an input is wrong or an outcome cannot be judged.
 *
 * @example
 * const { settlements } = await settleFiles("contract.json", "outcome.json", { ledger: "ledger.jsonl" });
 */
export async function settleFiles(
  contractsPath: string,
  outcomesPath: string,
  options: SettleFilesOptions = {},
): Promise<SettledFiles> {
  if (contractsPath === "-" && outcomesPath === "-") throw new InputError("only one input can be standard input");
  const { ledger, timeoutMs = 60_000 } = options;
  const sources = await readOutcomes(outcomesPath);
  const target = ledger === undefined ? undefined : resolveLedger(ledger);
  // The ledger is read only under its lock, also when it is given as the file of contracts.
  const inLedgerOnly = target !== undefined && existsSync(contractsPath) && realpathSync(contractsPath) === target;
  const given = inLedgerOnly ? [] : await readContracts(contractsPath);
  const ids = given.flatMap(({ kind, value }) => (kind === "aap-contract" ? (value as Contract).contract_id : []));
  const outcomes = withContractIds(
    sources.map(({ value }) => value as Outcome),
    new Set(ids),
  );
  const settler = new Settler(outcomes, options);
  for (const { kind, value } of given) settler.add(kind, value);
  const settleAll = (): Settlement[] => settleOrRefuse(settler, outcomes, sources, outcomesPath, wholeMs(options.now));
  if (ledger === undefined || target === undefined)
    return { settlements: settleAll(), historyGaps: settler.history.gaps };

  return withLock(target, timeoutMs, async () => {
    const wanted = new Set(outcomes.map(({ contract_id }) => contract_id));
    const held = new Set<string>();
    const textOptions = { kinds: standard.kinds, file: ledger };
    const ending = await readLedger(ledger, (record) => {
      const { kind, value, findings } = checkSource(record, textOptions);
      // A line that cannot be read may be the very verification that is about to be written again.
      if (!isWellFormed(findings)) {
        const hint = isObject(value) ? "Mend that record; `crossfoot check` lists any others." : NOT_A_LEDGER;
        throw unusable(`cannot append to ${ledger}`, findings, hint);
      }
      settler.add(kind, value);
      const { contract_id, verification_id } = value as Partial<Verification>;
      if (contract_id !== undefined && wanted.has(contract_id)) held.add(verification_id ?? contract_id);
    });
    const settlements = settleAll();
    appendToLedger(ledger, ending, linesLacking(settlements, held));
    return { settlements, historyGaps: settler.history.gaps, ...(ending.torn && { tornLineIn: `${ledger}.torn` }) };
  });
}

/** A contract goes before its verification, so that a ledger cut off at any line has no broken link. */
function linesLacking(settlements: readonly Settlement[], held: ReadonlySet<string>): string[] {
  const records = new Map<string, Contract | Verification>();
  for (const { contract, verification } of settlements) {
    records.set(contract.contract_id, contract).set(verification.verification_id, verification);
  }
  return [...records].filter(([id]) => !held.has(id)).map(([, record]) => JSON.stringify(record));
}

function settleOrRefuse(
  settler: Settler,
  outcomes: readonly Outcome[],
  sources: readonly SourceRecord[],
  path: string,
  now: number,
): Settlement[] {
  const findings: Finding[] = [];
  const settlements = outcomes.flatMap((outcome, index) => {
    const result = settler.settle(outcome, now);
    if (!("message" in result)) return result;
    const finding = { file: displayName(path), ...findingOf(usableOutcome, outcomeKind.id, result) };
    findings.push(sources[index] ? placed(finding, sources[index]) : finding);
    return [];
  });
  if (findings.length === 0) return settlements;
  throw new InputError(`${countOf(findings.length, "outcome")} cannot be settled, so nothing was written`, {
    findings,
  });
}
