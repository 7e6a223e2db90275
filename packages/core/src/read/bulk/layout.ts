import type { JsonObject } from "../../json.js";
import type { Kind } from "../../kind.js";
import type { convertersFor } from "./converters.js";
import { KeyOrder, type LinePattern } from "./line-pattern.js";
import { type RecordBuilder, slotsOf } from "./slots.js";

const NOTHING = /(?!)/;

/** How one writer lays out one kind of record. */
export class Layout {
  private order: KeyOrder | undefined;
  private pattern: LinePattern = { source: "", groups: new Int32Array(), extras: [] };
  private expression = NOTHING;
  private build: RecordBuilder = () => false;

  /** A record is of the first kind that it fits, so a line that might fit one of `rivals` is left to the plain path. */
  constructor(
    readonly kind: Kind,
    private readonly builder: () => RecordBuilder,
    private readonly rivals: readonly Kind[],
  ) {}

  /** Whether there was anything to learn. */
  learn(record: JsonObject): boolean {
    if (!this.order) this.build = this.builder();
    const order = (this.order ??= new KeyOrder(slotsOf(this.kind.schema)));
    order.learn(record);
    const pattern = order.pattern();
    if (pattern.source === this.pattern.source) return false;
    const shapes = this.rivals.flatMap((rival) => [rival, ...(rival.olderVersions ?? [])]).map(({ shape }) => shape);
    const contested = shapes.some(({ schema }) => order.canHave(schema.required ?? []));
    [this.pattern, this.expression] = [pattern, contested ? NOTHING : new RegExp(pattern.source)];
    return true;
  }

  /** The record, if the line has this layout and fits the kind's shape. */
  read(line: string, converters: ReturnType<typeof convertersFor>): JsonObject | false {
    const match = this.expression.exec(line);
    if (!match) return false;
    const convert = line.includes("\\") ? converters.escaped : converters.plain;
    try {
      const record = this.build(match, this.pattern.groups, convert);
      for (const { path, key, group } of this.pattern.extras) {
        const text = match[group];
        if (!record || text === undefined) continue;
        path.reduce((object, step) => object[step] as JsonObject, record)[key] = convert.json(text);
      }
      return record;
    } catch {
      return false;
    }
  }
}
