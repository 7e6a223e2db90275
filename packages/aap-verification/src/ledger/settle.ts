// Settling: makes a contract's verification from its outcome.
import { checkAny, findingOf, hasErrors, InputError, option, type OptionsOf, requireOptions } from "@crossfoot/core";
import { outcomeKind, standard } from "../check/kinds.js";
import { RULES } from "../check/ledger-rules.js";
import { methodsOption } from "../check/methods.js";
import type { Refusal } from "../check/prediction.js";
import type { Outcome } from "../check/schema/index.js";
import { History } from "./calls.js";
import { Ledger } from "./ledger.js";
import { resolveNow } from "./time.js";
import { type CallRecord, isContract, isVerification, settleCall, type Settlement } from "./verification.js";

export const SETTLE_OPTIONS = {
  /** Written as `verified_at`. The clock by default. */
  now: option.time,
  /** Who settles. Left out by default, which the standard reads as "system". */
  auditor: option.text,
  /** Your own `outcome` or `calibration` method. */
  methods: methodsOption,
};

export type SettleOptions = OptionsOf<typeof SETTLE_OPTIONS>;

/** A ledger that is being written. */
export interface Destination {
  /** The records under a contract's id. */
  find(id: string): readonly CallRecord[];
  append(record: CallRecord): unknown;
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
  const given = new GivenRecords();
  [...records].forEach((value, at) => {
    const { findings } = checkAny(standard.kinds, value, { now: options.now });
    if (hasErrors(findings)) throw new InputError(`records[${at}] is not a valid AAP record`, { findings });
    given.append(value as object);
  });
  const settleOne = createSettler(given, given.replay(new Ledger(), options), options);
  return outcomes.map((outcome, at) => {
    const shape = outcomeKind.check(outcome);
    if (!shape.ok) throw new InputError(`outcomes[${at}] is not a usable outcome`, { findings: shape.findings });
    const result = settleOne(given.nameContract(outcome));
    if (!("message" in result)) return result;
    const findings = [findingOf(RULES.usableOutcome, outcomeKind.id, result)];
    throw new InputError(`outcomes[${at}] cannot be settled: ${result.message}`, { findings });
  });
}

/** Gives a function that settles an outcome, and appends what `ledger` lacks of it. `given` may hold its contract. */
export function createSettler(
  ledger: Destination,
  history: History,
  { auditor, methods, ...options }: SettleOptions,
  given = new GivenRecords(),
): (outcome: Outcome) => Settlement | Refusal {
  const [now, method] = [resolveNow(options.now), methods?.outcome];
  return (outcome) => {
    const { contract_id: id = "" } = outcome;
    const held = ledger.find(id);
    const isLate = held.length === 0;
    const result = settleCall(held.concat(given.find(id)), outcome, { history, now, method, auditor, isLate });
    if ("message" in result) return result;
    // A contract goes before its verification, so that a ledger cut off at any line has no broken link.
    if (!held.some(isContract)) ledger.append(result.contract);
    if (!held.some(isVerification)) ledger.append(result.verification);
    return result;
  };
}

/** Well-formed contracts and verifications that are held in memory. */
export class GivenRecords implements Destination {
  readonly all: CallRecord[] = [];
  readonly contractIds = new Set<string>();
  private readonly byId = new Map<string, readonly CallRecord[]>();

  append(record: object): void {
    if (!isContract(record) && !isVerification(record)) return;
    this.all.push(record);
    this.byId.set(record.contract_id, this.find(record.contract_id).concat(record));
    if (isContract(record)) this.contractIds.add(record.contract_id);
  }

  find(id: string): readonly CallRecord[] {
    return this.byId.get(id) ?? [];
  }

  /** An outcome may leave out its `contract_id` if there is only one contract. */
  nameContract(outcome: Outcome): Outcome {
    const [contract_id, second] = outcome.contract_id === undefined ? this.contractIds : [];
    return contract_id === undefined || second !== undefined ? outcome : { ...outcome, contract_id };
  }

  /** The history that `ledger` and these records make together. */
  replay(ledger: Ledger, { methods }: SettleOptions): History {
    for (const record of this.all)
      ledger.add(0, isContract(record) ? "aap-contract" : "aap-verification", record, true);
    return History.replay(ledger, methods?.calibration);
  }
}
