import { existsSync, realpathSync } from "node:fs";
import { countOf, type Finding, findingOf, InputError, option, requireOptions, usable } from "@crossfoot/core";
import { exactValue } from "@crossfoot/core/json";
import { displayName, forEachRecord } from "@crossfoot/core/node";
import { checkSource, placed, type SourceRecord } from "@crossfoot/core/read";
import { omitUndefined, outcomeKind, standard } from "../check/kinds.js";
import { usableOutcome } from "../check/ledger-rules.js";
import type { Refusal } from "../check/prediction.js";
import type { Outcome } from "../check/schema/index.js";
import { forecastCalibration } from "../ledger/calibration.js";
import type { History } from "../ledger/calls.js";
import { Ledger } from "../ledger/ledger.js";
import {
  GivenRecords,
  isContract,
  isVerification,
  SETTLE_OPTIONS,
  type Settlement,
  type SettleOptions,
  Settler,
} from "../ledger/settle.js";
import { resolveNow } from "../ledger/time.js";
import { limitToHeap } from "./heap.js";
import { readLedger } from "./ledger-index.js";
import {
  type Appended,
  appendTo,
  type Batch,
  LEDGER_OPTIONS,
  type LedgerOptions,
  resolveLedger,
} from "./ledger-writer.js";
import { Pending } from "./pending.js";

export type SettleFilesOptions = SettleOptions &
  LedgerOptions & {
    /** JSON Lines that holds the history, and gets each contract and verification that it lacks. Made if absent. */
    ledger?: string | undefined;
  };

/** `added` is there if there is a ledger. */
export interface SettledFiles extends Partial<Appended> {
  /** One for each outcome, in their order. */
  settlements: Settlement[];
  /** How many earlier verifications `calibration_delta` had to leave out, because their contracts are absent. */
  historyGaps: number;
}

/** An outcome, and how to give a finding about it its place. */
interface PlacedOutcome {
  outcome: Outcome;
  place: (finding: Finding) => Finding;
}

const OUTCOME_HINT = 'An outcome is like {"predicted_value": true, "actual_value": false, "realized_risk": "low"}.';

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
  requireOptions("settleFiles", options, { ...SETTLE_OPTIONS, ...LEDGER_OPTIONS, ledger: option.text });
  if (contractsPath === "-" && outcomesPath === "-")
    throw new InputError("only one input can be standard input", { reason: "invalid-option" });
  const { ledger } = options;
  const sources = await readOutcomes(outcomesPath);
  // The ledger is read only under its lock, also when it is given as the file of contracts.
  const inLedgerOnly =
    ledger !== undefined && existsSync(contractsPath) && realpathSync(contractsPath) === resolveLedger(ledger);
  const given = inLedgerOnly ? new GivenRecords() : await readContracts(contractsPath, sources.length);
  const outcomes = sources.map((source): PlacedOutcome => ({
    outcome: given.nameContract(source.value as Outcome),
    place: (finding) => placed(finding, source, displayName(outcomesPath)),
  }));
  if (ledger !== undefined) return settleInLedger(ledger, outcomes, given, options);
  const [settler, now] = [new Settler(given.replay(new Ledger(), options), options), resolveNow(options.now)];
  const settlements = settleOrRefuse(outcomes, (outcome) => {
    const result = settler.settle(given.find(outcome.contract_id), outcome, { now });
    if (!("message" in result)) given.add(result.verification);
    return result;
  });
  return { settlements, historyGaps: settler.history.countGaps() };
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
  requireOptions("settleInto", options, { ...SETTLE_OPTIONS, ...LEDGER_OPTIONS });
  const checked = outcomes.map((outcome, index): PlacedOutcome => ({
    outcome: usable(outcomeKind, omitUndefined(outcome)),
    place: (finding) => ({ ...finding, pointer: `/${index}${finding.pointer}` }),
  }));
  return settleInLedger(ledger, checked, new GivenRecords(), options);
}

async function settleInLedger(
  ledger: string,
  outcomes: readonly PlacedOutcome[],
  given: GivenRecords,
  options: SettleOptions & LedgerOptions,
): Promise<SettledFiles> {
  const settled: SettledFiles = { settlements: [], historyGaps: 0 };
  const appended = await appendTo(ledger, options, async (batch) => {
    const settler = new Settler(await chooseHistory(ledger, batch, given, options), options);
    const [pending, now] = [new Pending(batch.path), resolveNow(options.now)];
    settled.settlements = settleOrRefuse(outcomes, (outcome) => {
      const { contract_id: id = "" } = outcome;
      const held = batch.find(id);
      const result = settler.settle(
        [...held, ...given.find(id)],
        { ...pending.read(id), ...outcome },
        { now, isLate: held.length === 0 },
      );
      if ("message" in result) return result;
      // A contract goes before its verification, so that a ledger cut off at any line has no broken link.
      if (!held.some(isContract)) batch.append(result.contract);
      if (!held.some(isVerification)) batch.append(result.verification);
      return result;
    });
    settled.historyGaps = settler.history.countGaps();
  });
  new Pending(resolveLedger(ledger)).remove(settled.settlements.map(({ contract }) => contract.contract_id));
  return { ...settled, ...appended };
}

/** The index keeps the ledger's own history, by the default method. For any other, the ledger is read in full. */
async function chooseHistory(
  ledger: string,
  batch: Batch,
  given: GivenRecords,
  options: SettleOptions,
): Promise<History> {
  const addsCall = given.list().some((record) => {
    const held = batch.find(record.contract_id);
    return isVerification(record) || (held.length > 0 && !held.some(isContract));
  });
  if (!addsCall && (options.methods?.calibration ?? forecastCalibration) === forecastCalibration) return batch.history;
  batch.spoilsIndex = true;
  return given.replay((await readLedger(ledger)).ledger, options);
}

function settleOrRefuse(
  outcomes: readonly PlacedOutcome[],
  settle: (outcome: Outcome) => Settlement | Refusal,
): Settlement[] {
  const findings: Finding[] = [];
  const settlements = outcomes.flatMap(({ outcome, place }) => {
    const result = settle(outcome);
    if (!("message" in result)) return result;
    findings.push(place(findingOf(usableOutcome, outcomeKind.id, result)));
    return [];
  });
  if (findings.length === 0) return settlements;
  throw new InputError(`${countOf(findings.length, "outcome")} cannot be settled, so nothing was written`, {
    findings,
  });
}

function refuseInput(message: string, findings: readonly Finding[], hint?: string): InputError {
  return new InputError(message, { findings: findings.filter(({ severity }) => severity === "error"), hint });
}

/** With their places, since an outcome may be refused later. */
async function readOutcomes(path: string): Promise<SourceRecord[]> {
  const [file, requireRoom] = [displayName(path), limitToHeap("outcomes and contracts")];
  const records: SourceRecord[] = [];
  await forEachRecord(path, (record) => {
    const { ok, findings } = checkSource(record, { kinds: [], as: outcomeKind, file });
    if (!ok) throw refuseInput(`${file} is not a usable outcome`, findings, OUTCOME_HINT);
    const { actual_value: actual } = exactValue(record) as Outcome;
    if (typeof actual === "bigint") {
      const remark = {
        pointer: "/actual_value",
        message: `${actual} is too large to be scored exactly; if it names something, put it in quotes`,
      };
      throw refuseInput(`${file} is not a usable outcome`, [
        placed(findingOf(usableOutcome, outcomeKind.id, remark), record, file),
      ]);
    }
    requireRoom(records.push(record));
  });
  if (records.length === 0) throw new InputError(`${file} holds no outcome`, { hint: OUTCOME_HINT });
  return records;
}

/** Other AAP records may stand among the contracts; verifications are then history. */
async function readContracts(path: string, outcomeCount: number): Promise<GivenRecords> {
  const [file, requireRoom] = [displayName(path), limitToHeap("outcomes and contracts")];
  const given = new GivenRecords();
  let count = outcomeCount;
  await forEachRecord(path, (record) => {
    const { ok, value, findings } = checkSource(record, { kinds: standard.kinds, file });
    if (!ok) throw refuseInput(`${file} has errors, so nothing was settled`, findings);
    requireRoom(++count);
    // A contract is copied into the ledger, with every digit of its numbers.
    given.add((isContract(value as object) ? exactValue(record) : value) as object);
  });
  if (!given.list().some(isContract)) throw new InputError(`${file} holds no AAP contract`);
  return given;
}
