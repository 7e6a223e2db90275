import { type Finding, findingOf, type Remark, type RuleInfo } from "@crossfoot/core";
import { placed } from "@crossfoot/core/read";
import type { EvidenceFile } from "@crossfoot/core/verify";
import { parseExactJson } from "../check/canonical/parse.js";
import { jsonTextOf } from "../wire/content.js";

/** One record of a sent file. */
export interface Entry<T = unknown> {
  /** Its numbers remember how they were written, since digests depend on that. */
  value: T;
  file: EvidenceFile;
  /** The finding with this record's file, line and column. */
  place: (finding: Finding) => Finding;
}

/** A record whose text is faulty has no value. */
export async function entriesOf(file: EvidenceFile): Promise<Entry[]> {
  const entries: Entry[] = [];
  for await (const record of file.records()) {
    const isSound = record.value !== undefined && !record.faults.some(({ severity }) => severity === "error");
    const value = isSound ? parseExactJson(jsonTextOf(record)) : undefined;
    entries.push({ value, file, place: (finding) => placed(finding, record, file.path) });
  }
  return entries;
}

export function faultIn({ file, place }: Entry, rule: RuleInfo, remark: Remark): Finding {
  return place(findingOf(rule, file.kind ?? "unknown", remark));
}

export function faultOfFile({ path, kind = "unknown" }: EvidenceFile, rule: RuleInfo, message: string): Finding {
  return { ...findingOf(rule, kind, { pointer: "", message }), file: path };
}

/** `items` by key, in their order. */
export function grouped<T>(items: Iterable<T>, keyOf: (item: T) => string): Map<string, [T, ...T[]]> {
  const groups = new Map<string, [T, ...T[]]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}
