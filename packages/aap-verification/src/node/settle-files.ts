import { existsSync, realpathSync } from "node:fs";
import {
  formatCount,
  type Finding,
  findingOf,
  InputError,
  option,
  optionError,
  type OptionsOf,
  requireOptions,
  requireUsable,
  watchHeap,
} from "@crossfoot/core";
import { addUp } from "@crossfoot/core/figures";
import { readExactValue } from "@crossfoot/core/json";
import { displayName, forEachRecord, readPieces } from "@crossfoot/core/node";
import { checkSource, parsePiece, placeFinding, type SourceRecord } from "@crossfoot/core/read";
import { omitUndefined, outcomeKind, standard } from "../check/kinds.js";
import { RULES } from "../check/ledger-rules.js";

import type { Outcome, Verification } from "../check/schema/index.js";
import { forecastCalibration } from "../ledger/calibration.js";
import type { History } from "../ledger/calls.js";
import { Ledger } from "../ledger/ledger.js";
import { createSettler, GivenRecords, SETTLE_OPTIONS } from "../ledger/settle.js";
import { isContract, isVerification, type Settlement } from "../ledger/verification.js";
import { Warnings } from "../ledger/warnings.js";
import { readLedger, refuseInput } from "./ledger-index.js";
import { type Appended, appendTo, type Batch, LEDGER_OPTIONS, readLines, resolveLedger } from "./ledger-writer.js";
import { Pending } from "./pending.js";

const OPTIONS = {
  ...SETTLE_OPTIONS,
  ...LEDGER_OPTIONS,
  /** For a large batch: it takes each settlement in place of `settlements`, before the batch is accepted. */
  onSettled: option.typed<(settlement: Settlement) => void>(option.callable),
};

const FILES_OPTIONS = {
  ...OPTIONS,
  /** JSON Lines that holds the history, and gets each contract and verification that it lacks. Made if absent. */
  ledger: option.path,
};

export type SettleFilesOptions = OptionsOf<typeof FILES_OPTIONS>;

/** `added` is there if there is a ledger. */
export interface SettledFiles extends Partial<Appended> {
  /** One for each outcome, in their order. */
  settlements: Settlement[];
  warnings: string[];
  /** How many earlier verifications `calibration_delta` had to leave out, because their contracts are absent. */
  historyGaps: number;
  /** How many different contracts the outcomes are of. */
  count: number;
  /** The verification of each of those as a line of JSON. New ones are read back from the ledger. */
  readLines(): Iterable<string>;
}

/** An outcome, and how to give a finding about it its place. */
type PlacedOutcome = [outcome: Outcome, place: (finding: Finding) => Finding];

/** About what a caller keeps of a settlement. */
const BYTES_KEPT = 1024;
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
  requireOptions("settleFiles", options, FILES_OPTIONS);
  if (contractsPath === "-" && outcomesPath === "-") throw optionError("only one input can be standard input");
  const { ledger } = options;
  // The bytes are read before the ledger is locked, since they may come through a pipe from another of its writers.
  const pieces = await Promise.all([...readPieces(outcomesPath)].map((piece) => parsePiece(piece)));
  const outcomes = checkOutcomes(pieces, displayName(outcomesPath));
  // The ledger is read only under its lock, also when it is given as the file of contracts.
  const inLedgerOnly =
    ledger !== undefined && existsSync(contractsPath) && realpathSync(contractsPath) === resolveLedger(ledger);
  const given = inLedgerOnly ? new GivenRecords() : await readContracts(contractsPath);
  return ledger === undefined ? settleAll(outcomes, given, options) : settleInLedger(ledger, outcomes, given, options);
}

/**
 * Settles contracts that are in a ledger, and appends the verifications. Each outcome names its contract.
 *
 * @example await settleInto("ledger.jsonl", [{ contract_id, actual_value: true, realized_risk: "low" }]);
 */
export async function settleInto(
  ledger: string,
  outcomes: readonly Outcome[],
  options: OptionsOf<typeof OPTIONS> = {},
): Promise<SettledFiles> {
  requireOptions("settleInto", options, OPTIONS);
  const checked = outcomes.map((outcome, at): PlacedOutcome => [
    requireUsable(outcomeKind, omitUndefined(outcome)),
    (finding) => ({ ...finding, pointer: `/${at}${finding.pointer}` }),
  ]);
  return settleInLedger(ledger, checked, new GivenRecords(), options);
}

async function settleInLedger(
  ledger: string,
  outcomes: Iterable<PlacedOutcome>,
  given: GivenRecords,
  options: SettleFilesOptions,
): Promise<SettledFiles> {
  const { pending, ...settled } = await appendTo(ledger, options, async (batch) => {
    // The index keeps the ledger's own history, by the default method. For any other, the ledger is read in full.
    const addsCall = given.all.some((record) => {
      const held = batch.find(record.contract_id);
      return isVerification(record) || (held.length > 0 && !held.some(isContract));
    });
    batch.spoilsIndex = addsCall || (options.methods?.calibration ?? forecastCalibration) !== forecastCalibration;
    const whole = new Ledger();
    if (batch.spoilsIndex) await readLedger(ledger, whole);
    const history = batch.spoilsIndex ? given.replay(whole, options) : batch.index.history;
    const pending = new Pending(batch.path);
    return { pending, ...settleAll(outcomes, given, options, { batch, history, pending }) };
  });
  pending.removeThoseRead();
  return settled;
}

function settleAll(
  outcomes: Iterable<PlacedOutcome>,
  given: GivenRecords,
  options: SettleFilesOptions,
  ledger?: { batch: Batch; history: History; pending: Pending },
): SettledFiles {
  const { batch, history = given.replay(new Ledger(), options), pending } = ledger ?? {};
  const settle = batch ? createSettler(batch, history, options, given) : createSettler(given, history, options);
  const [findings, settlements]: [Finding[], Settlement[]] = [[], []];
  const [agents, warnings] = [new Set<string>(), new Warnings("contract")];
  const verifications = new Map<string, number | Verification>();
  for (const [outcome, place] of outcomes) {
    watchHeap(BYTES_KEPT);
    const named = given.nameContract(outcome);
    const result = settle(pending?.complete(named) ?? named);
    if ("message" in result) {
      findings.push(place(findingOf(RULES.usableOutcome, outcomeKind.id, result)));
      continue;
    }
    const { contract_id: id, agent_id } = result.contract;
    // A new verification is the batch's last line.
    if (!verifications.has(id))
      verifications.set(id, batch && !result.repeated ? batch.lastOffset : result.verification);
    if (!result.repeated) agents.add(agent_id);
    warnings.add(id, result.warnings);
    if (options.onSettled) options.onSettled(result);
    else settlements.push(result);
  }
  if (findings.length > 0)
    throw refuseInput(`${formatCount(findings.length, "outcome")} cannot be settled, so nothing was written`, findings);
  const [historyGaps, count] = [addUp([...agents], (id) => history.find(id).gaps), verifications.size];
  const written = { count, readLines: () => readLines(batch?.path ?? "", verifications.values()) };
  return { settlements, warnings: warnings.list(), historyGaps, ...written };
}

function* checkOutcomes(pieces: readonly Iterable<SourceRecord>[], file: string): Generator<PlacedOutcome, void> {
  let isEmpty = true;
  for (const records of pieces) {
    for (const record of records) {
      const { ok, findings } = checkSource(record, { kinds: [], as: outcomeKind, file });
      if (!ok) throw refuseInput(`${file} is not a usable outcome`, findings, OUTCOME_HINT);
      const place = (finding: Finding): Finding => placeFinding(finding, record, file);
      const { actual_value: actual } = readExactValue(record) as Outcome;
      if (typeof actual === "bigint") {
        const message = `${actual} is too large to be scored exactly; if it names something, put it in quotes`;
        const finding = findingOf(RULES.usableOutcome, outcomeKind.id, { pointer: "/actual_value", message });
        throw refuseInput(`${file} is not a usable outcome`, [place(finding)]);
      }
      isEmpty = false;
      yield [record.value as Outcome, place];
    }
  }
  if (isEmpty) throw new InputError(`${file} holds no outcome`, { hint: OUTCOME_HINT });
}

/** Other AAP records may stand among the contracts; verifications are then history. */
async function readContracts(path: string): Promise<GivenRecords> {
  const [file, given] = [displayName(path), new GivenRecords()];
  await forEachRecord(path, (record) => {
    const { ok, value, findings } = checkSource(record, { kinds: standard.kinds, file });
    if (!ok) throw refuseInput(`${file} has errors, so nothing was settled`, findings);
    // A contract is copied into the ledger, with every digit of its numbers.
    given.append((isContract(value as object) ? readExactValue(record) : value) as object);
  });
  if (given.contractIds.size === 0) throw new InputError(`${file} holds no AAP contract`);
  return given;
}
