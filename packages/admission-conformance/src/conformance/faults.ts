// What the runner finds wrong, and how that becomes lines of a report file and findings.
import { type Finding, findingOf, LIMITS, formatList, type Remark, type RuleInfo } from "@crossfoot/core";
import { splitPieces, placeFinding, parsePiece, type SourceRecord } from "@crossfoot/core/read";
import type { SourceFile } from "./source-file.js";

export interface Fault extends Remark {
  rule: RuleInfo;
  file?: SourceFile | undefined;
  /** Its lines in a report file, if those are not its message. */
  reportedAs?: readonly string[] | undefined;
  /** Set if it only follows from another fault, so that it is no finding. */
  reportOnly?: true;
}

/** Whether a warning counts as a failure, as under `--strict`. */
export type Escalation = (rule: RuleInfo) => boolean;

/** For `condition && remark`. */
export type MaybeRemark = Remark | false | undefined;

/** The faults of `file` that the remarks describe. */
export function blame(
  file: SourceFile | undefined,
  rule: RuleInfo,
  remarks: MaybeRemark | readonly MaybeRemark[],
): Fault[] {
  const given = [remarks].flat().filter((remark) => remark !== undefined && remark !== false);
  return given.slice(0, LIMITS.faultsPerRecord).map((remark) => ({ ...remark, rule, file }));
}

/** A fault for each of the files that holds no JSON object. */
export function blameUnreadable(rule: RuleInfo, ...files: (SourceFile | undefined)[]): Fault[] {
  return files.flatMap((file) =>
    !file || file.object ? [] : { rule, file, pointer: "", message: `cannot use this file: ${file.problem}` },
  );
}

export function isError({ rule }: Fault): boolean {
  return rule.severity === "error";
}

/** The faults that fail their case or file, as a report file lists them. */
export function listFailures(faults: readonly Fault[], escalates: Escalation): string[] {
  return faults
    .filter((fault) => isError(fault) || escalates(fault.rule))
    .flatMap((fault) => fault.reportedAs ?? describeFault(fault));
}

export function describeFault({ file, pointer, message }: Fault): string {
  return file ? `${message} (${file.path}${pointer && ` at ${pointer}`})` : message;
}

/** Faults, and the id of the case that they belong to. */
interface FaultGroup {
  caseId?: string;
  faults: readonly Fault[];
}

const CASES_NAMED = 3;

/** Faults as findings with their lines and columns. A fault that several cases share is given once. */
export async function toFindings(groups: readonly FaultGroup[], kind: string): Promise<Finding[]> {
  const merged = new Map<string, { fault: Fault; caseIds: Set<string> }>();
  for (const { caseId, faults } of groups) {
    for (const fault of faults.filter(({ reportOnly }) => !reportOnly)) {
      const key = JSON.stringify([fault.file?.path, fault.pointer, fault.message]);
      const entry = merged.get(key) ?? { fault, caseIds: new Set() };
      merged.set(key, entry);
      if (caseId !== undefined) entry.caseIds.add(caseId);
    }
  }
  const records = new Map<SourceFile, SourceRecord | undefined>();
  const findings: Finding[] = [];
  for (const { fault, caseIds } of merged.values()) {
    const { rule, file, pointer, expected, actual, atKey } = fault;
    const suffix = describeCases([...caseIds]);
    const finding = findingOf(rule, kind, { pointer, message: fault.message + suffix, expected, actual, atKey });
    if (file && !records.has(file)) records.set(file, await readRecord(file));
    const record = file && records.get(file);
    // The common reader says where the syntax breaks, and in plainer words than JSON.parse.
    const slip = record?.faults[0] && file?.value === undefined ? record.faults[0] : undefined;
    const located = slip
      ? { ...slip, kind, rule: rule.id, severity: rule.severity, message: slip.message + suffix }
      : record && file.object && placeFinding(finding, record);
    findings.push({ ...(located ?? finding), ...(file && { file: file.name }) });
  }
  // Errors come last, next to the summary.
  return findings.sort((a, b) => Number(a.severity === "error") - Number(b.severity === "error"));
}

function describeCases(ids: readonly string[]): string {
  if (ids.length === 0) return "";
  const named = ids.length > CASES_NAMED + 1 ? [...ids.slice(0, CASES_NAMED), `${ids.length - CASES_NAMED} more`] : ids;
  return ` (${ids.length === 1 ? "case" : "cases"} ${formatList(named)})`;
}

async function readRecord({ content }: SourceFile): Promise<SourceRecord | undefined> {
  const [piece] = "data" in content ? splitPieces(content.data, "source.json") : [];
  const [record] = piece ? await parsePiece(piece) : [];
  return record;
}
