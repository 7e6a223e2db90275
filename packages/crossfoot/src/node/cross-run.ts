import type { CrossCheck, CrossFinding, Finding, RelatedPlace } from "@crossfoot/core";
import { readPieces } from "@crossfoot/core/node";
import { checkSource, type Piece, placed, recordsOf, type SourceRecord, type TextOptions } from "@crossfoot/core/read";
import type { Batch } from "./batch.js";
import type { Input } from "./inputs.js";

interface ReadFile {
  input: Input;
  name: string | undefined;
  /** For each piece, the number after that of its last record. */
  ends: number[];
  /** A pipe cannot be read again. */
  kept: Piece[];
}

type Other = NonNullable<CrossFinding["others"]>[number];

/** Feeds records to rules over many, then reads again just the pieces that their findings point into. */
export class CrossRun {
  private readonly files: ReadFile[] = [];
  private next = 0;

  constructor(
    private readonly check: CrossCheck,
    private readonly onBatch: (batch: Batch) => void,
  ) {}

  async add(input: Input, piece: Piece, options: TextOptions): Promise<void> {
    let file = this.files.at(-1);
    if (file?.input !== input) this.files.push((file = { input, name: options.file, ends: [], kept: [] }));
    const counts = new Map<string, number>();
    for (const record of await recordsOf(piece)) {
      const { kind, value, findings } = checkSource(record, options);
      const number = this.next++;
      if (findings.length > 0) this.onBatch({ findings, counts: new Map() });
      if (value === undefined) continue;
      counts.set(kind, (counts.get(kind) ?? 0) + 1);
      if (kind !== "unknown") this.check.add(number, kind, value, !findings.some(leavesFiguresUnchecked));
    }
    file.ends.push(this.next);
    if (input.size === undefined) file.kept.push(piece);
    this.onBatch({ findings: [], counts });
  }

  async finish(onFinding: (finding: Finding) => void): Promise<void> {
    const all = [...this.check.finish()];
    const places = new Map<Other, RelatedPlace>();
    await this.revisit(
      all.flatMap(({ others = [] }) => others),
      (other, record, file) => {
        const { message, pointer } = other;
        places.set(other, { file, message, pointer, ...(record && detachedPlace(record, pointer)) });
      },
    );
    const asFinding = (found: CrossFinding): Finding => {
      const { others, ...finding } = found;
      delete finding.record;
      return others ? { ...finding, related: others.flatMap((other) => places.get(other) ?? []) } : finding;
    };
    await this.revisit(
      all.filter((found): found is CrossFinding & { record: number } => found.record !== undefined),
      (found, record, file) => onFinding({ file, ...(record ? placed(asFinding(found), record) : asFinding(found)) }),
    );
    for (const found of all) if (found.record === undefined) onFinding(asFinding(found));
  }

  /** Visits items in reading order. If a file has changed meanwhile, an item may come without its record. */
  private async revisit<Item extends { record: number }>(
    items: Item[],
    visit: (item: Item, record: SourceRecord | undefined, file: string | undefined) => void,
  ): Promise<void> {
    items.sort((a, b) => a.record - b.record);
    let done = 0;
    const visitBelow = (end: number, record: SourceRecord | undefined, name: string | undefined): void => {
      for (let item = items[done]; item && item.record < end; item = items[++done]) visit(item, record, name);
    };
    const wantsBelow = (end = 0): boolean => (items[done]?.record ?? Infinity) < end;
    let fileStart = 0;
    for (const { input, name, ends, kept } of this.files) {
      const fileEnd = ends.at(-1) ?? fileStart;
      let index = 0;
      for (const piece of !wantsBelow(fileEnd) ? [] : input.size === undefined ? kept : readPieces(input.path)) {
        let number = ends[index - 1] ?? fileStart;
        const end = ends[index++];
        for (const record of wantsBelow(end) ? await recordsOf(piece) : []) {
          visitBelow(++number, record, name);
          if (!wantsBelow(end)) break;
        }
        if (!wantsBelow(fileEnd)) break;
      }
      visitBelow(fileEnd, undefined, name);
      fileStart = fileEnd;
    }
  }
}

function leavesFiguresUnchecked({ rule, severity }: Finding): boolean {
  return severity === "error" && rule.startsWith("core/") && rule !== "core/misspelt-key";
}

/** An excerpt is a slice that would keep its whole piece in memory, so it is copied. */
function detachedPlace(record: SourceRecord, pointer: string): Omit<RelatedPlace, "message"> {
  return structuredClone(record.source.place(record.span(pointer)));
}
