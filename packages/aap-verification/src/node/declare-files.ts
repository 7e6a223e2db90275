import { amended, InputError, isObject, option, requireOptions, sameJson } from "@crossfoot/core";
import { epochMs } from "@crossfoot/core/formats";
import {
  type Declaration,
  declareAt,
  type Declared,
  type DeclareOptions,
  newContractId,
  newSalt,
} from "../declare/declare.js";
import { identify, type IdentityDraft } from "../declare/identity.js";
import { wholeMs } from "../ledger/time.js";
import type { Contract, Identity } from "../schema/index.js";
import { appendTo, ledgerOptionChecks, type LedgerOptions, withLedger } from "./ledger-file.js";
import { isContract, keyOf } from "./ledger-view.js";
import { Pending } from "./pending.js";

export interface DeclareIntoOptions extends DeclareOptions, LedgerOptions {}

export interface DeclaredInto {
  /** One for each declaration. `repeated`: the ledger already had that contract. */
  declared: (Declared & { repeated: boolean })[];
  /** How many records were added to the ledger. */
  added: number;
  /** Where a half-written last line of the ledger was moved to, if it had one. */
  tornLineIn?: string;
}

/**
 * Appends a contract for each declaration, and returns once they are on the disk. A seal's opening is kept in the
 * folder `LEDGER.pending`, where settling finds it. If one declaration is refused, none is written.
 *
 * @example const { declared } = await declareInto("ledger.jsonl", [declaration], { seal: true });
 */
export async function declareInto(
  ledger: string,
  declarations: readonly Declaration[],
  options: DeclareIntoOptions = {},
): Promise<DeclaredInto> {
  requireOptions("declareInto", options, { ...ledgerOptionChecks, seal: option.flag, now: option.time });
  const drafts = declarations.map((draft) =>
    isObject(draft) ? { ...draft, contract_id: draft.contract_id ?? newContractId() } : draft,
  );
  const ids = drafts.map((draft: unknown) => (isObject(draft) ? String(draft.contract_id) : ""));
  const twice = ids.length > new Set(ids).size && ids.find((id, index) => ids.indexOf(id) < index);
  if (twice) throw new InputError(`two of the declarations have the id ${twice}`);
  let declared: DeclaredInto["declared"] = [];
  const appended = await appendTo(ledger, { keys: new Set(ids), timeoutMs: options.timeoutMs }, ({ held }, path) => {
    // Read under the lock, so that the times in a ledger do not run backwards.
    const [now, pending] = [wholeMs(options.now), new Pending(path)];
    declared = drafts.map((draft, index) => {
      const id = ids[index] ?? "";
      const records = held.get(id);
      const salt = options.seal ? ((records && pending.read(id)?.salt) ?? newSalt()) : undefined;
      const earlier = records?.find(isContract);
      const result = numbered(index, drafts.length, () =>
        declareAt(draft, earlier ? epochMs(earlier.declared_at) : now, salt),
      );
      if (!records || sameJson(earlier, result.contract)) return { ...result, repeated: records !== undefined };
      throw new InputError(`${ledger} already has another contract with the id ${id}`, { reason: "conflict" });
    });
    const fresh = declared.filter(({ repeated }) => !repeated);
    // First, since a seal that nobody can open would count as a miss.
    for (const { contract, opening } of fresh) if (opening) pending.add(contract.contract_id, opening);
    return fresh.map(({ contract }) => contract);
  });
  return { declared, ...appended };
}

/** In a batch, a refusal must say which declaration it is about. */
function numbered(index: number, count: number, step: () => Declared): Declared {
  try {
    return step();
  } catch (error) {
    throw count > 1
      ? amended(error, { hint: `That is declaration ${index + 1} of ${count}. None was written.` })
      : error;
  }
}

/**
 * Declares a contract into a ledger, then runs the action and records how long it took, for settling to use. If the
 * contract cannot be written, the action does not run. If the action throws, its contract stays in the ledger.
 *
 * @example
 * const { contract, result } = await withContract("ledger.jsonl", declaration, () => sendFrostWarning());
 * await settleInto("ledger.jsonl", [{ contract_id: contract.contract_id, actual_value: true, realized_risk: "low" }]);
 */
export async function withContract<Result>(
  ledger: string,
  declaration: Declaration,
  action: (contract: Contract) => Result | Promise<Result>,
  options: Omit<DeclareIntoOptions, "now"> = {},
): Promise<Declared & { result: Result; executionTimeMs: number }> {
  requireOptions("withContract", options, { ...ledgerOptionChecks, seal: option.flag });
  if (typeof action !== "function")
    throw new InputError("withContract needs a function to run", { reason: "invalid-option" });
  const [first] = (await declareInto(ledger, [declaration], options)).declared;
  if (!first || first.repeated) {
    throw new InputError(`${ledger} already has this contract, so its action was not run again`, {
      reason: "conflict",
    });
  }
  const { contract, opening, warnings } = first;
  const { contract_id: id, declared_at } = contract;
  const result = await action(structuredClone(contract));
  const executionTimeMs = Math.max(0, Date.now() - epochMs(declared_at));
  try {
    await withLedger(ledger, options, (path) => new Pending(path).add(id, { execution_time_ms: executionTimeMs }));
  } catch (error) {
    throw amended(error, { done: [`declared ${id}`, `run its action, which took ${executionTimeMs} ms`] });
  }
  return { contract, ...(opening && { opening }), warnings, result, executionTimeMs };
}

/** Appends an identity, unless the ledger has it. Another identity of the same agent and version is refused. */
export async function addIdentity(
  ledger: string,
  draft: IdentityDraft,
  options: LedgerOptions & { now?: Date | number } = {},
): Promise<{ identity: Identity; added: number; tornLineIn?: string }> {
  requireOptions("addIdentity", options, { ...ledgerOptionChecks, now: option.time });
  let identity = identify(draft, { now: options.now });
  const key = keyOf(identity) ?? "";
  const appended = await appendTo(ledger, { keys: new Set([key]), timeoutMs: options.timeoutMs }, ({ held }) => {
    const earlier = held.get(key)?.[0] as Identity | undefined;
    if (!earlier) return [identity];
    identity = { ...identity, created_at: draft.created_at ?? earlier.created_at };
    if (sameJson(earlier, identity)) return [];
    throw new InputError(`${ledger} already has another identity for ${key}`, {
      reason: "conflict",
      hint: "Give the changed agent a new version.",
    });
  });
  return { identity, ...appended };
}
