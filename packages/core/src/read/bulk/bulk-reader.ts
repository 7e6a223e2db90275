import type { JsonObject } from "../../check/json.js";
import type { Kind, RecordBuilder } from "../../check/kind.js";
import { findFittingKind } from "../../check/recognise.js";
import { createSoundRecord } from "../json-record.js";
import { type SourceRecord, SourceText } from "../source.js";
import { Block } from "./block.js";
import { type Cursor, createCursor } from "./cursor.js";

/** Loading a kind's reader costs as much as some hundreds of lines, so a small file is not worth it. */
const LINES_BEFORE_LEARNING = 200;
/**
 * Trying a line and failing wastes time. So once misses outnumber hits by `MOST_MISSES`, the reader rests for
 * `FIRST_REST` lines, and each later rest is four times as long.
 */
const [MOST_MISSES, FIRST_REST] = [64, 5000];

export interface BulkOptions {
  /** Set this if strings of the records are kept. Otherwise each may hold its whole block of text in memory. */
  keptStrings?: boolean;
  linesBeforeLearning?: number;
}

/**
 * Reads lines of JSON faster than `JSON.parse`, with code that is generated from their kind's schema. It learns which
 * kinds to expect from records that took the plain path. It gives the value that the plain path would, though with keys
 * in the schema's order, or else nothing: for a fault of syntax or shape, which only the plain path words, for
 * an escape in a key or an id, and for a line of more than about 48 KB. To give a kind this path,
 * name its type after `crossfoot-codegen` in its package's build script, and set the kind's `builder`.
 */
export class BulkReader {
  private readonly readers: KindReader[] = [];
  private readonly keptStrings: boolean;
  private cursor: Cursor | undefined;
  private last: KindReader | undefined;
  private misses = 0;
  private nextRest = FIRST_REST;
  private restLeft: number;

  constructor(
    private readonly kinds: readonly Kind[],
    { keptStrings = false, linesBeforeLearning = LINES_BEFORE_LEARNING }: BulkOptions = {},
  ) {
    this.keptStrings = keptStrings;
    this.restLeft = linesBeforeLearning;
  }

  /** False while the reader knows no kind, or rests. */
  get isReady(): boolean {
    return this.restLeft === 0 && this.last !== undefined;
  }

  /** Where the line ends that `read` last gave a record of. */
  get lineEnd(): number {
    return this.cursor?.block.at ?? 0;
  }

  /** The record on the line that starts at that byte of `lines`. */
  read(lines: Uint8Array, start: number, lineNumber: number): SourceRecord | undefined {
    const { last, cursor } = this;
    if (this.restLeft > 0 || !last || !cursor) return undefined;
    if (cursor.block.source !== lines) cursor.block.load(lines);
    let reader = last.follower;
    let record = reader.read(start, lineNumber);
    for (let index = 0; !record && index < this.readers.length; index++) {
      reader = this.readers[index] ?? reader;
      if (reader !== last.follower) record = reader.read(start, lineNumber);
    }
    if (!record) return undefined;
    this.last = last.follower = reader;
    if (this.misses > 0) this.misses--;
    return record;
  }

  /** Takes the value of a line that `read` missed, and loads the reader of its kind if there is one. */
  learn(value: unknown): void {
    if (this.restLeft > 0) {
      this.restLeft--;
    } else if (++this.misses > MOST_MISSES) {
      [this.misses, this.restLeft] = [MOST_MISSES / 2, this.nextRest];
      this.nextRest *= 4;
    } else {
      const kind = findFittingKind(this.kinds, value);
      if (!kind?.builder || this.readers.some((reader) => reader.kind === kind)) return;
      this.cursor ??= createCursor(new Block(), this.keptStrings);
      const earlier = this.kinds.slice(0, this.kinds.indexOf(kind));
      this.readers.push((this.last = new KindReader(kind, kind.builder, this.cursor, earlier)));
    }
  }
}

/** What a `RecordBuilder` gives. It fails the block unless the text at `start` is flawless and fits the schema. */
type Build = (start: number) => JsonObject | -1;

/** Reads the lines of one kind. */
class KindReader {
  /** The reader to try first after a line of this kind: the one that was right last time. */
  follower: KindReader = this;
  private readonly block: Block;
  private readonly build: Build;
  private readonly olderVersions: NonNullable<Kind["olderVersions"]>;

  /** A record is of the first kind that it fits, so one that fits an `earlier` kind is left to the plain path. */
  constructor(
    readonly kind: Kind,
    builder: RecordBuilder,
    cursor: Cursor,
    private readonly earlier: readonly Kind[],
  ) {
    this.block = cursor.block;
    this.build = (builder as (cursor: Cursor) => Build)(cursor);
    this.olderVersions = kind.olderVersions ?? [];
  }

  read(start: number, lineNumber: number): SourceRecord | undefined {
    const { block } = this;
    block.startLine(start);
    const record = this.build(block.pastSpace(block.at));
    const line = block.endLine();
    if (record === -1 || line === undefined || this.isContested(record)) return undefined;
    return createSoundRecord(record, new SourceText(line, lineNumber, true), 0, this.kind);
  }

  private isContested(record: JsonObject): boolean {
    for (const older of this.olderVersions) if (older.matches(record)) return true;
    return findFittingKind(this.earlier, record) !== undefined;
  }
}
