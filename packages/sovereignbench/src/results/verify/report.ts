// The one verification of a leak report. `verify`, `leak verify` and the web page all come through here.
import {
  type CheckOptions,
  type Finding,
  findingOf,
  hasErrors,
  isInputError,
  option,
  type OptionsOf,
  type Remark,
  requireOptions,
  type RuleInfo,
} from "@crossfoot/core";
import { leakReportKind } from "../../check/kinds.js";
import { hashesUnverified, RECORDS_HASH, TEST_SET_HASH } from "../../check/rules/declarations.js";
import { countsUnverified, hashMatches, recordsComplete, recounted } from "../../check/rules/verifying.js";
import type { LeakReport } from "../../check/schema/index.js";
import { type Outcomes, readHeader, readRawRecords, toFinding } from "../../measure/records.js";
import { findFailures } from "../../measure/report.js";
import { type DataFile, findHarmlessChange, hashFile, wrapBytes } from "../../test-set/files.js";
import { readRequests } from "../../test-set/read.js";
import { recount, TestSetCheck } from "./recount.js";

const bytes = option.is<Uint8Array>("a Uint8Array", (given) => ArrayBuffer.isView(given));
const EVIDENCE = {
  records: option.required(bytes),
  recordsName: option.text,
  testSet: bytes,
  testSetName: option.text,
};

/** The exact bytes of a report's files. The names are for findings only. */
export interface Evidence extends OptionsOf<typeof EVIDENCE> {}

export interface Verification {
  /** No errors, and the counts were recomputed. `verified` says whether the test set was checked too. */
  ok: boolean;
  /** Those about the raw records or the test set have a `file`. The others point into the report. */
  findings: Finding[];
  /** What was recomputed and found right. */
  verified: { recordsHash: boolean; counts: boolean; testSetHash: boolean };
}

/** With what could be read. */
interface Examined extends Verification {
  report?: LeakReport;
  outcomes?: Outcomes;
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
  requireOptions("verifyLeakReport", evidence, EVIDENCE);
  const { records, testSet, recordsName = "the raw records", testSetName = "the test set" } = evidence;
  const files = { records: wrapBytes(records, recordsName), testSet: testSet && wrapBytes(testSet, testSetName) };
  const { ok, findings, verified } = await examineReport(value, files, options);
  return { ok, findings, verified };
}

/** The same with whatever evidence there is. */
export async function examineReport(
  value: unknown,
  { records, testSet }: { records?: DataFile; testSet?: DataFile },
  options?: CheckOptions,
): Promise<Examined> {
  const checked = leakReportKind.check(value, options).findings.filter(({ rule }) => rule !== hashesUnverified.id);
  if (checked.some(({ rule, severity }) => severity === "error" && rule.startsWith("core/"))) {
    return { ok: false, findings: checked, verified: { recordsHash: false, counts: false, testSetHash: false } };
  }
  const report = value as LeakReport;
  const ofRecords = records ? checkHash(records, report.provenance.rawRecordsSha256, RECORDS_HASH) : [];
  const unverified = "the test set's hash is not verified: that needs the test set";
  const ofTestSet = testSet
    ? checkHash(testSet, report.testSet.sha256, TEST_SET_HASH)
    : [reportFinding(hashesUnverified, { pointer: TEST_SET_HASH, message: unverified })];
  const testSetHash = ofTestSet.length === 0;
  const { outcomes, findings: ofCounts = [] } = records
    ? await examineRecords(records, testSetHash ? testSet : undefined)
    : {};
  if (outcomes) {
    ofCounts.push(...findFailures(outcomes.runs, "these records admit no report"));
    // Records that are not the report's own cannot show that the report is wrong.
    if (ofRecords.length === 0) ofCounts.push(...recount(report, outcomes).map((one) => reportFinding(recounted, one)));
  } else if (records && ofCounts.length + ofRecords.length === 0) {
    const message = `the counts are not verified: Crossfoot cannot count ${records.path}, which is in another format`;
    ofCounts.push(reportFinding(countsUnverified, { pointer: "/results", message }));
  }
  // A count that the records refute is the one mistake, whatever else it upsets in the report.
  const refuted = ofCounts.some(({ rule, pointer }) => rule === recounted.id && pointer.startsWith("/results"));
  const rest = checked.filter(({ pointer }) => !(refuted && pointer.startsWith("/results")));
  const findings = [...ofRecords, ...ofTestSet, ...ofCounts, ...rest];
  const recordsHash = records !== undefined && ofRecords.length === 0;
  const counts = recordsHash && ofCounts.length === 0;
  const verified = { recordsHash, counts, testSetHash };
  return { ok: counts && !hasErrors(findings), findings, verified, report, outcomes };
}

function reportFinding(rule: RuleInfo, said: Remark): Finding {
  return findingOf(rule, leakReportKind.id, said);
}

/** The finding is on the file that has changed. Its pointer leads to the hash that was stated for it. */
export function checkHash(file: DataFile, actual: string, pointer: string): Finding[] {
  const [path, expected] = [file.path, hashFile(file)];
  if (expected === actual) return [];
  const how = findHarmlessChange(file, actual);
  const cause = how === undefined ? "it is another file, or it was changed" : `it would match ${how}`;
  const message = `the hash of ${path} is ${expected}, not the one that was stated for it; ${cause}`;
  return [{ file: path, ...reportFinding(hashMatches, { pointer, message, expected, actual }) }];
}

/** Reads raw records, and holds them against their test set. With no outcomes and no findings, they are another tool's. */
export async function examineRecords(
  file: DataFile,
  testSet: DataFile | undefined,
): Promise<{ outcomes?: Outcomes; findings: Finding[] }> {
  const fault = (message: string): Finding => ({
    file: file.path,
    ...toFinding(recordsComplete, message, leakReportKind.id),
  });
  try {
    const header = await readHeader(file);
    // A test set that cannot be read is a finding on the records, unless it is only too large for the heap.
    const requests = header && testSet && (await readRequests(testSet, header.formatVersion).catch(rethrowLimit));
    const check = requests && new TestSetCheck(requests, header);
    const outcomes = await readRawRecords(file, check?.checkRecord);
    if (!outcomes) return { findings: [] };
    const gap =
      testSet && !check
        ? `${testSet.path} is no test set that these records could come from`
        : check?.checkCoverage(outcomes)?.message;
    return { outcomes, findings: gap === undefined ? [] : [fault(gap)] };
  } catch (error) {
    if (!isInputError(error) || error.reason === "too-large") throw error;
    return { findings: error.findings.length > 0 ? [...error.findings] : [fault(error.message)] };
  }
}

function rethrowLimit(error: unknown): undefined {
  if (isInputError(error) && error.reason === "too-large") throw error;
}
