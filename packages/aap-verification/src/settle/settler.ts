import { show } from "@crossfoot/core";
import { roundFigure } from "@crossfoot/core/figures";
import { verificationKind } from "../kinds/verification.js";
import { Ledger } from "../ledger/ledger.js";
import { defaultMethods } from "../methods/defaults.js";
import type { Methods, Refusal } from "../methods/method.js";
import type { Contract, Outcome, Verification } from "../schema/index.js";
import { History } from "./history.js";
import { draftVerification, recordsOutcome } from "./verification.js";

export interface SettleOptions {
  /** Written as `verified_at`. The clock by default. */
  now?: Date | number;
  /** Who settles. Left out by default, which the standard reads as "system". */
  auditor?: string;
  methods?: Partial<Pick<Methods, "outcome" | "calibration">>;
}

export interface Settlement {
  contract: Contract;
  verification: Verification;
  /** The contract was settled before, and `verification` is that record. */
  repeated: boolean;
}

/** Takes contracts and history as they stream in, keeping in full only those that the outcomes name. */
export class Settler {
  private readonly ledger = new Ledger();
  private readonly wanted: Set<string | undefined>;
  private readonly contracts = new Map<string, Contract>();
  private readonly verifications = new Map<number, Verification>();
  private readonly settled = new Map<string, Verification>();
  readonly history: History;
  private count = 0;

  constructor(
    outcomes: readonly Outcome[],
    private readonly options: SettleOptions,
  ) {
    this.wanted = new Set(outcomes.map(({ contract_id }) => contract_id));
    this.history = new History(options.methods?.calibration ?? defaultMethods.calibration);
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

  /** Settles one of the outcomes, once all records are in. `now` is whole milliseconds. */
  settle(outcome: Outcome, now: number): Settlement | Refusal {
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

    const { auditor, methods } = this.options;
    const method = methods?.outcome ?? defaultMethods.outcome;
    const verification = draftVerification(entry, outcome, { now, auditor, method });
    if ("message" in verification) return verification;
    verification.calibration_delta = roundFigure(this.history.add(entry, verification.outcome_result.status));
    const fault = verificationKind.check(verification, { now }).findings.find(({ severity }) => severity === "error");
    if (fault) return { pointer: "", message: `its verification would be wrong at ${fault.pointer}: ${fault.message}` };
    this.settled.set(id, verification);
    return { contract, verification, repeated: false };
  }
}

/** An outcome may leave out its `contract_id` if there is only one contract. */
export function withContractIds(outcomes: readonly Outcome[], contractIds: ReadonlySet<string>): readonly Outcome[] {
  const [only] = contractIds;
  if (contractIds.size !== 1) return outcomes;
  return outcomes.map((outcome) => ({ ...outcome, contract_id: outcome.contract_id ?? only }));
}
