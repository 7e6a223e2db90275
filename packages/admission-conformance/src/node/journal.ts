// The files of a folder store. Every method but `sync` needs the store's lock.
//
//   store/journal    A snapshot, and then one line for each commit: checksum, writes and receipts, parted by tabs.
//                    Zeros follow the last line, as room for the next.
//   store/used       The replay keys that were used before the snapshot.
//   receipts/N.jsonl The receipts alone, one file for each snapshot. The last is a copy, which the journal can repair.
import {
  closeSync,
  constants,
  existsSync,
  fdatasync,
  fdatasyncSync,
  fstatSync,
  fsyncSync,
  ftruncateSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  statSync,
  writeSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { crc32 } from "node:zlib";
import { InputError } from "@crossfoot/core";
import { writeFileAtomic } from "@crossfoot/core/node";
import { type Commit, GRACE_MS, isReplayKey, type StateWrite, USED } from "../admit/store/store.js";
import { UsedKeys } from "./used-keys.js";

interface Snapshot {
  format: number;
  /** The number of the receipts' file that the commits after it go to. */
  segment: number;
  /** Whether the folder holds the `.claim` files of an earlier release. */
  hasClaims: boolean;
  writes: StoredWrite[];
}

/** JSON has no `undefined` and no `Infinity`. */
type StoredWrite = [key: string, value: string | null, keepUntil: number | null];

const FORMAT = 1;
/** A start reads at most this much beyond the snapshot, or as much again as a snapshot that is larger. */
const SEGMENT_BYTES = 4 * 1024 * 1024;
const SEGMENT_NAME = /^\d{8}\.jsonl$/;
/** A sync that must also store a new file size takes twice as long, so small commits overwrite zeros that are on disk. */
const ROOM = Buffer.alloc(256 * 1024);
const SMALL_COMMIT_BYTES = ROOM.length / 16;
const FAST_SYNC_MS = 1;
const DAMAGED_LINE = "a line of its journal is damaged";
const syncData = promisify(fdatasync);

export class Journal {
  /** Without the used keys that are on disk. A replay key that was removed stays, with no value, until the next snapshot. */
  readonly entries = new Map<string, StateWrite>();
  hasClaims = false;
  private readonly path: string;
  private readonly descriptor: number;
  private readonly inode: number;
  private used: UsedKeys | undefined;
  private segment = 0;
  private snapshotBytes = 0;
  /** How much of the journal, and of the receipts' file, is accounted for. */
  private size = 0;
  private receiptBytes = 0;
  /** The journal's length with its room. */
  private fileSize = 0;
  private readonly nextByte = Buffer.alloc(1);
  private isDiskFast = false;
  private receiptsDescriptor: number | undefined;

  constructor(private readonly folder: string) {
    this.path = join(folder, "store", "journal");
    if (!existsSync(this.path)) this.create();
    this.descriptor = openSync(this.path, "r+");
    try {
      const { ino, size } = fstatSync(this.descriptor);
      [this.inode, this.fileSize] = [ino, size];
      this.used = new UsedKeys(join(folder, "store", "used"), false);
      this.readNewLines((receipts) => this.repairReceipts(receipts));
    } catch (error) {
      this.close();
      throw error;
    }
  }

  /** Takes in what other processes have appended. False if one of them has begun a new journal. */
  catchUp(): boolean {
    const { ino, size } = statSync(this.path);
    if (ino !== this.inode || size < this.size) return false;
    this.fileSize = size;
    const hasGrown = readSync(this.descriptor, this.nextByte, 0, 1, this.size) === 1 && this.nextByte[0] !== 0;
    // Written again, since their writer may have been killed before it got to that.
    if (hasGrown) this.readNewLines((receipts) => this.copyReceipts(receipts));
    return true;
  }

  get(key: string): string | undefined {
    const entry = this.entries.get(key);
    if (entry) return entry.value;
    return isReplayKey(key) && this.used?.has(key) ? USED : undefined;
  }

  append({ writes, receipts }: Commit): void {
    const line = formatLine(writes.map(toStored), receipts);
    this.size += writeAt(this.descriptor, line, this.size);
    for (const write of writes) this.apply(write);
    this.copyReceipts(receipts);
    if (this.size > this.fileSize && line.length < SMALL_COMMIT_BYTES) this.makeRoom();
  }

  /** A fast disk answers sooner than another thread can be woken. A slow one must not block the event loop. */
  async sync(): Promise<void> {
    const start = performance.now();
    if (this.isDiskFast) fdatasyncSync(this.descriptor);
    else await syncData(this.descriptor);
    this.isDiskFast = performance.now() - start < FAST_SYNC_MS;
  }

  get isFull(): boolean {
    return this.size - this.snapshotBytes > Math.max(SEGMENT_BYTES, this.snapshotBytes);
  }

  /** Replaces the journal by a snapshot, without what has expired. All that it held must be on disk first. */
  takeSnapshot(now: number): void {
    const kept: StateWrite[] = [];
    for (const entry of this.entries.values()) {
      const { key, value, keepUntil } = entry;
      if (value === undefined) this.used?.remove(key);
      else if (isReplayKey(key) && value === USED) this.used?.add(key, keepUntil, now - GRACE_MS);
      else if (keepUntil >= now) kept.push(entry);
    }
    this.used?.sync();
    if (this.receiptsDescriptor !== undefined) {
      const { size } = statSync(this.segmentPath, { throwIfNoEntry: false }) ?? {};
      if (size !== this.receiptBytes) throw this.describeDamage(`${this.segmentPath} was changed`);
      fdatasyncSync(this.receiptsDescriptor);
      syncFolder(join(this.folder, "receipts"));
    }
    const segment = this.segment + (this.receiptBytes > 0 ? 1 : 0);
    this.writeSnapshot({ format: FORMAT, segment, hasClaims: this.hasClaims, writes: kept.map(toStored) });
  }

  close(): void {
    closeSync(this.descriptor);
    if (this.receiptsDescriptor !== undefined) closeSync(this.receiptsDescriptor);
    this.used?.close();
  }

  private get segmentPath(): string {
    return join(this.folder, "receipts", nameSegment(this.segment));
  }

  private makeRoom(): void {
    try {
      writeSync(this.descriptor, ROOM, 0, ROOM.length, this.size);
    } catch {
      // The commit is stored, and room only saves time.
    }
  }

  private create(): void {
    const usedPath = join(this.folder, "store", "used");
    if (listSegments(this.folder).length > 0) throw this.describeDamage("it has receipts, but no journal");
    new UsedKeys(usedPath, true).close();
    const hasClaims = readdirSync(this.folder).some((name) => name.endsWith(".claim"));
    this.writeSnapshot({ format: FORMAT, segment: 1, hasClaims, writes: [] });
    syncFolder(this.folder);
  }

  private writeSnapshot(snapshot: Snapshot): void {
    writeFileAtomic(this.path, formatLine(snapshot, []), { mode: 0o600 });
    syncFolder(join(this.folder, "store"));
  }

  /** Applies the lines that are new, and hands their receipts to `keep`. */
  private readNewLines(keep: (receipts: readonly string[]) => void): void {
    const bytes = Buffer.allocUnsafe(this.fileSize - this.size);
    const read = bytes.subarray(0, readSync(this.descriptor, bytes, 0, bytes.length, this.size));
    const whole = read.lastIndexOf("\n", read.indexOf(0)) + 1;
    const receipts: string[] = [];
    for (const line of read.toString("utf8", 0, whole).split("\n").slice(0, -1)) {
      if (!isIntact(line)) throw this.describeDamage(DAMAGED_LINE);
      const [, state = "", ...own] = line.split("\t");
      const writes = this.segment === 0 ? this.readSnapshot(state) : (JSON.parse(state) as StoredWrite[]);
      for (const [key, value, keepUntil] of writes)
        this.apply({ key, value: value ?? undefined, keepUntil: keepUntil ?? Infinity });
      receipts.push(...own);
    }
    if (this.segment === 0) throw this.describeDamage("its journal has no snapshot");
    const rest = read.subarray(whole);
    const isTorn = !rest.equals(ROOM.subarray(0, rest.length));
    // A kill leaves half a line, and a power cut can lose a page before the commit that was being synced. Nobody was
    // told that those were stored. Of several commits after a hole, one may have been confirmed.
    if (isTorn && rest.toString().split("\n").filter(isIntact).length > 1) throw this.describeDamage(DAMAGED_LINE);
    this.size += whole;
    keep(receipts);
    if (isTorn) ftruncateSync(this.descriptor, (this.fileSize = this.size));
  }

  private readSnapshot(text: string): StoredWrite[] {
    const { format, segment, hasClaims, writes } = JSON.parse(text) as Snapshot;
    if (format !== FORMAT)
      throw new InputError(`${this.folder} was written by a later release`, { reason: "unsupported" });
    [this.segment, this.hasClaims, this.snapshotBytes] = [segment, hasClaims, text.length];
    return writes;
  }

  private apply(write: StateWrite): void {
    if (write.value === undefined && !isReplayKey(write.key)) this.entries.delete(write.key);
    else this.entries.set(write.key, write);
  }

  /** Makes the last file of receipts hold what the journal does. */
  private repairReceipts(receipts: readonly string[]): void {
    const wanted = receipts.map((line) => `${line}\n`).join("");
    const found = existsSync(this.segmentPath) ? readFileSync(this.segmentPath, "utf8") : "";
    // A power cut can lose a settlement that was not yet synced. Only an older copy of the journal lacks an admission.
    const isBehind = found.slice(wanted.length).includes('"receipt_type":"admission"') && found.startsWith(wanted);
    if (isBehind || existsSync(join(this.folder, "receipts", nameSegment(this.segment + 1)))) {
      throw this.describeDamage("its journal is older than its receipts");
    }
    if (found === "" && wanted === "") return;
    const descriptor = this.openReceipts();
    this.receiptBytes = Buffer.byteLength(wanted);
    if (found === wanted) return;
    writeAt(descriptor, wanted, 0);
    ftruncateSync(descriptor, this.receiptBytes);
  }

  private copyReceipts(receipts: readonly string[]): void {
    if (receipts.length === 0) return;
    this.receiptBytes += writeAt(this.openReceipts(), `${receipts.join("\n")}\n`, this.receiptBytes);
  }

  private openReceipts(): number {
    if (this.receiptsDescriptor === undefined) mkdirSync(join(this.folder, "receipts"), { recursive: true });
    return (this.receiptsDescriptor ??= openSync(this.segmentPath, constants.O_RDWR | constants.O_CREAT));
  }

  private describeDamage(what: string): InputError {
    const hint = "Restore the whole folder from one backup. A new, empty folder would refill every budget.";
    return new InputError(`the store in ${this.folder} cannot be used: ${what}`, { hint });
  }
}

/** Puts copies in place of the files that are appended to, so that a process which has them open can no longer change them. */
export function fenceOutWriters(folder: string): void {
  // In this order, the receipts can only lack what the journal has.
  for (const path of [...listSegments(folder).slice(-1), join(folder, "store", "journal")]) {
    if (!existsSync(path)) continue;
    writeFileAtomic(path, readFileSync(path));
    syncFolder(dirname(path));
  }
}

/** The paths of a store's files of receipts, in order. */
export function listSegments(folder: string): string[] {
  const receipts = join(folder, "receipts");
  const names = existsSync(receipts) ? readdirSync(receipts).filter((name) => SEGMENT_NAME.test(name)) : [];
  return names.sort().map((name) => join(receipts, name));
}

export function nameSegment(segment: number): string {
  return `${String(segment).padStart(8, "0")}.jsonl`;
}

function toStored({ key, value, keepUntil }: StateWrite): StoredWrite {
  return [key, value ?? null, keepUntil === Infinity ? null : keepUntil];
}

function formatLine(state: Snapshot | StoredWrite[], receipts: readonly string[]): Buffer {
  const body = Buffer.from(`${[JSON.stringify(state), ...receipts].join("\t")}\n`);
  return Buffer.concat([Buffer.from(`${formatChecksum(body.subarray(0, -1))}\t`), body]);
}

/** With its label, no line is JSON, so whoever verifies the whole folder does not take the journal for records. */
function formatChecksum(body: string | Buffer): string {
  return `crc32=${crc32(body)}`;
}

function isIntact(line: string): boolean {
  return line.startsWith(`${formatChecksum(line.slice(line.indexOf("\t") + 1))}\t`);
}

function writeAt(descriptor: number, content: string | Buffer, position: number): number {
  const bytes = typeof content === "string" ? Buffer.from(content) : content;
  for (let done = 0; done < bytes.length;)
    done += writeSync(descriptor, bytes, done, bytes.length - done, position + done);
  return bytes.length;
}

/** Until its folder is synced too, a power cut could undo a new name. Windows cannot open a folder. */
function syncFolder(folder: string): void {
  if (process.platform === "win32") return;
  const descriptor = openSync(folder, "r");
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}
