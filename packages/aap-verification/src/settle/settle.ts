import { findingOf, hasErrors, InputError, requireOptions } from "@crossfoot/core";
import { checkAap } from "../ledger/records.js";
import { wholeMs } from "../ledger/time.js";
import { usableOutcome } from "../rules/ledger.js";
import type { Contract, Outcome } from "../schema/index.js";
import { outcomeKind } from "./outcome-kind.js";
import { type Settlement, settleOptionChecks, type SettleOptions, Settler, withContractIds } from "./settler.js";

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
  requireOptions("settle", options, settleOptionChecks);
  const now = wholeMs(options.now);
  const checked = Array.from(records, (value, index) => {
    const { kind, findings } = checkAap(value, { now });
    if (hasErrors(findings)) throw new InputError(`records[${index}] is not a valid AAP record`, { findings });
    return { kind, value };
  });
  outcomes.forEach((outcome, index) => {
    const { ok, findings } = outcomeKind.check(outcome);
    if (!ok) throw new InputError(`outcomes[${index}] is not a usable outcome`, { findings });
  });
  const ids = checked.flatMap(({ kind, value }) => (kind === "aap-contract" ? (value as Contract).contract_id : []));
  const named = withContractIds(outcomes, new Set(ids));
  const settler = new Settler(new Set(named.map(({ contract_id }) => contract_id)), options);
  for (const { kind, value } of checked) settler.add(kind, value);
  return named.map((outcome, index) => {
    const result = settler.settle(outcome, now);
    if (!("message" in result)) return result;
    const findings = [findingOf(usableOutcome, outcomeKind.id, result)];
    throw new InputError(`outcomes[${index}] cannot be settled: ${result.message}`, { findings });
  });
}
