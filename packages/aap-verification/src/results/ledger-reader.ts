// Reads the records of some files into one ledger, and finds them again for a finding's place.
import { type CrossFinding, type Finding, InputError, watchHeap } from "@crossfoot/core";
import { groupBy, formatInteger } from "@crossfoot/core/figures";
import {
  BulkReader,
  parsePieceInBulk,
  checkSource,
  type Piece,
  placeFinding,
  type SourceRecord,
} from "@crossfoot/core/read";
import { type EvidenceFile, requireFewStrangers } from "@crossfoot/core/verify";
import { contractReference } from "../check/contract-rules.js";
import { isWellFormed, standard } from "../check/kinds.js";
import { Ledger } from "../ledger/ledger.js";
import { LF, splitBlocks } from "../log/lines.js";
import { countRecords } from "../score/report.js";
import { streamFile } from "./evidence-files.js";

/** More findings of one rule would say nothing new, and only use up the memory. */
const MOST_FINDINGS = 5000;
const { kinds } = standard;

type Visitor = (number: number, record: SourceRecord, file: EvidenceFile) => void;

export class LedgerReader {
  /** The number of each file's first record, or of its first line if it is signed. */
  readonly starts = new Map<EvidenceFile, number>();
  readonly checkedFiles = new Map<EvidenceFile, { path: string; records: number }>();
  /** For each piece of the files, the number after that of its last record. */
  private readonly pieceEnds: number[] = [];
  private readonly findingCounts = new Map<string, number>();

  /**
   * A signed file is read as the very lines that were signed, and its records are numbered by them. Any other reading
   * would let a record from after a checkpoint pass for one of those that it covers.
   */
  constructor(
    private readonly files: readonly EvidenceFile[],
    private readonly signed: ReadonlyMap<EvidenceFile, { lines: number }>,
    private readonly now: number,
  ) {}

  /** `findings` gets those of `check`. */
  async read(findings: Finding[]): Promise<Ledger> {
    let ledger = new Ledger(false);
    for (const file of this.files) this.checkedFiles.set(file, { path: file.path, records: 0 });
    const strangers = new Map<EvidenceFile, number>();
    await this.visit((number, record, file) => {
      const count = this.checkedFiles.get(file);
      if (count && record.value !== undefined) count.records++;
      const found = this.add(ledger, number, record, file);
      for (const finding of found)
        if (finding.rule !== contractReference.id && this.keeps(finding)) findings.push(finding);
      if (found[0]?.kind !== "unknown") return;
      const seen = (strangers.get(file) ?? 0) + 1;
      strangers.set(file, seen);
      requireFewStrangers(seen, file.path);
    });
    if (!ledger.needsFingerprints) return ledger;
    ledger = new Ledger();
    await this.visit((number, record, file) => this.add(ledger, number, record, file));
    return ledger;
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

  /** Reads the files again, to give each finding its line and column on its way into `findings`. */
  async place(found: Iterable<CrossFinding>, findings: Finding[]): Promise<void> {
    const byRecord = groupBy(found, (finding) => (this.keeps(finding) ? finding.record : undefined));
    const take: Visitor = (number, record, file) => {
      for (const finding of byRecord.get(number) ?? []) {
        // Records' numbers mean nothing outside.
        delete finding.record;
        delete finding.others;
        findings.push(placeFinding(finding, record, file.path));
      }
      byRecord.delete(number);
    };
    if (byRecord.size > 0) await this.visit(take, [...byRecord.keys()]);
    // A finding must not be lost with its record.
    if (byRecord.size > 0) throw new InputError("a ledger changed while it was read", { reason: "file-access" });
  }

  /** A sentence for each rule that had more findings than are listed. */
  describeUnlisted(): string[] {
    const cut = [...this.findingCounts].filter(([, count]) => count > MOST_FINDINGS);
    return cut.map(
      ([rule, all]) =>
        `Only ${formatInteger(MOST_FINDINGS)} of the ${formatInteger(all)} findings of ${rule} are listed.`,
    );
  }

  private keeps({ rule, kind }: Finding): boolean {
    const key = `${rule} on ${kind}`;
    const count = (this.findingCounts.get(key) ?? 0) + 1;
    this.findingCounts.set(key, count);
    return count <= MOST_FINDINGS;
  }

  private add(ledger: Ledger, number: number, record: SourceRecord, file: EvidenceFile): Finding[] {
    const as = file.as === undefined ? undefined : kinds.find(({ id }) => id === file.as);
    const { kind, value, findings } = checkSource(record, { kinds, as, now: this.now, file: file.path });
    ledger.add(number, kind, value, isWellFormed(findings));
    return findings;
  }

  /** With `wanted`, which is for later readings, a piece that holds none of those records is not parsed. */
  private async visit(take: Visitor, wanted?: readonly number[]): Promise<void> {
    const bulk = new BulkReader(kinds, { keptStrings: true });
    let [next, index] = [0, 0];
    for (const file of this.files) {
      const [start, lines] = [next, this.signed.get(file)?.lines];
      this.starts.set(file, start);
      for (const piece of lines === undefined ? file.pieces() : readSignedPieces(file)) {
        const end = this.pieceEnds[index] ?? Infinity;
        const isSkipped = wanted?.every((number) => number < next || number >= end);
        for (const record of isSkipped ? [] : await parsePieceInBulk(piece, bulk)) {
          next = lines === undefined ? next + 1 : start + record.source.firstLine;
          take(next - 1, record, file);
        }
        next = this.pieceEnds[index++] ??= next;
      }
      if (lines !== undefined) next = start + lines;
    }
  }
}

function* readSignedPieces(file: EvidenceFile): Generator<Piece, void> {
  let firstLine = 1;
  for (const bytes of splitBlocks(streamFile(file).content)) {
    watchHeap(bytes.length);
    yield { layout: "lines", bytes, firstLine, newline: "\n" };
    for (let at = bytes.indexOf(LF); at >= 0; at = bytes.indexOf(LF, at + 1)) firstLine++;
  }
}
