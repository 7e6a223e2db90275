import { findingOf, listOf, type Finding } from "@crossfoot/core";
import { piecesOf, placed, recordsOf, type SourceRecord } from "@crossfoot/core/read";
import type { Fault } from "./fault.js";
import type { SourceFile } from "./source-file.js";

/** Faults, and the id of the case that they belong to. */
export interface FaultGroup {
  caseId?: string;
  faults: readonly Fault[];
}

const CASES_NAMED = 3;

/** Faults as findings with their lines and columns. A fault that several cases share is given once. */
export async function findingsOf(groups: readonly FaultGroup[], kind: string): Promise<Finding[]> {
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
    const suffix = casesSuffix([...caseIds]);
    const finding = findingOf(rule, kind, { pointer, message: fault.message + suffix, expected, actual, atKey });
    if (file && !records.has(file)) records.set(file, await recordOf(file));
    const record = file && records.get(file);
    // The common reader says where the syntax breaks, and in plainer words than JSON.parse.
    const slip = record?.faults[0] && file?.value === undefined ? record.faults[0] : undefined;
    const located = slip
      ? { ...slip, kind, rule: rule.id, severity: rule.severity, message: slip.message + suffix }
      : record && file.object && placed(finding, record);
    findings.push({ ...(located ?? finding), ...(file && { file: file.name() }) });
  }
  // Errors come last, next to the summary.
  return findings.sort((a, b) => Number(a.severity === "error") - Number(b.severity === "error"));
}

function casesSuffix(ids: readonly string[]): string {
  if (ids.length === 0) return "";
  const named = ids.length > CASES_NAMED + 1 ? [...ids.slice(0, CASES_NAMED), `${ids.length - CASES_NAMED} more`] : ids;
  return ` (${ids.length === 1 ? "case" : "cases"} ${listOf(named)})`;
}

async function recordOf({ content }: SourceFile): Promise<SourceRecord | undefined> {
  const [piece] = "data" in content ? piecesOf(content.data, "source.json") : [];
  const [record] = piece ? await recordsOf(piece) : [];
  return record;
}
