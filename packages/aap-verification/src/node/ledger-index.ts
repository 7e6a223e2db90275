// LEDGER.index is only ever a copy of what the ledger says. In any doubt it is ignored, and made again.
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { type Finding, InputError, isObject } from "@crossfoot/core";
import { writeFileAtomic } from "@crossfoot/core/node";
import { type Ending, readAppendOnly } from "@crossfoot/core/node/run";
import { BulkReader, checkSource, type SourceRecord } from "@crossfoot/core/read";
import { isWellFormed, standard } from "../check/kinds.js";
import type { Contract, Identity } from "../check/schema/index.js";
import { checksumId } from "../ledger/calibration.js";
import { History, type SavedCalibration } from "../ledger/calls.js";
import { Ledger } from "../ledger/ledger.js";
import { OffsetTable } from "./offset-table.js";

/** What a writer needs to know of a ledger. */
export interface LedgerIndex {
  ending: Ending;
  offsets: OffsetTable;
  /** By the default method. */
  history: History;
  isStored: boolean;
}

interface State {
  ending: Ending;
  entries: number;
  history: SavedCalibration[];
}

const FORMAT = 3;
const NOT_A_LEDGER = "A ledger is UTF-8 JSON Lines: one whole record on each line.";

/** A contract and its verifications share a key. A reputation has none. */
export function readKey(record: object): string | undefined {
  const { contract_id, agent_id = "", version } = record as Partial<Contract & Identity>;
  return contract_id ?? (version === undefined ? undefined : `${agent_id} ${version}`);
}

/** Undefined if the index is absent, stale or damaged. */
export function loadIndex(path: string): LedgerIndex | undefined {
  try {
    const [description, text = ""] = readFileSync(join(`${path}.index`, "state"), "utf8").split("\n");
    if (description !== describeFiles(path, text)) return undefined;
    const { ending, entries, history } = JSON.parse(text) as State;
    const offsets = new OffsetTable(join(`${path}.index`, "table"), entries);
    return { ending, offsets, history: History.restore(history), isStored: true };
  } catch {
    return undefined;
  }
}

export async function buildIndex(path: string, ledger = new Ledger(false)): Promise<LedgerIndex> {
  const offsets = new OffsetTable();
  const ending = await readLedger(path, ledger, (record, offset) => {
    const key = readKey(record);
    if (key !== undefined) offsets.add(checksumId(key), offset);
  });
  if (ledger.needsFingerprints) return buildIndex(path, new Ledger());
  return { ending, offsets, history: History.replay(ledger), isStored: false };
}

/** The state goes last, so a kill leaves an index that is stale. */
export function saveIndex(path: string, { ending, offsets, history }: LedgerIndex): void {
  try {
    offsets.save(join(`${path}.index`, "table"));
    const text = JSON.stringify({ ending, entries: offsets.entries, history: history.save() } satisfies State);
    writeFileAtomic(join(`${path}.index`, "state"), `${describeFiles(path, text)}\n${text}`);
  } catch {
    // The records are safe already, and the old state no longer matches the ledger.
  }
}

/** Any write to a file changes its ctime, which unlike its mtime cannot be set back. */
function describeFiles(path: string, state: string): string {
  const stats = [path, join(`${path}.index`, "table")].map((file) => statSync(file, { bigint: true }));
  const numbers = stats.flatMap(({ ino, size, mtimeNs, ctimeNs }) => [ino, size, mtimeNs, ctimeNs]);
  return [FORMAT, ...numbers, checksumId(state)].join(" ");
}

export function readLedger(
  path: string,
  ledger: Ledger,
  visit?: (record: object, offset: number) => void,
): Promise<Ending> {
  const take = (record: SourceRecord, offset: number): void => {
    const { value, faults, fits = standard.kinds.find(({ shape }) => shape.fits(value)) } = record;
    // A writer needs only the shape to be right, so the rules do not run.
    ledger.add(0, fits && faults.length === 0 ? fits.id : requireWellFormed(record, path), value, true);
    visit?.(value as object, offset);
  };
  return readAppendOnly(path, take, undefined, new BulkReader(standard.kinds, { keptStrings: true }));
}

/** Gives the record's kind. A line that cannot be read may be the very verification that is about to be written again. */
function requireWellFormed(record: SourceRecord, file: string): string {
  const { kind, findings } = checkSource(record, { kinds: standard.kinds, file });
  if (isWellFormed(findings)) return kind;
  const hint = isObject(record.value) ? "Fix that record; `crossfoot check` lists any others." : NOT_A_LEDGER;
  throw refuseInput(`cannot append to ${file}`, findings, hint);
}

export function refuseInput(message: string, findings: readonly Finding[], hint?: string): InputError {
  return new InputError(message, { findings: findings.filter(({ severity }) => severity === "error"), hint });
}
