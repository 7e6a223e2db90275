// Reads the records of files that are in memory into one ledger, and finds them again for a finding's place.
import type { CrossFinding, Finding } from "@crossfoot/core";
import { grouped } from "@crossfoot/core/figures";
import {
  BulkReader,
  parsePieceInBulk,
  checkSource,
  type Piece,
  splitPieces,
  placed,
  type SourceRecord,
} from "@crossfoot/core/read";
import type { EvidenceFile } from "@crossfoot/core/verify";
import { contractReference } from "../check/contract-rules.js";
import { isWellFormed, standard } from "../check/kinds.js";
import { Ledger, type Order } from "../ledger/ledger.js";
import { countRecords } from "../score/report.js";

/** More findings of one rule would say nothing new, and only use up the memory. */
const MOST_FINDINGS = 5000;

export class LedgerReader {
  /** The number of each file's first record, or of its first line if it is signed. */
  readonly starts = new Map<EvidenceFile, number>();
  readonly checkedFiles: { path: string; records: number }[] = [];
  private readonly findingCounts = new Map<string, number>();

  /**
   * A signed file is read as the very lines that were signed, and its records are numbered by them. Any other reading
   * would let a record from after a checkpoint pass for one of those that it covers.
   */
  constructor(
    private readonly files: readonly EvidenceFile[],
    private readonly signed: ReadonlySet<EvidenceFile>,
    private readonly now: number,
  ) {}

  /** `order` is of the first file. The findings are those of `check`. */
  async read(order: Order | undefined): Promise<{ ledger: Ledger; findings: Finding[] }> {
    const ledger = new Ledger(order, this.now);
    const findings: Finding[] = [];
    const counts = new Map(this.files.map((file) => [file, { path: file.path, records: 0 }]));
    await this.visit((number, record, file) => {
      const found = this.add(ledger, number, record, file);
      const count = counts.get(file);
      if (count && record.value !== undefined) count.records++;
      for (const finding of found) {
        if (finding.rule !== contractReference.id && this.keeps(finding)) findings.push(finding);
      }
    });
    this.checkedFiles.push(...counts.values());
    ledger.link();
    return { ledger, findings };
  }

  findFile(record: number): EvidenceFile | undefined {
    return this.files.findLast((file) => (this.starts.get(file) ?? Infinity) <= record);
  }

  /** The ledger as it was when an agent had `records` contracts and verifications. */
  async readUpTo(id: string, records: number): Promise<Ledger> {
    const ledger = new Ledger();
    await this.visit((number, record, file) => {
      const agent = ledger.agents.get(id);
      if (!agent || countRecords(agent) < records || file.kind === "aap-reputation")
        this.add(ledger, number, record, file);
    });
    ledger.link();
    return ledger;
  }

  /** Reads the files again, to give each finding its line and column. */
  async place(found: Iterable<CrossFinding>): Promise<Finding[]> {
    const byRecord = new Map<number | undefined, CrossFinding[]>();
    for (const finding of found) {
      if (!this.keeps(finding)) continue;
      // Records' numbers mean nothing outside.
      const { record } = finding;
      delete finding.record;
      delete finding.others;
      byRecord.set(record, [...(byRecord.get(record) ?? []), finding]);
    }
    const findings: Finding[] = [];
    if (byRecord.size > Number(byRecord.has(undefined))) {
      await this.visit((number, record, file) => {
        for (const finding of byRecord.get(number) ?? []) findings.push(placed(finding, record, file.path));
      });
    }
    return [
      ...findings,
      ...(byRecord.get(undefined) ?? []).map((finding) => ({ file: this.files[0]?.path, ...finding })),
    ];
  }

  /** A sentence for each rule that had more findings than are listed. */
  describeUnlisted(): string[] {
    return [...this.findingCounts]
      .filter(([, count]) => count > MOST_FINDINGS)
      .map(
        ([rule, count]) => `Only ${grouped(MOST_FINDINGS)} of the ${grouped(count)} findings of ${rule} are listed.`,
      );
  }

  private keeps({ rule, kind }: Finding): boolean {
    const key = `${rule} on ${kind}`;
    const count = (this.findingCounts.get(key) ?? 0) + 1;
    this.findingCounts.set(key, count);
    return count <= MOST_FINDINGS;
  }

  private add(ledger: Ledger, number: number, record: SourceRecord, file: EvidenceFile): Finding[] {
    const as = file.as === undefined ? undefined : standard.kinds.find(({ id }) => id === file.as);
    const { kind, value, findings } = checkSource(record, {
      kinds: standard.kinds,
      as,
      now: this.now,
      file: file.path,
    });
    ledger.add(number, kind, value, isWellFormed(findings));
    return findings;
  }

  private async visit(take: (number: number, record: SourceRecord, file: EvidenceFile) => void): Promise<void> {
    const bulk = new BulkReader(standard.kinds, { keptStrings: true });
    let next = 0;
    for (const file of this.files) {
      const [start, isSigned] = [next, this.signed.has(file)];
      this.starts.set(file, start);
      const lines: Piece = { layout: "lines", bytes: file.bytes, firstLine: 1, newline: "\n" };
      for (const piece of isSigned ? [lines] : splitPieces(file.bytes, file.path)) {
        for (const record of await parsePieceInBulk(piece, bulk)) {
          next = isSigned ? start + record.source.firstLine : next + 1;
          take(next - 1, record, file);
        }
      }
      // A checkpoint may cover blank lines at the end, and none of those numbers may go to the next file.
      if (isSigned) next += countLinesAtEnd(file.bytes);
    }
  }
}

/** The line ends after the last closing brace. */
function countLinesAtEnd(bytes: Uint8Array): number {
  return bytes.subarray(bytes.lastIndexOf("}".charCodeAt(0)) + 1).filter((byte) => byte === 0x0a).length;
}
