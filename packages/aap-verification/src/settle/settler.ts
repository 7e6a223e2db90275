import { option, type OptionChecks, show } from "@crossfoot/core";
import { roundFigure } from "@crossfoot/core/figures";
import { verificationKind } from "../kinds/verification.js";
import { CREDIT } from "../ledger/calls.js";
import type { ContractEntry } from "../ledger/entries.js";
import { Ledger } from "../ledger/ledger.js";
import { methodsOption, withDefaults } from "../methods/defaults.js";
import { gradeOf } from "../methods/grade.js";
import { methodId, type Methods, type OutcomeMethod, type Refusal } from "../methods/method.js";
import type { Contract, Outcome, Verification } from "../schema/index.js";
import { History, type SavedStanding } from "./history.js";
import { slipsIn, withCommittedPrediction } from "./prediction.js";
import { draftVerification, recordsOutcome } from "./verification.js";

export interface SettleOptions {
  /** Written as `verified_at`. The clock by default. */
  now?: Date | number;
  /** Who settles. Left out by default, which the standard reads as "system". */
  auditor?: string;
  methods?: Partial<Pick<Methods, "outcome" | "calibration">>;
}

export const settleOptionChecks: OptionChecks<SettleOptions> = {
  now: option.time,
  auditor: option.text,
  methods: methodsOption,
};

export interface Settlement {
  contract: Contract;
  verification: Verification;
  /** The contract was settled before, and `verification` is that record. */
  repeated: boolean;
  /** Likely mistakes in the outcome or the contract, if there are any. */
  warnings?: string[];
}

/** Takes contracts and history as they stream in, keeping in full only the `wanted` contracts. */
export class Settler {
  private readonly ledger = new Ledger();
  private readonly method: OutcomeMethod;
  private readonly contracts = new Map<string, Contract>();
  private readonly verifications = new Map<number, Verification>();
  private readonly settled = new Map<string, Verification>();
  readonly history: History;
  private count = 0;

  constructor(
    private readonly wanted: ReadonlySet<string | undefined>,
    private readonly options: SettleOptions,
    saved?: readonly SavedStanding[],
  ) {
    const { outcome, calibration } = withDefaults(options.methods);
    this.method = outcome;
    this.history = new History(calibration, saved);
  }

  /** Takes a well-formed AAP record. */
  add(kind: string, value: unknown): void {
    const record = this.count++;
    this.ledger.add(record, kind, value, true);
    const { contract_id: id } = value as Partial<Contract>;
    if (id === undefined || !this.wanted.has(id)) return;
    if (kind === "aap-contract") this.contracts.set(id, value as Contract);
    else this.verifications.set(record, value as Verification);
  }

  /** Settles one of the outcomes, once all records are in. `now` is whole milliseconds. `isLate`: the ledger lacks its contract. */
  settle(outcome: Outcome, now: number, isLate = false): Settlement | Refusal {
    this.ledger.link();
    const { contract_id: id } = outcome;
    if (id === undefined) return { pointer: "", message: 'it needs a "contract_id" to say which contract it settles' };
    const refusal = (message: string): Refusal => ({ pointer: "/contract_id", message });
    const [entry, contract] = [this.ledger.contracts.get(id), this.contracts.get(id)];
    if (!entry || !contract) return refusal(`no contract has the id ${show(id)}`);
    if (entry.disputed) return refusal(`two different contracts have the id ${id}; one was changed afterwards`);

    const earlier = entry.verification ? this.verifications.get(entry.verification.record) : this.settled.get(id);
    if (earlier && recordsOutcome(earlier, outcome)) return { contract, verification: earlier, repeated: true };
    if (earlier)
      return refusal(`contract ${id} is already settled with another outcome, by ${earlier.verification_id}`);

    const whole = withCommittedPrediction(entry, outcome);
    if ("message" in whole) return whole;
    const verification = draftVerification(entry, whole, {
      now,
      auditor: this.options.auditor,
      method: this.method,
      isLate,
    });
    if ("message" in verification) return verification;
    this.addCalibration(verification, entry, whole);
    const fault = verificationKind.check(verification, { now }).findings.find(({ severity }) => severity === "error");
    if (fault) return { pointer: "", message: `its verification would be wrong at ${fault.pointer}: ${fault.message}` };
    this.settled.set(id, verification);
    const warnings = slipsIn(entry, whole);
    return { contract, verification, repeated: false, ...(warnings.length > 0 && { warnings }) };
  }

  /** Every agent's standing, with what was settled here. */
  standings(): SavedStanding[] {
    this.ledger.link();
    return this.history.save(this.ledger.agents.values());
  }

  private addCalibration(verification: Verification, { agent, confidence }: ContractEntry, outcome: Outcome): void {
    const { verification_id, outcome_result: result } = verification;
    const standing = this.history.of(agent);
    const { history, checksum } = standing;
    result.calibration = { method: methodId(this.history.method), history, checksum };
    const call = {
      confidence,
      credit: CREDIT[result.status],
      grade: gradeOf(outcome, outcome.actual_value, confidence),
    };
    verification.calibration_delta = roundFigure(standing.add(verification_id, call));
  }
}

/** An outcome may leave out its `contract_id` if there is only one contract. */
export function withContractIds(outcomes: readonly Outcome[], contractIds: ReadonlySet<string>): readonly Outcome[] {
  const [only] = contractIds;
  if (contractIds.size !== 1) return outcomes;
  return outcomes.map((outcome) => ({ ...outcome, contract_id: outcome.contract_id ?? only }));
}
