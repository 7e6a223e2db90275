import { type CrossCheck, type CrossFinding, type Finding, LIMITS, type Place } from "@crossfoot/core";
import { borrowPieces } from "@crossfoot/core/node";
import {
  BulkReader,
  parsePieceInBulk,
  checkSource,
  type Piece,
  parsePiece,
  skimLine,
  splitIntoLines,
  type SourceRecord,
  type TextOptions,
} from "@crossfoot/core/read";
import { kinds } from "../standards.js";
import { type Batch, isStranger } from "./batch.js";
import type { Input } from "./inputs.js";

/** Findings are placed so many at a time, which bounds memory when every record has one. */
const FINDINGS_PER_PASS = 20_000;

type Spot = { record: number } & Pick<Finding, "pointer" | "atKey">;

/** Feeds records to rules over many, then reads again just the records that their findings point at. */
export class CrossRun {
  private readonly files: ReadFile[] = [];
  private readonly bulk = new BulkReader(kinds, { keptStrings: true });
  private next = 0;

  constructor(
    private readonly check: CrossCheck,
    private readonly onBatch: (batch: Batch) => void,
  ) {}

  async add(input: Input, piece: Piece, options: TextOptions): Promise<void> {
    let file = this.files.at(-1);
    if (file?.input !== input)
      this.files.push((file = { input, name: options.file, ends: [], hasFault: false, kept: [] }));
    const counts = new Map<string, number>();
    let strangers = 0;
    for (const record of await parsePieceInBulk(piece, this.bulk)) {
      const { kind, value, findings } = checkSource(record, options);
      const number = this.next++;
      file.hasFault ||= record.faults.length > 0;
      if (findings.length > 0) {
        const kept = findings.filter(({ rule }) => !this.check.replaces?.includes(rule));
        this.onBatch({ findings: kept, counts: new Map() });
      }
      if (isStranger(value, kind, options.as) && ++strangers > LIMITS.strangers) break;
      if (value === undefined) continue;
      counts.set(kind, (counts.get(kind) ?? 0) + 1);
      if (kind !== "unknown") this.check.add(number, kind, value, !findings.some(leavesFiguresUnchecked));
    }
    file.ends.push(this.next);
    if (input.size === undefined) file.kept.push(piece);
    this.onBatch({ findings: [], counts, strangers });
  }

  async finish(onFinding: (finding: Finding) => void): Promise<void> {
    const held: CrossFinding[] = [];
    for (const found of this.check.finish()) {
      if (held.push(found) === FINDINGS_PER_PASS) await this.report(held.splice(0), onFinding);
    }
    await this.report(held, onFinding);
  }

  /** In reading order; findings about the whole come last. */
  private async report(all: CrossFinding[], onFinding: (finding: Finding) => void): Promise<void> {
    const others = all.flatMap((found) => found.others ?? []);
    const places = new Map<Spot, Place>();
    await revisit(this.files, others, (other, record, file) => places.set(other, locate(other, record, file)));
    const emit = ({ record, others, ...finding }: CrossFinding, place?: Place): void => {
      const related = others?.map((other) => {
        return Object.assign({ message: other.message, pointer: other.pointer }, places.get(other));
      });
      onFinding(Object.assign(finding, record === undefined ? undefined : place, related && { related }));
    };
    // Reported as each is found, so that its place is never held.
    await revisit(this.files, all.filter(isSpot), (found, record, file) => emit(found, locate(found, record, file)));
    for (const found of all) if (!isSpot(found)) emit(found);
  }
}

function locate({ pointer, atKey }: Spot, record: SourceRecord | undefined, file: string | undefined): Place {
  return Object.assign({ file }, record?.source.place(record.span(pointer, atKey)));
}

function isSpot(found: CrossFinding): found is CrossFinding & Spot {
  return found.record !== undefined;
}

function leavesFiguresUnchecked({ rule, severity }: Finding): boolean {
  return severity === "error" && rule.startsWith("core/") && rule !== "core/misspelt-key";
}

interface ReadFile {
  input: Input;
  name: string | undefined;
  /** For each piece, the number after that of its last record. */
  ends: number[];
  /** Of its text, such as a duplicate key. */
  hasFault: boolean;
  /** A pipe cannot be read again. */
  kept: Piece[];
}

/**
 * Reads the records that `items` name once more, and visits the items in reading order.
 * If a file has shrunk meanwhile, an item may come without its record.
 */
async function revisit<Item extends { record: number }>(
  files: readonly ReadFile[],
  items: Item[],
  visit: (item: Item, record: SourceRecord | undefined, file: string | undefined) => void,
): Promise<void> {
  items.sort((a, b) => a.record - b.record);
  let done = 0;
  const wanted = (): number => items[done]?.record ?? Infinity;
  const visitBelow = (end: number, record: SourceRecord | undefined, name: string | undefined): void => {
    for (let item = items[done]; item && item.record < end; item = items[++done]) visit(item, record, name);
  };

  async function visitPiece(piece: Piece, start: number, end: number, { name, hasFault }: ReadFile): Promise<void> {
    const lines = piece.layout === "lines" ? [...splitIntoLines(piece)] : [];
    // Without blank lines a record's number gives its line, and the others need not be parsed.
    if (lines.length === end - start) {
      for (let line = lines[wanted() - start]; line; line = lines[wanted() - start]) {
        const [record] = hasFault ? await parsePiece(line) : [skimLine(line)];
        visitBelow(wanted() + 1, record, name);
      }
      return;
    }
    let number = start;
    for (const record of await parsePiece(piece)) {
      visitBelow(++number, record, name);
      if (wanted() >= end) return;
    }
  }

  let fileStart = 0;
  for (const file of files) {
    const { input, name, ends, kept } = file;
    const fileEnd = ends.at(-1) ?? fileStart;
    let index = 0;
    for (const piece of wanted() >= fileEnd ? [] : input.size === undefined ? kept : borrowPieces(input.path)) {
      const [start = fileStart, end = fileEnd] = [ends[index - 1], ends[index++]];
      if (wanted() < end) await visitPiece(piece, start, end, file);
      if (wanted() >= fileEnd) break;
    }
    visitBelow(fileEnd, undefined, name);
    fileStart = fileEnd;
  }
}
