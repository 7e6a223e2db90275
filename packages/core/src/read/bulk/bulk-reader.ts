import type { JsonObject } from "../../check/json.js";
import type { Kind, RecordBuilder } from "../../check/kind.js";
import type { Shape } from "../../check/shape/schema.js";
import { soundRecord } from "../json-record.js";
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

  /** The record on the line that starts at `start` in `text`, which is `bytes` decoded. Lines are read in order. */
  read(bytes: Uint8Array, text: string, start: number, lineNumber: number): SourceRecord | undefined {
    const { last, cursor } = this;
    if (this.restLeft > 0 || !last || !cursor) return undefined;
    const { block } = cursor;
    if (block.source !== bytes) block.load(bytes, text);
    if (!block.seek(start)) return undefined;
    let reader = last.follower;
    let record: JsonObject | undefined = reader.read();
    for (let index = 0; !record && index < this.readers.length; index++) {
      reader = this.readers[index] ?? reader;
      if (reader !== last.follower) record = reader.read();
    }
    if (!record) return undefined;
    this.last = last.follower = reader;
    if (this.misses > 0) this.misses--;
    const line = text.slice(start, block.at - block.drift - 1);
    return soundRecord(record, new SourceText(line, lineNumber, true), 0, reader.kind);
  }

  /** Takes the value of a line that `read` missed, and loads the reader of its kind if there is one. */
  learn(value: unknown): void {
    if (this.restLeft > 0) {
      this.restLeft--;
    } else if (++this.misses > MOST_MISSES) {
      [this.misses, this.restLeft] = [MOST_MISSES / 2, this.nextRest];
      this.nextRest *= 4;
    } else {
      const index = this.kinds.findIndex(({ builder, shape }) => builder && shape.fits(value));
      const kind = this.kinds[index];
      if (!kind?.builder || this.readers.some((reader) => reader.kind === kind)) return;
      this.cursor ??= createCursor(new Block(), this.keptStrings);
      this.readers.push((this.last = new KindReader(kind, kind.builder, this.cursor, this.kinds.slice(0, index))));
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
  private readonly rivals: Shape[];

  /** A record is of the first kind that it fits, so one that fits an `earlier` kind is left to the plain path. */
  constructor(
    readonly kind: Kind,
    builder: RecordBuilder,
    cursor: Cursor,
    earlier: readonly Kind[],
  ) {
    this.block = cursor.block;
    this.build = (builder as (cursor: Cursor) => Build)(cursor);
    const { properties = {}, additionalProperties } = kind.schema;
    const canHave = (key: string): boolean => additionalProperties !== false || key in properties;
    const shapes = earlier.flatMap((rival) => [rival, ...(rival.olderVersions ?? [])]).map(({ shape }) => shape);
    this.rivals = shapes.filter(({ schema }) => (schema.required ?? []).every(canHave));
  }

  /** The record on the line at the block's place. If there is none, the place stays. */
  read(): JsonObject | undefined {
    const { block } = this;
    const { at, drift } = block;
    const record = this.build(block.pastSpace(at));
    if (record !== -1 && block.endLine() && !this.isContested(record)) return record;
    block.at = at;
    block.drift = drift;
    return undefined;
  }

  private isContested(record: JsonObject): boolean {
    for (const rival of this.rivals) if (rival.fits(record)) return true;
    return false;
  }
}
