import { existsSync, realpathSync } from "node:fs";
import { countOf, type Finding, findingOf, InputError, option, requireOptions, usable } from "@crossfoot/core";
import { displayName } from "@crossfoot/core/node";
import { placed } from "@crossfoot/core/read";
import { present } from "../ledger/records.js";
import { wholeMs } from "../ledger/time.js";
import { usableOutcome } from "../rules/ledger.js";
import type { Outcome } from "../schema/index.js";
import { outcomeKind } from "../settle/outcome-kind.js";
import {
  type Settlement,
  settleOptionChecks,
  type SettleOptions,
  Settler,
  withContractIds,
} from "../settle/settler.js";
import { appendTo, ledgerOptionChecks, type LedgerOptions, resolveLedger } from "./ledger-file.js";
import { isContract, kindOf, lacking } from "./ledger-view.js";
import { Pending } from "./pending.js";
import { readContracts, readOutcomes } from "./settle-inputs.js";

export interface SettleFilesOptions extends SettleOptions, LedgerOptions {
  /** JSON Lines that holds the history, and gets each contract and verification that it lacks. Made if absent. */
  ledger?: string;
}

export interface SettledFiles {
  /** One for each outcome, in their order. */
  settlements: Settlement[];
  /** How many earlier verifications `calibration_delta` had to leave out, because their contracts are absent. */
  historyGaps: number;
  /** How many records were added to the ledger, if there is one. */
  added?: number;
  /** Where a half-written last line of the ledger was moved to, if it had one. */
  tornLineIn?: string;
}

type Place = (finding: Finding, outcome: number) => Finding;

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
  requireOptions("settleFiles", options, { ...settleOptionChecks, ...ledgerOptionChecks, ledger: option.text });
  if (contractsPath === "-" && outcomesPath === "-")
    throw new InputError("only one input can be standard input", { reason: "invalid-option" });
  const { ledger } = options;
  const sources = await readOutcomes(outcomesPath);
  // The ledger is read only under its lock, also when it is given as the file of contracts.
  const inLedgerOnly =
    ledger !== undefined && existsSync(contractsPath) && realpathSync(contractsPath) === resolveLedger(ledger);
  const given = inLedgerOnly ? [] : await readContracts(contractsPath);
  const ids = new Set(given.filter(isContract).map(({ contract_id }) => contract_id));
  const outcomes = withContractIds(
    sources.map(({ value }) => value as Outcome),
    ids,
  );
  const place: Place = (finding, index) => {
    const named = { file: displayName(outcomesPath), ...finding };
    return sources[index] ? placed(named, sources[index]) : named;
  };
  if (ledger !== undefined) return settleInLedger(ledger, outcomes, given, options, place);
  const settler = new Settler(new Set(outcomes.map(({ contract_id }) => contract_id)), options);
  for (const record of given) settler.add(kindOf(record), record);
  const settlements = settleOrRefuse(settler, outcomes, wholeMs(options.now), place, () => false);
  return { settlements, historyGaps: settler.history.gaps };
}

/**
 * Settles contracts that are in a ledger, and appends the verifications. Each outcome names its contract.
 *
 * @example await settleInto("ledger.jsonl", [{ contract_id, actual_value: true, realized_risk: "low" }]);
 */
export async function settleInto(
  ledger: string,
  outcomes: readonly Outcome[],
  options: SettleOptions & LedgerOptions = {},
): Promise<SettledFiles> {
  requireOptions("settleInto", options, { ...settleOptionChecks, ...ledgerOptionChecks });
  const checked = outcomes.map((outcome) => usable(outcomeKind, present(outcome)));
  return settleInLedger(ledger, checked, [], options, (finding, index) => ({
    ...finding,
    pointer: `/${index}${finding.pointer}`,
  }));
}

async function settleInLedger(
  ledger: string,
  outcomes: readonly Outcome[],
  given: readonly object[],
  options: SettleOptions & LedgerOptions,
  place: Place,
): Promise<SettledFiles> {
  const keys = new Set(outcomes.flatMap(({ contract_id }) => contract_id ?? []));
  const settled: SettledFiles = { settlements: [], historyGaps: 0 };
  const appended = await appendTo(
    ledger,
    { keys, given, settling: options, timeoutMs: options.timeoutMs },
    ({ settler, held }, path) => {
      const pending = new Pending(path);
      const whole = outcomes.map((outcome) => ({ ...pending.read(outcome.contract_id), ...outcome }));
      settled.settlements = settleOrRefuse(settler, whole, wholeMs(options.now), place, (id) => !held.has(id));
      settled.historyGaps = settler.history.gaps;
      // A contract goes before its verification, so that a ledger cut off at any line has no broken link.
      return lacking(
        settled.settlements.flatMap(({ contract, verification }) => [contract, verification]),
        held,
      );
    },
  );
  const done = settled.settlements.map(({ contract }) => contract.contract_id);
  new Pending(resolveLedger(ledger)).remove(done);
  return { ...settled, ...appended };
}

function settleOrRefuse(
  settler: Settler,
  outcomes: readonly Outcome[],
  now: number,
  place: Place,
  isLate: (id: string) => boolean,
): Settlement[] {
  const findings: Finding[] = [];
  const settlements = outcomes.flatMap((outcome, index) => {
    const result = settler.settle(outcome, now, isLate(outcome.contract_id ?? ""));
    if (!("message" in result)) return result;
    findings.push(place(findingOf(usableOutcome, outcomeKind.id, result), index));
    return [];
  });
  if (findings.length === 0) return settlements;
  throw new InputError(`${countOf(findings.length, "outcome")} cannot be settled, so nothing was written`, {
    findings,
  });
}
