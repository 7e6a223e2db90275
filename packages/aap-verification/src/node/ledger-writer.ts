// Appends a batch of records to a ledger file: all of them or none, one writer at a time, and without keeping them.
import {
  appendFileSync,
  closeSync,
  existsSync,
  lstatSync,
  mkdirSync,
  openSync,
  readSync,
  realpathSync,
  rmSync,
  statSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { InputError, option, optionError, type OptionsOf } from "@crossfoot/core";
import { parseExactJson, stringifyJson } from "@crossfoot/core/json";
import { withFileErrors, readChunks, withLock } from "@crossfoot/core/node";
import { appendLines } from "@crossfoot/core/node/run";
import { checksumId } from "../ledger/calibration.js";
import type { CallRecord } from "../ledger/verification.js";
import { LF } from "../log/lines.js";
import { buildIndex, type LedgerIndex, loadIndex, readKey, saveIndex } from "./ledger-index.js";

export const LEDGER_OPTIONS = {
  /** How long one other writer may hold the ledger before this one gives up. A minute by default. */
  timeoutMs: option.nonNegative,
};

export type LedgerOptions = OptionsOf<typeof LEDGER_OPTIONS>;

export interface Appended {
  /** How many records were added to the ledger. */
  added: number;
  /** Where a half-written last line of the ledger was moved to, if it had one. */
  tornLineIn?: string;
}

export const WAIT_MS = 60_000;
/** A smaller ledger is read about as fast as an index is kept. */
const INDEXED_FROM_BYTES = 256 * 1024;
/** A larger batch waits in the file LEDGER.batch until all of it is accepted. */
const HELD_BYTES = 256 * 1024;
/** In UTF-8, for one unit of UTF-16. */
const MOST_BYTES_A_UNIT = 3;
const WINDOW_BYTES = 16 * 1024;

/** Runs `work` while no other writer does, with the ledger's real path. */
export function withLedger<T>(ledger: string, options: LedgerOptions, work: (path: string) => T): Promise<Awaited<T>> {
  const path = resolveLedger(ledger);
  return withLock(path, options.timeoutMs ?? WAIT_MS, () => Promise.resolve(work(path)));
}

/** Returns once the records that `fill` appends are on the disk. If it throws, nothing is written. */
export function appendTo<Result extends object>(
  ledger: string,
  options: LedgerOptions,
  fill: (batch: Batch) => Result | Promise<Result>,
): Promise<Result & Appended> {
  return withLedger(ledger, options, async (path) => {
    const batch = new Batch(ledger, path, loadIndex(path) ?? (await buildIndex(ledger)));
    try {
      return { ...(await fill(batch)), ...batch.commit() };
    } finally {
      batch.close();
    }
  });
}

/** `isNew`: it is in the batch. */
export type Located = { record: object; offset: number; isNew: boolean };

export class Batch {
  /** The offset that the line which was appended last will have. */
  lastOffset = -1;
  /** Set it if the index's history is not kept up with the verifications that are appended. */
  spoilsIndex = false;
  private readonly spool: string;
  private readonly readers: { ledger: LineReader; spool: LineReader };
  /** The offset in the ledger at which the batch will start. */
  private readonly start: number;
  /** The last lines, which are not in the spool yet. */
  private held = Buffer.allocUnsafe(HELD_BYTES);
  private heldBytes = 0;
  private spooledBytes = 0;
  private added = 0;

  constructor(
    private readonly name: string,
    readonly path: string,
    readonly index: LedgerIndex,
  ) {
    this.spool = `${path}.batch`;
    this.readers = { ledger: new LineReader(path), spool: new LineReader(this.spool) };
    this.start = index.ending.length + Number(index.ending.openLine);
    // A writer that was killed may have left one.
    rmSync(this.spool, { force: true });
  }

  /** The records under a key, those of this batch included, with their offsets. */
  locate(key: string): Located[] {
    return this.index.offsets.find(checksumId(key)).flatMap((offset) => {
      const isNew = offset >= this.start;
      if (isNew) this.flush();
      const line = isNew ? this.readers.spool.read(offset - this.start) : this.readers.ledger.read(offset);
      const record = parseExactJson(line) as object;
      return readKey(record) === key ? { record, offset, isNew } : [];
    });
  }

  find(contractId: string): CallRecord[] {
    return this.locate(contractId).map(({ record }) => record as CallRecord);
  }

  append(record: object): void {
    const [line, key] = [stringifyJson(record), readKey(record)];
    this.lastOffset = this.end;
    if (key !== undefined) this.index.offsets.add(checksumId(key), this.lastOffset);
    const room = MOST_BYTES_A_UNIT * line.length + 1;
    if (this.heldBytes + room > this.held.length) this.flush();
    if (room > this.held.length) this.held = Buffer.allocUnsafe(room);
    this.heldBytes += this.held.write(line, this.heldBytes);
    this.held[this.heldBytes++] = LF;
    this.added++;
  }

  commit(): Appended {
    const { index, added, path } = this;
    const { ending } = index;
    appendLines(this.name, ending, added > 0 ? this.readBytes() : []);
    const now = added > 0 ? { length: this.end, openLine: false } : ending;
    const isDue = !this.spoilsIndex && now.length >= INDEXED_FROM_BYTES && (!index.isStored || added > 0);
    // Another size means that some other program wrote meanwhile.
    if (isDue && statSync(path).size === now.length) saveIndex(path, { ...index, ending: { ...now, torn: undefined } });
    return { added, ...(ending.torn && { tornLineIn: `${this.name}.torn` }) };
  }

  close(): void {
    this.readers.ledger.close();
    this.readers.spool.close();
    rmSync(this.spool, { force: true });
  }

  private get end(): number {
    return this.start + this.spooledBytes + this.heldBytes;
  }

  private *readBytes(): Generator<Uint8Array, void> {
    if (this.spooledBytes > 0) yield* readChunks(this.spool);
    yield this.held.subarray(0, this.heldBytes);
  }

  private flush(): void {
    if (this.heldBytes === 0) return;
    const bytes = this.held.subarray(0, this.heldBytes);
    withFileErrors("append to", this.name, () => appendFileSync(this.spool, bytes, { mode: 0o600 }));
    this.spooledBytes += this.heldBytes;
    this.heldBytes = 0;
  }
}

/** Reads the line at an offset. Lines that follow each other come from one read. */
class LineReader {
  private descriptor: number | undefined;
  private buffer = Buffer.allocUnsafe(WINDOW_BYTES);
  private window = this.buffer.subarray(0, 0);
  private start = 0;

  constructor(private readonly path: string) {}

  read(offset: number): string {
    let end = offset < this.start ? -1 : this.window.indexOf(LF, offset - this.start);
    while (end < 0) {
      this.descriptor ??= openSync(this.path, "r");
      const size = readSync(this.descriptor, this.buffer, 0, this.buffer.length, (this.start = offset));
      this.window = this.buffer.subarray(0, size);
      end = this.window.indexOf(LF);
      if (end < 0 && size < this.buffer.length) end = size;
      else if (end < 0) this.buffer = Buffer.allocUnsafe(4 * size);
    }
    // Trimming takes a byte order mark too.
    return this.window.toString("utf8", offset - this.start, end).trim();
  }

  close(): void {
    if (this.descriptor !== undefined) closeSync(this.descriptor);
  }
}

/** Each record as a line of JSON. A number stands for the line at that offset of the ledger. */
export function* readLines(path: string, records: Iterable<number | object>): Generator<string, void> {
  const reader = new LineReader(path);
  try {
    for (const record of records) yield typeof record === "number" ? reader.read(record) : stringifyJson(record);
  } finally {
    reader.close();
  }
}

/** The ledger's one real path, so that writers who name it by different links take the same lock. */
export function resolveLedger(path: string): string {
  return withFileErrors("append to", path, () => {
    if (path === "-") throw optionError("the ledger must be a file, not standard input or output");
    if (!existsSync(path) && !lstatSync(path, { throwIfNoEntry: false })) {
      mkdirSync(dirname(path), { recursive: true });
      return join(realpathSync(dirname(path)), basename(path));
    }
    if (!statSync(path).isFile())
      throw new InputError(`cannot append to ${path}: it is not a plain file`, { reason: "file-access" });
    return realpathSync(path);
  });
}
