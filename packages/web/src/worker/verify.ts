import { placed } from "@crossfoot/core/read";
import { type Verification, verifyLeakReport } from "@crossfoot/sovereignbench/verify";
import type { Finding, Result } from "crossfoot";
import { ensureDigest } from "./hashing.js";
import { bytesOf, firstRecord } from "./reading.js";

/** The files beside a leak report. */
export interface Evidence {
  records?: File;
  testSet?: File;
}

export interface Verified {
  /** In place of the check's own, which they include. Those in a file of the evidence name it as `elsewhere`. */
  findings: (Finding & { elsewhere?: string })[];
  parts: Verification["verified"];
}

/** `undefined` unless there are raw records, and the text is one leak report whose shape is right. */
export async function verify(
  { content, file }: { content: string | Uint8Array; file: string | undefined },
  [result, ...others]: readonly Result[],
  { records, testSet }: Evidence,
): Promise<Verified | undefined> {
  if (!records || result?.kind !== "leak-report" || others.length > 0) return undefined;
  if (result.findings.some(({ rule }) => rule === "core/figures-unchecked")) return undefined;
  ensureDigest();
  const { findings, verified } = await verifyLeakReport(result.value, {
    records: await bytesOf(records),
    recordsName: records.name,
    ...(testSet && { testSet: await bytesOf(testSet), testSetName: testSet.name }),
  });
  const report = await firstRecord(content, file);
  const place = (finding: Finding): Verified["findings"][number] =>
    finding.file === undefined && report ? placed(finding, report) : { ...finding, elsewhere: finding.file };
  return { findings: findings.map(place), parts: verified };
}
