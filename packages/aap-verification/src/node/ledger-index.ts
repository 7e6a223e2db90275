// LEDGER.index is only ever a copy of what the ledger says. In any doubt it is ignored, and made again.
import { closeSync, openSync, readFileSync, readSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { writeFileAtomic } from "@crossfoot/core/node";
import { checksumOf } from "../ledger/stamp.js";
import type { SavedStanding } from "../settle/history.js";
import { type Offset, OffsetTable } from "./offset-table.js";

export interface IndexState {
  /** The length of the ledger, and whether its last record lacks a line end. */
  length: number;
  openLine: boolean;
  entries: number;
  standings: SavedStanding[];
}

const FORMAT = 1;
const LINE_GUESS = 2048;

export class LedgerIndex {
  private readonly folder: string;
  private readonly table: string;

  constructor(private readonly ledger: string) {
    this.folder = `${ledger}.index`;
    this.table = join(this.folder, "table");
  }

  /** Every record whose key has one of the hashes, in the ledger's order. Undefined if the index is stale or damaged. */
  lookUp(hashes: Iterable<number>): { state: IndexState; records: unknown[] } | undefined {
    try {
      const [seal, text = ""] = readFileSync(join(this.folder, "state"), "utf8").split("\n");
      if (seal !== this.sealOf(text)) return undefined;
      const offsets = this.withTable((table) => [...hashes].flatMap((hash) => table.offsetsOf(hash)));
      return { state: JSON.parse(text) as IndexState, records: this.recordsAt(offsets.sort((a, b) => a - b)) };
    } catch {
      return undefined;
    }
  }

  /** The state goes last, so a kill leaves an index that is stale. The records are safe already, so a failure is none. */
  save(state: IndexState, offsets: readonly Offset[], isWhole: boolean): void {
    try {
      if (isWhole) OffsetTable.write(this.table, offsets);
      else this.withTable((table) => table.add(offsets, state.entries));
      const text = JSON.stringify(state);
      writeFileAtomic(join(this.folder, "state"), `${this.sealOf(text)}\n${text}`);
    } catch {
      this.discard();
    }
  }

  private discard(): void {
    try {
      rmSync(this.table, { force: true });
    } catch {
      // Its state no longer matches the ledger, so it is not used.
    }
  }

  /** Any write to a file changes its ctime, which unlike its mtime cannot be set back. */
  private sealOf(state: string): string {
    const stats = [this.ledger, this.table].map((path) => statSync(path, { bigint: true }));
    const marks = stats.flatMap(({ ino, size, mtimeNs, ctimeNs }) => [ino, size, mtimeNs, ctimeNs]);
    return [FORMAT, ...marks, checksumOf(state)].join(" ");
  }

  private withTable<T>(use: (table: OffsetTable) => T): T {
    const table = new OffsetTable(this.table);
    try {
      return use(table);
    } finally {
      table.close();
    }
  }

  private recordsAt(offsets: readonly number[]): unknown[] {
    const descriptor = openSync(this.ledger, "r");
    try {
      // Trimming takes a byte order mark too.
      return offsets.map((offset): unknown => JSON.parse(lineAt(descriptor, offset).trim()));
    } finally {
      closeSync(descriptor);
    }
  }
}

function lineAt(descriptor: number, offset: number): string {
  for (let size = LINE_GUESS; ; size *= 8) {
    const bytes = Buffer.allocUnsafe(size);
    const read = bytes.subarray(0, readSync(descriptor, bytes, 0, size, offset));
    const end = read.indexOf("\n");
    if (end >= 0 || read.length < size) return read.toString("utf8", 0, end < 0 ? undefined : end);
  }
}
