import { amended, InputError, isObject, option, requireOptions, sameJson } from "@crossfoot/core";
import { epochMs } from "@crossfoot/core/formats";
import { exactValue } from "@crossfoot/core/json";
import { borrowPieces, displayName } from "@crossfoot/core/node";
import { placed, parsePiece } from "@crossfoot/core/read";
import type { Contract, Identity } from "../check/schema/index.js";
import {
  createSalt,
  type Declaration,
  DECLARE_OPTIONS,
  declareAt,
  type Declared,
  type DeclareOptions,
  identify,
  type IdentityDraft,
  type Opening,
  toJson,
} from "../ledger/declare.js";
import { isContract } from "../ledger/settle.js";
import { resolveNow } from "../ledger/time.js";
import { limitToHeap } from "./heap.js";
import { readKey } from "./ledger-index.js";
import {
  type Appended,
  appendTo,
  type Batch,
  LEDGER_OPTIONS,
  type LedgerOptions,
  LineReader,
  withLedger,
} from "./ledger-writer.js";
import { Pending } from "./pending.js";

export type DeclareIntoOptions = DeclareOptions & LedgerOptions;

export interface DeclaredInto extends Appended {
  /** One for each declaration. `repeated`: the ledger already had that contract. */
  declared: (Declared & { repeated: boolean })[];
}

export interface DeclaredFile extends Appended {
  /** How many declarations the file has. */
  count: number;
  /** Each contract as a line of JSON, read back from the ledger. */
  readLines(): Iterable<string>;
}

const OPTIONS = { ...LEDGER_OPTIONS, ...DECLARE_OPTIONS };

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
  const appended = await appendTo(ledger, options, (batch) => {
    const declarer = new Declarer(ledger, batch, options);
    for (const draft of declarations) {
      try {
        declared.push(declarer.add(toJson(draft)).declared);
      } catch (error) {
        const hint = `That is declaration ${declared.length + 1} of ${declarations.length}. None was written.`;
        throw declarations.length > 1 ? amended(error, { hint }) : error;
      }
    }
    declarer.keepOpenings();
  });
  return { declared, ...appended };
}

/** `declareInto` for a file of any number of declarations. `onDeclared` sees each before the batch is accepted. */
export async function declareFile(
  path: string,
  ledger: string,
  options: DeclareIntoOptions & { onDeclared?: (declared: Declared) => void } = {},
): Promise<DeclaredFile> {
  requireOptions("declareFile", options, { ...OPTIONS, onDeclared: option.callable });
  const file = displayName(path);
  const offsets: number[] = [];
  const appended = await appendTo(ledger, options, async (batch) => {
    const declarer = new Declarer(ledger, batch, options);
    for (const piece of borrowPieces(path)) {
      for (const record of await parsePiece(piece)) {
        const findings = record.faults.map((fault) => placed(fault, record, file));
        if (findings.length > 0) throw new InputError(`${file} cannot be read, so nothing was declared`, { findings });
        try {
          const { declared, offset } = declarer.add(exactValue(record));
          offsets.push(offset);
          options.onDeclared?.(declared);
        } catch (error) {
          const { line } = record.source.place(record.span(""));
          throw amended(error, {
            hint: `That is declaration ${offsets.length + 1}, at ${file}:${line}. None was written.`,
          });
        }
      }
    }
    if (offsets.length === 0) throw new InputError(`${file} holds no contract`);
    declarer.keepOpenings();
  });
  function* readLines(): Generator<string, void> {
    const reader = new LineReader(ledger);
    try {
      for (const offset of offsets) yield reader.read(offset);
    } finally {
      reader.close();
    }
  }
  return { count: offsets.length, readLines, ...appended };
}

class Declarer {
  /** Read under the lock, so that the times in a ledger do not run backwards. */
  private readonly now: number;
  private readonly pending: Pending;
  private readonly openings = new Map<string, Opening>();
  private readonly requireRoom = limitToHeap("sealed contracts");

  constructor(
    private readonly ledger: string,
    private readonly batch: Batch,
    private readonly options: DeclareOptions,
  ) {
    this.now = resolveNow(options.now);
    this.pending = new Pending(batch.path);
  }

  add(draft: unknown): { declared: Declared & { repeated: boolean }; offset: number } {
    const id = isObject(draft) && typeof draft.contract_id === "string" ? draft.contract_id : undefined;
    const held = id === undefined ? [] : this.batch.locate(id);
    if (held.some(({ isNew }) => isNew)) throw new InputError(`two of the declarations have the id ${id ?? ""}`);
    const { record: earlier, offset = 0 } = held.find(({ record }) => isContract(record)) ?? {};
    const salt = this.options.seal ? ((earlier && this.pending.read(id)?.salt) ?? createSalt()) : undefined;
    const first = earlier && isContract(earlier) ? earlier : undefined;
    // Earlier releases wrote the confidence of a sealed prediction too.
    const again =
      first && salt !== undefined && isObject(draft) ? { confidence_band: first.confidence_band, ...draft } : draft;
    const declared = declareAt(again, first ? epochMs(first.declared_at) : this.now, salt);
    const { contract, opening } = declared;
    if (held.length > 0) {
      if (sameJson(earlier, contract)) return { declared: { ...declared, repeated: true }, offset };
      throw new InputError(`${this.ledger} already has another contract with the id ${contract.contract_id}`, {
        reason: "conflict",
      });
    }
    if (opening) this.requireRoom(this.openings.set(contract.contract_id, opening).size);
    return { declared: Object.assign(declared, { repeated: false }), offset: this.batch.append(contract) };
  }

  /** Before the contracts are written, since a seal that nobody can open would count as a miss. */
  keepOpenings(): void {
    for (const [id, opening] of this.openings) this.pending.write(id, opening);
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
  requireOptions("withContract", options, { ...LEDGER_OPTIONS, seal: option.flag });
  if (typeof action !== "function")
    throw new InputError("withContract needs a function to run", { reason: "invalid-option" });
  const [first] = (await declareInto(ledger, [declaration], options)).declared;
  if (!first || first.repeated)
    throw new InputError(`${ledger} already has this contract, so its action was not run again`, {
      reason: "conflict",
    });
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
    throw amended(error, { done: [`declared ${id}`, `run its action, which took ${executionTimeMs} ms`] });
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
  let identity = identify(draft, { now: options.now });
  const key = readKey(identity) ?? "";
  const appended = await appendTo(ledger, options, (batch) => {
    const earlier = batch.locate(key)[0]?.record as Identity | undefined;
    if (earlier) identity = { ...identity, created_at: draft.created_at ?? earlier.created_at };
    else batch.append(identity);
    if (!earlier || sameJson(earlier, identity)) return;
    const hint = "Give the changed agent a new version.";
    throw new InputError(`${ledger} already has another identity for ${key}`, { reason: "conflict", hint });
  });
  return { identity, ...appended };
}
