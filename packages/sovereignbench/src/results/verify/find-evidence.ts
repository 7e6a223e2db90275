import type { EvidenceFile } from "@crossfoot/core/verify";
import { sha256 } from "../../test-set/files.js";
import { RECORDS_FORMAT } from "../../measure/records.js";

/** Ours, even if the header is damaged or gone. */
export function isRecords({ first = {} }: EvidenceFile): boolean {
  return (
    first.format === RECORDS_FORMAT ||
    ["protectedClasses", "testSet", "runs"].every((key) => key in first) ||
    ["run", "request", "verdict"].every((key) => key in first)
  );
}

export function isTestSet({ first = {} }: EvidenceFile): boolean {
  return (
    "spans" in first && !("run" in first) && ["text", "full_text", "messages", "input"].some((key) => key in first)
  );
}

/** Finds a report's evidence by its hash, or else the file that looks like it and so must be reported as changed. */
export class EvidenceFinder {
  private readonly hashes = new Map<EvidenceFile, string>();
  /** Files that have a hash which some report states. They are no other report's changed evidence. */
  private readonly reserved = new Set<EvidenceFile>();

  constructor(private readonly files: readonly EvidenceFile[]) {}

  async reserve(stated: readonly unknown[]): Promise<void> {
    if (stated.length === 0) return;
    for (const file of this.files) {
      const hash = await sha256(file.bytes);
      this.hashes.set(file, hash);
      if (stated.includes(hash)) this.reserved.add(file);
    }
  }

  records(report: EvidenceFile, hash: unknown): EvidenceFile | undefined {
    const isBeside = ({ folder }: EvidenceFile): boolean => folder === report.folder;
    const hasReport = (file: EvidenceFile): boolean =>
      this.files.some(({ kind, folder }) => kind === report.kind && folder === file.folder);
    // A run's own records must match, even if a true copy stands in another folder.
    const own = this.files.find(
      (file) => isBeside(file) && file.name === "records.jsonl" && report.name === "report.json",
    );
    const exact = this.exact(report, hash);
    if (own && (!exact || !isBeside(exact))) return own;
    return (
      exact ??
      this.nearest(
        report,
        (file) => isRecords(file) && !this.reserved.has(file) && (isBeside(file) || !hasReport(file)),
      )
    );
  }

  testSet(report: EvidenceFile, hash: unknown): EvidenceFile | undefined {
    const looksLikeIt = (file: EvidenceFile): boolean => isTestSet(file) && !this.reserved.has(file);
    const isDamaged = (file: EvidenceFile): boolean =>
      !file.first && /^(?:requests|(?:test-?)?set)\.jsonl$/.test(file.name);
    const exact = this.exact(report, hash);
    const beside = this.files.find(
      (file) => file.folder === report.folder && file.name === exact?.name && looksLikeIt(file),
    );
    return beside ?? exact ?? this.nearest(report, (file) => looksLikeIt(file) || isDamaged(file));
  }

  private exact(report: EvidenceFile, hash: unknown): EvidenceFile | undefined {
    return this.nearest(report, (file) => this.hashes.get(file) === hash);
  }

  /** In the report's folder, or else in the nearest folder above it, or else anywhere. */
  private nearest(report: EvidenceFile, fits: (file: EvidenceFile) => boolean): EvidenceFile | undefined {
    const closeness = ({ folder }: EvidenceFile): number =>
      folder === "" || `${report.folder}/`.startsWith(`${folder}/`) ? folder.length : -1;
    return this.files.filter((file) => file !== report && fits(file)).sort((a, b) => closeness(b) - closeness(a))[0];
  }
}
