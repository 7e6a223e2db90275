import { existsSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError } from "@crossfoot/core";
import { readRecord } from "@crossfoot/core/node";
import { sha256 } from "../files/hash.js";
import { leakReportKind } from "../kinds/leak-report.js";
import { parseRecords } from "../records/read.js";
import type { Measured } from "../statistics/compare.js";
import { recount } from "../verify/recount.js";
import { readBytes } from "@crossfoot/core/node";

/**
 * One side of a comparison, from a report, from raw records, or from the folder that a measurement wrote.
 * A records.jsonl beside a report is used if it has the report's hash.
 *
 * @example compareLeaks(await readMeasured("before"), await readMeasured("after/report.json"));
 */
export async function readMeasured(path: string, recordsPath?: string): Promise<Measured> {
  if (existsSync(path) && statSync(path).isDirectory()) {
    const found = ["report.json", "records.jsonl"].map((name) => join(path, name)).find((file) => existsSync(file));
    if (found === undefined) throw new InputError(`${path} has no report.json and no records.jsonl`);
    return readMeasured(found, recordsPath);
  }
  const alone = path === "-" ? undefined : await parseRecords(readBytes(path), path);
  if (alone) return { records: alone };
  const report = await readRecord(path, leakReportKind);
  const beside = recordsPath ?? join(dirname(path), "records.jsonl");
  if (recordsPath === undefined && !existsSync(beside)) return { report };
  const bytes = readBytes(beside);
  if ((await sha256(bytes)) !== report.provenance.rawRecordsSha256) {
    if (recordsPath === undefined) return { report };
    throw new InputError(`${beside} does not have the hash that ${path} states`);
  }
  const records = await parseRecords(bytes, beside);
  const [difference] = records ? recount(report, records) : [];
  if (difference) throw new InputError(`${path} does not agree with ${beside}: ${difference.message}`);
  return { report, records };
}
