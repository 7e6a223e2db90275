import {
  type CheckOptions,
  type Finding,
  findingOf,
  hasErrors,
  isInputError,
  option,
  type Remark,
  requireOptions,
  type RuleInfo,
} from "@crossfoot/core";
import { leakReportKind } from "../../check/kinds.js";
import { hashesUnverified, RECORDS_HASH, TEST_SET_HASH } from "../../check/rules/declarations.js";
import { countsUnverified, hashMatches, recordsComplete, recounted } from "../../check/rules/verifying.js";
import type { LeakReport } from "../../check/schema/index.js";
import { parseRecords, type Records, versionOfRecords } from "../../measure/records.js";
import { findFailures } from "../../measure/report.js";
import { findHarmlessChange, sha256 } from "../../test-set/files.js";
import { parseRequests } from "../../test-set/read.js";
import { recount, TestSetCheck } from "./recount.js";

/** The exact bytes of a report's files. The names are for findings only. */
export interface Evidence {
  records: Uint8Array;
  recordsName?: string;
  testSet?: Uint8Array;
  testSetName?: string;
}

export interface Verification {
  /** No errors. See `verified` for how much that covers. */
  ok: boolean;
  /** Those about the raw records or the test set have a `file` and a place. The others point into the report. */
  findings: Finding[];
  /** What was recomputed and found right. */
  verified: { recordsHash: boolean; counts: boolean; testSetHash: boolean };
}

/**
 * Checks a parsed report, then recomputes its hashes and every count from the evidence. Never throws for bad data.
 *
 * @example
 * const { ok, findings } = await verifyLeakReport(report, { records: new Uint8Array(await file.arrayBuffer()) });
 */
export async function verifyLeakReport(
  value: unknown,
  evidence: Evidence,
  options?: CheckOptions,
): Promise<Verification> {
  const bytes = option.is("a Uint8Array", (given) => ArrayBuffer.isView(given));
  requireOptions("verifyLeakReport", evidence, {
    records: option.required(bytes),
    recordsName: option.text,
    testSet: bytes,
    testSetName: option.text,
  });
  return verifyAgainst(value, evidence, options);
}

/** The same with whatever evidence there is. */
export async function verifyAgainst(
  value: unknown,
  evidence: Partial<Evidence>,
  options?: CheckOptions,
): Promise<Verification> {
  const checked = leakReportKind.check(value, options).findings.filter(({ rule }) => rule !== hashesUnverified.id);
  if (checked.some(({ rule, severity }) => severity === "error" && rule.startsWith("core/"))) {
    return { ok: false, findings: checked, verified: { recordsHash: false, counts: false, testSetHash: false } };
  }
  const report = value as LeakReport;
  const { records, testSet, recordsName = "the raw records", testSetName = "the test set" } = evidence;
  const ofRecords = records
    ? await checkHash(records, recordsName, report.provenance.rawRecordsSha256, RECORDS_HASH)
    : [];
  const ofTestSet = testSet
    ? await checkHash(testSet, testSetName, report.testSet.sha256, TEST_SET_HASH)
    : [
        note(hashesUnverified, {
          pointer: TEST_SET_HASH,
          message: "the test set's hash is not verified: that needs the test set",
        }),
      ];
  const testSetHash = ofTestSet.length === 0;
  const ofCounts = records
    ? await checkCounts(report, records, recordsName, testSetHash ? testSet : undefined, testSetName)
    : [];
  // A count that the records refute is the one mistake, whatever else it upsets in the report.
  const refuted = ofCounts.some(({ rule, pointer }) => rule === recounted.id && pointer.startsWith("/results"));
  const rest = checked.filter(({ pointer }) => !(refuted && pointer.startsWith("/results")));
  const findings = [...ofRecords, ...ofTestSet, ...ofCounts, ...rest];
  return {
    ok: !hasErrors(findings),
    findings,
    verified: {
      recordsHash: !!records && ofRecords.length === 0,
      counts: !!records && ofCounts.length === 0,
      testSetHash,
    },
  };
}

function note(rule: RuleInfo, remark: Remark): Finding {
  return findingOf(rule, leakReportKind.id, remark);
}

export async function checkHash(bytes: Uint8Array, name: string, actual: string, pointer: string): Promise<Finding[]> {
  const expected = await sha256(bytes);
  if (expected === actual) return [];
  const how = await findHarmlessChange(bytes, actual);
  const cause = how === undefined ? "it is another file, or it was changed" : `it would match ${how}`;
  return [
    note(hashMatches, {
      pointer,
      message: `the hash of ${name} is ${expected}, not this one; ${cause}`,
      expected,
      actual,
    }),
  ];
}

async function checkCounts(
  report: LeakReport,
  bytes: Uint8Array,
  name: string,
  testSet: Uint8Array | undefined,
  testSetName: string,
): Promise<Finding[]> {
  const { records, findings } = await readRecords(bytes, name, testSet, testSetName);
  if (!records) {
    const message = `the counts are not verified: Crossfoot cannot count ${name}, which is in another format`;
    return findings.length > 0 ? findings : [note(countsUnverified, { pointer: "/results", message })];
  }
  const failures = findFailures(
    records.runs.map(({ tally }) => tally),
    "these records admit no report",
  );
  return [...findings, ...failures, ...recount(report, records).map((remark) => note(recounted, remark))];
}

/** Reads raw records, and holds them against their test set. With no records and no findings, they are another tool's. */
export async function readRecords(
  bytes: Uint8Array,
  name: string,
  testSet: Uint8Array | undefined,
  testSetName: string,
): Promise<{ records?: Records; findings: Finding[] }> {
  try {
    const recordsVersion = await versionOfRecords(bytes, name);
    // Another tool's test set has a hash, and perhaps nothing else that we can read.
    const requests = testSet && (await parseRequests(testSet, testSetName, recordsVersion).catch(() => undefined));
    const check = requests && new TestSetCheck(requests);
    const records = await parseRecords(bytes, name, check?.record);
    if (!records) return { findings: [] };
    const gap =
      testSet && !check
        ? { pointer: TEST_SET_HASH, message: `${testSetName} is no test set that these records could come from` }
        : check?.coverage(records);
    return { records, findings: gap ? [note(recordsComplete, gap)] : [] };
  } catch (error) {
    if (!isInputError(error)) throw error;
    const whole = note(recordsComplete, { pointer: RECORDS_HASH, message: error.message });
    return { findings: error.findings.length > 0 ? [...error.findings] : [whole] };
  }
}
