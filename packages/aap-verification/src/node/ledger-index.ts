// LEDGER.index is only ever a copy of what the ledger says. In any doubt it is ignored, and made again.
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { InputError, isObject } from "@crossfoot/core";
import { writeFileAtomic } from "@crossfoot/core/node";
import { type Ending, readAppendOnly } from "@crossfoot/core/node/run";
import { checkSource } from "@crossfoot/core/read";
import { isWellFormed, standard } from "../check/kinds.js";
import type { Contract, Identity } from "../check/schema/index.js";
import { checksumId, forecastCalibration } from "../ledger/calibration.js";
import { History, type SavedCalibration } from "../ledger/calls.js";
import { Ledger } from "../ledger/ledger.js";
import { limitToHeap } from "./heap.js";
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
  length: number;
  openLine: boolean;
  entries: number;
  agents: SavedCalibration[];
}

const FORMAT = 2;
const NOT_A_LEDGER = "A ledger is UTF-8 JSON Lines: one whole record on each line.";

/** A contract and its verifications share a key. A reputation has none. */
export function readKey(record: object): string | undefined {
  const { contract_id, agent_id = "", version } = record as Partial<Contract & Identity>;
  return contract_id ?? (version === undefined ? undefined : `${agent_id} ${version}`);
}

/** Undefined if the index is absent, stale or damaged. */
export function loadIndex(path: string): LedgerIndex | undefined {
  try {
    const [seal, text = ""] = readFileSync(join(`${path}.index`, "state"), "utf8").split("\n");
    if (seal !== computeSeal(path, text)) return undefined;
    const { length, openLine, entries, agents } = JSON.parse(text) as State;
    const offsets = new OffsetTable(join(`${path}.index`, "table"), entries);
    return {
      ending: { length, openLine, torn: undefined },
      offsets,
      history: new History(forecastCalibration, agents),
      isStored: true,
    };
  } catch {
    return undefined;
  }
}

export async function buildIndex(path: string): Promise<LedgerIndex> {
  const offsets = new OffsetTable();
  const { ledger, ending } = await readLedger(path, (record, offset) => {
    const key = readKey(record);
    if (key !== undefined) offsets.add(checksumId(key), offset);
  });
  return { ending, offsets, history: History.replay(ledger, forecastCalibration), isStored: false };
}

/** The state goes last, so a kill leaves an index that is stale. */
export function saveIndex(path: string, { ending: { length, openLine }, offsets, history }: LedgerIndex): void {
  try {
    offsets.save(join(`${path}.index`, "table"));
    const text = JSON.stringify({ length, openLine, entries: offsets.entries, agents: history.save() } satisfies State);
    writeFileAtomic(join(`${path}.index`, "state"), `${computeSeal(path, text)}\n${text}`);
  } catch {
    // The records are safe already, and the old state no longer matches the ledger.
  }
}

/** Any write to a file changes its ctime, which unlike its mtime cannot be set back. */
function computeSeal(path: string, state: string): string {
  const stats = [path, join(`${path}.index`, "table")].map((file) => statSync(file, { bigint: true }));
  return [
    FORMAT,
    ...stats.flatMap(({ ino, size, mtimeNs, ctimeNs }) => [ino, size, mtimeNs, ctimeNs]),
    checksumId(state),
  ].join(" ");
}

export async function readLedger(
  path: string,
  visit?: (record: object, offset: number) => void,
): Promise<{ ledger: Ledger; ending: Ending }> {
  const [ledger, requireRoom] = [new Ledger(), limitToHeap("records")];
  const options = { kinds: standard.kinds, file: path, now: Date.now() };
  let count = 0;
  const ending = await readAppendOnly(path, (record, offset) => {
    const { kind, value, findings } = checkSource(record, options);
    if (!isWellFormed(findings)) {
      // A line that cannot be read may be the very verification that is about to be written again.
      const hint = isObject(value) ? "Fix that record; `crossfoot check` lists any others." : NOT_A_LEDGER;
      throw new InputError(`cannot append to ${path}`, {
        findings: findings.filter(({ severity }) => severity === "error"),
        hint,
      });
    }
    requireRoom(++count);
    ledger.add(count, kind, value, true);
    visit?.(value as object, offset);
  });
  return { ledger, ending };
}
