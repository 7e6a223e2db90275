import { InputError, option, requireOptions } from "@crossfoot/core";
import { displayName, forEachRecord } from "@crossfoot/core/node";
import { placed, type SourceRecord } from "@crossfoot/core/read";
import { type Verification, verifyLeakReport } from "../results/verify/report.js";
import { readLargeFile } from "./read-run.js";

/**
 * `verifyLeakReport` for files. Every finding has its file and place.
 *
 * @example const { ok } = await verifyFiles({ report: "out/report.json", records: "out/records.jsonl" });
 */
export async function verifyFiles(files: { report: string; records: string; testSet?: string }): Promise<Verification> {
  const path = option.required(option.text);
  requireOptions("verifyFiles", files, { report: path, records: path, testSet: option.text });
  const file = displayName(files.report);
  const sources: SourceRecord[] = [];
  await forEachRecord(files.report, (source) => {
    if (sources.push(source) > 1) throw new InputError(`${file} should hold one leak report, and holds more`);
  });
  const [source] = sources;
  if (!source) throw new InputError(`${file} should hold one leak report, and holds nothing`);
  const records = { records: readLargeFile(files.records), recordsName: displayName(files.records) };
  const testSet =
    files.testSet === undefined
      ? {}
      : { testSet: readLargeFile(files.testSet), testSetName: displayName(files.testSet) };
  if (source.faults.length > 0) {
    const verified = { recordsHash: false, counts: false, testSetHash: false };
    return { ok: false, findings: source.faults.map((fault) => ({ file, ...fault })), verified };
  }
  const result = await verifyLeakReport(source.value, { ...records, ...testSet });
  const findings = result.findings.map((finding) =>
    finding.file === undefined ? { file, ...placed(finding, source) } : finding,
  );
  return { ...result, findings };
}
