import {
  findingOf,
  hasErrors,
  InputError,
  option,
  type OptionsOf,
  requireOptions,
  sameJson,
  show,
} from "@crossfoot/core";
import { roundFigure } from "@crossfoot/core/figures";
import { epochMs } from "@crossfoot/core/formats";
import { gradePrediction } from "../check/grade.js";
import { checkAap, outcomeKind, verificationKind } from "../check/kinds.js";
import { usableOutcome } from "../check/ledger-rules.js";
import { formatMethod, methodsOption } from "../check/methods.js";
import { brierOutcome } from "../check/outcome.js";
import { CONFIDENCE_HINT, findSpellingSlip, looksLikeChanceOfYes, type Refusal } from "../check/prediction.js";
import type { Contract, Outcome, Verification } from "../check/schema/index.js";
import { forecastCalibration } from "./calibration.js";
import { CREDIT, History } from "./calls.js";
import { Ledger } from "./ledger.js";
import { resolveNow } from "./time.js";
import { type Circumstances, draftVerification, recordsOutcome, withCommittedPrediction } from "./verification.js";

export const SETTLE_OPTIONS = {
  /** Written as `verified_at`. The clock by default. */
  now: option.time,
  /** Who settles. Left out by default, which the standard reads as "system". */
  auditor: option.text,
  /** Your own `outcome` or `calibration` method. */
  methods: methodsOption,
};

export type SettleOptions = OptionsOf<typeof SETTLE_OPTIONS>;

export interface Settlement {
  contract: Contract;
  verification: Verification;
  /** The contract was settled before, and `verification` is that record. */
  repeated: boolean;
  /** Likely mistakes in the outcome or the contract, if there are any. */
  warnings?: string[];
}

/** A contract, or a verification of it. */
export type CallRecord = Contract | Verification;

export function isContract(record: object): record is Contract {
  return "contract_id" in record && !isVerification(record);
}

export function isVerification(record: object): record is Verification {
  return "verification_id" in record;
}

/**
 * The verification for each outcome, in their order. `records` holds the contracts, and whatever earlier contracts and
 * verifications make up the agents' history. Throws an `InputError` if a record is wrong or an outcome cannot be judged.
 *
 * @example
 * const outcome = { predicted_value: true, actual_value: false, realized_risk: "high" } as const;
 * const [{ verification }] = settle([contract], [outcome]);
 */
export function settle(
  records: Iterable<unknown>,
  outcomes: readonly Outcome[],
  options: SettleOptions = {},
): Settlement[] {
  requireOptions("settle", options, SETTLE_OPTIONS);
  const now = resolveNow(options.now);
  const given = new GivenRecords();
  let index = 0;
  for (const value of records) {
    const { findings } = checkAap(value, { now });
    if (hasErrors(findings)) throw new InputError(`records[${index}] is not a valid AAP record`, { findings });
    given.add(value as object);
    index++;
  }
  const settler = new Settler(given.replay(new Ledger(), options), options);
  return outcomes.map((outcome, at) => {
    const shape = outcomeKind.check(outcome);
    if (!shape.ok) throw new InputError(`outcomes[${at}] is not a usable outcome`, { findings: shape.findings });
    const named = given.nameContract(outcome);
    const result = settler.settle(given.find(named.contract_id), named, { now });
    if ("message" in result) {
      const findings = [findingOf(usableOutcome, outcomeKind.id, result)];
      throw new InputError(`outcomes[${at}] cannot be settled: ${result.message}`, { findings });
    }
    given.add(result.verification);
    return result;
  });
}

/** Well-formed records that are held in memory, by their contract's id. */
export class GivenRecords {
  private readonly byId = new Map<string, CallRecord[]>();
  private readonly contractIds = new Set<string>();

  add(record: object): void {
    if (!isContract(record) && !isVerification(record)) return;
    this.byId.set(record.contract_id, [...this.find(record.contract_id), record]);
    if (isContract(record)) this.contractIds.add(record.contract_id);
  }

  find(id: string | undefined): readonly CallRecord[] {
    return (id === undefined ? undefined : this.byId.get(id)) ?? [];
  }

  list(): CallRecord[] {
    return [...this.byId.values()].flat();
  }

  /** An outcome may leave out its `contract_id` if there is only one contract. */
  nameContract(outcome: Outcome): Outcome {
    if (outcome.contract_id !== undefined || this.contractIds.size !== 1) return outcome;
    const [contract_id] = this.contractIds;
    return { ...outcome, contract_id };
  }

  /** The history that `ledger` and these records make together. */
  replay(ledger: Ledger, { methods }: SettleOptions): History {
    for (const record of this.list())
      ledger.add(0, isContract(record) ? "aap-contract" : "aap-verification", record, true);
    return History.replay(ledger, methods?.calibration ?? forecastCalibration);
  }
}

export class Settler {
  constructor(
    readonly history: History,
    private readonly options: SettleOptions = {},
  ) {}

  /** Settles one outcome. `known` holds every record that has its `contract_id`. */
  settle(known: readonly CallRecord[], outcome: Outcome, circumstances: Circumstances): Settlement | Refusal {
    const { contract_id: id } = outcome;
    if (id === undefined) return { pointer: "", message: 'it needs a "contract_id" to say which contract it settles' };
    const refuse = (message: string): Refusal => ({ pointer: "/contract_id", message });
    const [contract, ...copies] = known.filter(isContract);
    if (!contract) return refuse(`no contract has the id ${show(id)}`);
    if (copies.some((copy) => !sameJson(copy, contract)))
      return refuse(`two different contracts have the id ${id}; one was changed afterwards`);

    const [earlier] = known.filter(isVerification).sort((a, b) => epochMs(a.verified_at) - epochMs(b.verified_at));
    if (earlier && recordsOutcome(earlier, outcome)) return { contract, verification: earlier, repeated: true };
    if (earlier) return refuse(`contract ${id} is already settled with another outcome, by ${earlier.verification_id}`);

    const whole = withCommittedPrediction(contract, outcome);
    if ("message" in whole) return whole;
    const { auditor, methods } = this.options;
    const verification = draftVerification(contract, whole, methods?.outcome ?? brierOutcome, circumstances);
    if ("message" in verification) return verification;
    if (auditor !== undefined) verification.auditor = auditor;
    const confidence = contract.confidence_band.point_estimate;
    this.addCalibration(verification, whole, confidence);
    const { findings } = verificationKind.check(verification);
    const fault = findings.find(({ severity }) => severity === "error");
    if (fault) return { pointer: "", message: `its verification would be wrong at ${fault.pointer}: ${fault.message}` };
    const settlement: Settlement = { contract, verification, repeated: false };
    const warnings = findSlips(whole, confidence);
    if (warnings.length > 0) settlement.warnings = warnings;
    return settlement;
  }

  private addCalibration(verification: Verification, outcome: Outcome, confidence: number): void {
    const { verification_id, agent_id, outcome_result: result } = verification;
    const running = this.history.use(agent_id);
    const { history, checksum } = running;
    result.calibration = { method: formatMethod(this.history.method), history, checksum };
    const grade = gradePrediction(outcome, outcome.actual_value, confidence);
    const delta = running.add(verification_id, { confidence, credit: CREDIT[result.status], grade });
    verification.calibration_delta = roundFigure(delta);
  }
}

function findSlips({ predicted_value, actual_value }: Outcome, confidence: number): string[] {
  const spelling = findSpellingSlip(predicted_value, actual_value);
  if (spelling) return [spelling];
  return typeof actual_value === "boolean" && looksLikeChanceOfYes(predicted_value, confidence)
    ? [CONFIDENCE_HINT]
    : [];
}
