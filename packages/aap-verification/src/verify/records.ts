import { type CrossFinding, type Finding, isObject } from "@crossfoot/core";
import { checkSource, placed } from "@crossfoot/core/read";
import { auditOf, type LedgerTotals } from "../audit/ledger-audit.js";
import { standard } from "../index.js";
import type { Order } from "../ledger/arrivals.js";
import { Ledger } from "../ledger/ledger.js";
import { isWellFormed } from "../ledger/records.js";
import type { Sorted } from "./sorting.js";

export interface Audited {
  ledger: Ledger;
  findings: CrossFinding[];
  totals: LedgerTotals;
  /** How many records the files have, up to and with each one. */
  ends: number[];
}

/** The audit of the files' records together. `order` is of the first file. */
export async function auditFiles(files: readonly Sorted[], order: Order | undefined, now: number): Promise<Audited> {
  const ledger = new Ledger(order, now);
  const audit = auditOf(ledger, { now });
  const ends: number[] = [];
  let number = 0;
  for (const file of files) {
    const options = { kinds: standard.kinds, as: standard.kinds.find(({ id }) => id === file.as), now };
    for await (const record of file.records()) {
      const { kind, value, findings } = checkSource(record, options);
      audit.add(number++, kind, value, isWellFormed(findings));
    }
    ends.push(number);
  }
  const findings = [...audit.finish()];
  return { ledger, findings, totals: audit.totals(), ends };
}

/** Reads the files again, to give each finding its line and column. */
export async function placeFindings(files: readonly Sorted[], found: readonly CrossFinding[]): Promise<Finding[]> {
  const byRecord = new Map<number | undefined, Finding[]>();
  // eslint-disable-next-line @typescript-eslint/no-unused-vars -- `others` are record numbers, which mean nothing outside
  for (const { record, others, ...finding } of found)
    byRecord
      .set(record, byRecord.get(record) ?? [])
      .get(record)
      ?.push(finding);
  const findings: Finding[] = [];
  let number = 0;
  for (const file of found.length > 0 ? files : []) {
    for await (const record of file.records()) {
      for (const finding of byRecord.get(number++) ?? []) findings.push(placed(finding, record, file.path));
    }
  }
  return [...findings, ...(byRecord.get(undefined) ?? []).map((finding) => ({ file: files[0]?.path, ...finding }))];
}

/** Whether a file has both contracts and verifications, as a whole ledger does. */
export async function isWholeLedger(file: Sorted): Promise<boolean> {
  const met = new Set<boolean>();
  for await (const { value } of file.records()) {
    if (isObject(value) && "contract_id" in value && met.add("verification_id" in value).size === 2) return true;
  }
  return false;
}
