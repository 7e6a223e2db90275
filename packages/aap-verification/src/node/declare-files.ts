import {
  amendError,
  InputError,
  isObject,
  option,
  optionError,
  type OptionsOf,
  requireOptions,
  sameJson,
} from "@crossfoot/core";
import { epochMs } from "@crossfoot/core/formats";
import { readExactValue } from "@crossfoot/core/json";
import { displayName, forEachRecord } from "@crossfoot/core/node";
import { placeFinding } from "@crossfoot/core/read";
import type { Contract, Identity } from "../check/schema/index.js";
import {
  createSalt,
  type Declaration,
  DECLARE_OPTIONS,
  declareAt,
  type Declared,
  identify,
  type IdentityDraft,
  type Opening,
  toJson,
} from "../ledger/declare.js";
import { resolveNow } from "../ledger/time.js";
import { isContract } from "../ledger/verification.js";
import { Warnings } from "../ledger/warnings.js";
import { readKey } from "./ledger-index.js";
import {
  type Appended,
  appendTo,
  LEDGER_OPTIONS,
  type LedgerOptions,
  type Located,
  readLines,
  withLedger,
} from "./ledger-writer.js";
import { Pending } from "./pending.js";

const OPTIONS = { ...LEDGER_OPTIONS, ...DECLARE_OPTIONS };

export type DeclareIntoOptions = OptionsOf<typeof OPTIONS>;

export interface DeclaredFile extends Appended {
  /** How many declarations there are. */
  count: number;
  warnings: string[];
  /** Each contract as a line of JSON, read back from the ledger. */
  readLines(): Iterable<string>;
}

export interface DeclaredInto extends DeclaredFile {
  /** One for each declaration. `repeated`: the ledger already had that contract. */
  declared: (Declared & { repeated: boolean })[];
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
  requireOptions("declareInto", options, OPTIONS);
  const declared: DeclaredInto["declared"] = [];
  const appended = await declareBatch(ledger, options, (add) => {
    for (const draft of declarations) {
      try {
        declared.push(add(toJson(draft)));
      } catch (error) {
        const hint = `That is declaration ${declared.length + 1} of ${declarations.length}. None was written.`;
        throw declarations.length > 1 ? amendError(error, { hint }) : error;
      }
    }
  });
  return { declared, ...appended };
}

/** `declareInto` for a file of any number of declarations, of which it keeps none in memory. */
export async function declareFile(
  path: string,
  ledger: string,
  options: DeclareIntoOptions = {},
): Promise<DeclaredFile> {
  requireOptions("declareFile", options, OPTIONS);
  const file = displayName(path);
  return declareBatch(ledger, options, async (add) => {
    let count = 0;
    await forEachRecord(path, (record) => {
      const findings = record.faults.map((fault) => placeFinding(fault, record, file));
      if (findings.length > 0) throw new InputError(`${file} cannot be read, so nothing was declared`, { findings });
      try {
        add(readExactValue(record));
        count++;
      } catch (error) {
        const place = `${file}:${record.source.place(record.span("")).line}`;
        throw amendError(error, { hint: `That is declaration ${count + 1}, at ${place}. None was written.` });
      }
    });
    if (count === 0) throw new InputError(`${file} holds no contract`);
  });
}

function declareBatch(
  ledger: string,
  options: DeclareIntoOptions,
  fill: (add: (draft: unknown) => Declared & { repeated: boolean }) => unknown,
): Promise<DeclaredFile> {
  return appendTo(ledger, options, async (batch) => {
    // The clock is read under the lock, so that the times in a ledger do not run backwards.
    const [now, pending] = [resolveNow(options.now), new Pending(batch.path)];
    const [openings, warnings, offsets] = [new Map<string, Opening>(), new Warnings("contract"), [] as number[]];

    function declareAgain(id: string, draft: object, held: readonly Located[]): Declared {
      if (held.some(({ isNew }) => isNew)) throw new InputError(`two of the declarations have the id ${id}`);
      const { record: earlier, offset = 0 } = held.find(({ record }) => isContract(record)) ?? {};
      if (earlier && isContract(earlier)) {
        const salt = options.seal ? (pending.read(id)?.salt ?? createSalt()) : undefined;
        // Earlier releases wrote the confidence of a sealed prediction too.
        const again = options.seal ? { confidence_band: earlier.confidence_band, ...draft } : draft;
        const declared = declareAt(again, epochMs(earlier.declared_at), salt);
        offsets.push(offset);
        if (sameJson(earlier, declared.contract)) return declared;
      }
      throw new InputError(`${ledger} already has another contract with the id ${id}`, { reason: "conflict" });
    }

    function declareAnew(draft: unknown): Declared {
      const declared = declareAt(draft, now, options.seal ? createSalt() : undefined);
      batch.append(declared.contract);
      offsets.push(batch.lastOffset);
      if (declared.opening) openings.set(declared.contract.contract_id, declared.opening);
      return declared;
    }

    await fill((draft) => {
      const id = isObject(draft) && typeof draft.contract_id === "string" ? draft.contract_id : "";
      const held = id === "" ? [] : batch.locate(id);
      const declared = held.length > 0 ? declareAgain(id, draft as object, held) : declareAnew(draft);
      warnings.add(declared.contract.contract_id, declared.warnings);
      return Object.assign(declared, { repeated: held.length > 0 });
    });
    // Before the contracts are written, since a seal that nobody can open would count as a miss.
    for (const [id, opening] of openings) pending.write(id, opening);
    return { count: offsets.length, warnings: warnings.list(), readLines: () => readLines(ledger, offsets) };
  });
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
  requireOptions("withContract", options, { ...LEDGER_OPTIONS, seal: option.flag });
  if (typeof action !== "function") throw optionError("withContract needs a function to run");
  const [first] = (await declareInto(ledger, [declaration], options)).declared;
  const message = `${ledger} already has this contract, so its action was not run again`;
  if (!first || first.repeated) throw new InputError(message, { reason: "conflict" });
  const { contract, opening, warnings } = first;
  const { contract_id: id, declared_at } = contract;
  const result = await action(structuredClone(contract));
  const executionTimeMs = Math.max(0, Date.now() - epochMs(declared_at));
  try {
    await withLedger(ledger, options, (path) => {
      const pending = new Pending(path);
      pending.write(id, { ...pending.read(id), execution_time_ms: executionTimeMs });
    });
  } catch (error) {
    throw amendError(error, { done: [`declared ${id}`, `run its action, which took ${executionTimeMs} ms`] });
  }
  return { contract, ...(opening && { opening }), warnings, result, executionTimeMs };
}

/** Appends an identity, unless the ledger has it. Another identity of the same agent and version is refused. */
export async function addIdentity(
  ledger: string,
  draft: IdentityDraft,
  options: LedgerOptions & { now?: Date | number | undefined } = {},
): Promise<Appended & { identity: Identity }> {
  requireOptions("addIdentity", options, { ...LEDGER_OPTIONS, now: option.time });
  const fresh = identify(draft, { now: options.now });
  const key = readKey(fresh) ?? "";
  return appendTo(ledger, options, (batch) => {
    const earlier = batch.locate(key)[0]?.record as Identity | undefined;
    const identity = { ...fresh, created_at: draft.created_at ?? (earlier ?? fresh).created_at };
    if (!earlier) batch.append(identity);
    if (!earlier || sameJson(earlier, identity)) return { identity };
    const hint = "Give the changed agent a new version.";
    throw new InputError(`${ledger} already has another identity for ${key}`, { reason: "conflict", hint });
  });
}
