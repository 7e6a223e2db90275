import { InputError, isObject } from "@crossfoot/core";
import { type Ending, readAppendOnly } from "@crossfoot/core/node/run";
import { checkSource } from "@crossfoot/core/read";
import { standard } from "../index.js";
import { isWellFormed } from "../ledger/records.js";
import { checksumOf } from "../ledger/stamp.js";
import { defaultMethods } from "../methods/defaults.js";
import type { Contract, Identity, Verification } from "../schema/index.js";
import { type SettleOptions, Settler } from "../settle/settler.js";
import type { LedgerIndex } from "./ledger-index.js";
import type { Offset } from "./offset-table.js";

type Keyed = Contract | Verification | Identity;

export interface LedgerJob {
  /** The keys of the records that the job needs to see. */
  keys: ReadonlySet<string>;
  /** Well-formed records from elsewhere, which the settler gets after the ledger's. */
  given?: readonly object[];
  settling?: SettleOptions;
}

/** What a writer knows of a ledger. */
export interface LedgerView {
  /** The ledger's records under each of the job's keys. */
  readonly held: ReadonlyMap<string, readonly Keyed[]>;
  readonly settler: Settler;
  readonly ending: Ending;
  /** How many entries the index has, if it was used. Otherwise `offsets` has every record's. */
  readonly indexed: number | undefined;
  readonly offsets: readonly Offset[];
  /** The settler's history is the ledger's alone, by the default method. */
  readonly canBeIndexed: boolean;
}

const NOT_A_LEDGER = "A ledger is UTF-8 JSON Lines: one whole record on each line.";

/** A contract and its verifications share a key. A reputation has none. */
export function keyOf(record: object): string | undefined {
  const { contract_id, agent_id = "", version } = record as Partial<Contract & Identity>;
  return contract_id ?? (version === undefined ? undefined : `${agent_id} ${version}`);
}

export function kindOf(record: object): string {
  if ("verification_id" in record) return "aap-verification";
  return "contract_id" in record ? "aap-contract" : "version" in record ? "aap-identity" : "aap-reputation";
}

export function isContract(record: object): record is Contract {
  return kindOf(record) === "aap-contract";
}

/** Those of the records that the ledger does not hold yet, each once. */
export function lacking(
  records: readonly (Contract | Verification)[],
  held: LedgerView["held"],
): (Contract | Verification)[] {
  return [...new Set(records)].filter(
    (record) => !held.get(record.contract_id)?.some((one) => idOf(one) === idOf(record)),
  );
}

function idOf(record: Keyed): string | undefined {
  return "verification_id" in record ? record.verification_id : keyOf(record);
}

/** Through the index if it is fresh and can serve the job, and otherwise by reading every line. */
export async function viewOf(ledger: string, index: LedgerIndex, job: LedgerJob): Promise<LedgerView> {
  const { given = [], settling = {} } = job;
  const keys = new Set([...job.keys, ...given.flatMap((record) => keyOf(record) ?? [])]);
  const held = new Map<string, Keyed[]>();
  const hold = (record: object): boolean => {
    const key = keyOf(record);
    if (key === undefined || !keys.has(key)) return false;
    held.set(key, [...(held.get(key) ?? []), record as Keyed]);
    return true;
  };
  const isPlain =
    (settling.methods?.calibration ?? defaultMethods.calibration) === defaultMethods.calibration &&
    !given.some((record) => kindOf(record) === "aap-verification");
  // A given contract that completes one of the ledger's verifications adds a call to the history.
  const keepsHistory = (): boolean =>
    isPlain && given.filter(isContract).every(({ contract_id }) => held.get(contract_id)?.some(isContract) ?? true);
  const finish = (settler: Settler, rest: Pick<LedgerView, "ending" | "indexed" | "offsets">): LedgerView => {
    for (const record of given) settler.add(kindOf(record), record);
    return { held, settler, ...rest, canBeIndexed: keepsHistory() };
  };

  const found = isPlain ? index.lookUp(new Set(Array.from(keys, checksumOf))) : undefined;
  const records = (found?.records as object[] | undefined)?.filter(hold) ?? [];
  if (found && keepsHistory()) {
    const { length, openLine, entries, standings } = found.state;
    const settler = new Settler(job.keys, settling, standings);
    for (const record of records) settler.add(kindOf(record), record);
    return finish(settler, { ending: { length, openLine, torn: undefined }, indexed: entries, offsets: [] });
  }

  held.clear();
  const settler = new Settler(job.keys, settling);
  const offsets: Offset[] = [];
  const ending = await readWhole(ledger, (kind, record, offset) => {
    settler.add(kind, record);
    hold(record);
    const key = keyOf(record);
    if (key !== undefined) offsets.push([checksumOf(key), offset]);
  });
  return finish(settler, { ending, indexed: undefined, offsets });
}

function readWhole(ledger: string, visit: (kind: string, record: object, offset: number) => void): Promise<Ending> {
  const options = { kinds: standard.kinds, file: ledger };
  return readAppendOnly(ledger, (record, offset) => {
    const { kind, value, findings } = checkSource(record, options);
    if (isWellFormed(findings)) return visit(kind, value as object, offset);
    // A line that cannot be read may be the very verification that is about to be written again.
    const hint = isObject(value) ? "Fix that record; `crossfoot check` lists any others." : NOT_A_LEDGER;
    throw new InputError(`cannot append to ${ledger}`, {
      findings: findings.filter(({ severity }) => severity === "error"),
      hint,
    });
  });
}
