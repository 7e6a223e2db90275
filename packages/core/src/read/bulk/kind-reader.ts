import type { JsonObject } from "../../check/json.js";
import type { Kind, RecordBuilder } from "../../check/kind.js";
import type { Shape } from "../../check/shape/schema.js";
import type { Block } from "./block.js";
import type { Cursor } from "./cursor.js";

/** What a `RecordBuilder` gives. It fails the block unless the text at `start` is flawless and fits the schema. */
type Build = (start: number) => JsonObject | -1;

/** Reads the lines of one kind. */
export class KindReader {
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
    const record = this.build(at);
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
