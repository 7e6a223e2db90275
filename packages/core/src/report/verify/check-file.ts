import type { CheckOptions } from "../../check/check-options.js";
import { unknownKind } from "../../check/core-rules.js";
import { type Finding, UNKNOWN_KIND } from "../../check/finding.js";
import type { Kind } from "../../check/kind.js";
import { checkSource } from "../../read/check-text.js";
import { piecesOf, recordsOf } from "../../read/records.js";
import { findingOf } from "../../check/rule.js";
import type { EvidenceFile } from "./verifier.js";

export interface CheckedFile {
  findings: Finding[];
  kinds: Kind[];
  records: number;
}

/** What `check` says of each record of a file. */
export async function checkFile(file: EvidenceFile, kinds: readonly Kind[], given: CheckOptions): Promise<CheckedFile> {
  const options = { ...given, kinds, as: kinds.find(({ id }) => id === file.as), file: file.path };
  const findings: Finding[] = [];
  const met = new Set<string>();
  let records = 0;
  for (const piece of piecesOf(file.bytes, file.path)) {
    for (const record of await recordsOf(piece)) {
      const result = checkSource(record, options);
      if (record.value !== undefined) records++;
      met.add(result.kind);
      for (const finding of result.findings) findings.push(finding);
    }
  }
  if (met.size === 0) {
    const empty = findingOf(unknownKind, UNKNOWN_KIND, { pointer: "", message: "this file holds no records" });
    findings.push({ file: file.path, ...empty });
  }
  return { findings, records, kinds: kinds.filter(({ id }) => met.has(id)) };
}
