import { groupBy } from "@crossfoot/core/figures";
import type { EvidenceFile } from "@crossfoot/core/verify";
import { leakReportKind } from "../../check/kinds.js";
import { RECORDS_FORMAT } from "../../measure/records.js";
import { hashFile } from "../../test-set/files.js";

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

/** Files by their folder, in the order of their paths. */
type ByFolder = ReadonlyMap<string, readonly EvidenceFile[]>;

function groupByFolder(files: readonly EvidenceFile[]): ByFolder {
  return groupBy(files, ({ folder }) => folder);
}

/** In the report's folder, or else in the nearest folder above it, or else anywhere. */
function findNearest({ folder }: EvidenceFile, candidates: ByFolder = new Map()): EvidenceFile | undefined {
  for (let end = folder.length; end > 0; end = folder.lastIndexOf("/", end - 1)) {
    const found = candidates.get(folder.slice(0, end));
    if (found) return found[0];
  }
  const [anywhere] = candidates.values();
  return (candidates.get("") ?? anywhere)?.[0];
}

/** Finds a report's evidence by its hash, or else the file that looks like it and so must be reported as changed. */
export class EvidenceFinder {
  private readonly byPath: ReadonlyMap<string, EvidenceFile>;
  private readonly byHash: ReadonlyMap<string | undefined, ByFolder>;
  /** These have no hash that a report states. A file that has one is no other report's changed evidence. */
  private readonly changed: Record<"records" | "recordsWithoutReport" | "testSets", ByFolder>;

  constructor(files: readonly EvidenceFile[], stated: ReadonlySet<string | undefined>) {
    const hashed = groupBy(files, hashFile);
    const rest = files.filter((file) => !stated.has(hashFile(file)));
    const reports = groupByFolder(files.filter(({ kind }) => kind === leakReportKind.id));
    const isDamagedSet = ({ first, name }: EvidenceFile): boolean =>
      !first && /^(?:requests|(?:test-?)?set)\.jsonl$/.test(name);
    this.byPath = new Map(files.map((file) => [`${file.folder}/${file.name}`, file]));
    this.byHash = new Map([...hashed].map(([hash, copies]) => [hash, groupByFolder(copies)]));
    this.changed = {
      records: groupByFolder(rest.filter(isRecords)),
      recordsWithoutReport: groupByFolder(rest.filter((file) => isRecords(file) && !reports.has(file.folder))),
      testSets: groupByFolder(rest.filter((file) => isTestSet(file) || isDamagedSet(file))),
    };
  }

  findBeside({ folder }: EvidenceFile, name: string): EvidenceFile | undefined {
    return this.byPath.get(`${folder}/${name}`);
  }

  findRecords(report: EvidenceFile, hash: string | undefined): EvidenceFile | undefined {
    const exact = findNearest(report, this.byHash.get(hash));
    // A run's own records must match, even if a true copy stands in another folder.
    const own = report.name === "report.json" ? this.findBeside(report, "records.jsonl") : undefined;
    if (own && exact?.folder !== report.folder) return own;
    return (
      exact ?? this.changed.records.get(report.folder)?.[0] ?? findNearest(report, this.changed.recordsWithoutReport)
    );
  }

  findTestSet(report: EvidenceFile, hash: string | undefined): EvidenceFile | undefined {
    const exact = findNearest(report, this.byHash.get(hash));
    const beside = this.changed.testSets
      .get(report.folder)
      ?.find((file) => file.name === exact?.name && isTestSet(file));
    return beside ?? exact ?? findNearest(report, this.changed.testSets);
  }
}
