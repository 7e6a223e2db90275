import { InputError, option, optionError, type OptionsOf, requireOptions } from "@crossfoot/core";
import { sha256Hex } from "@crossfoot/core/hash";
import { readRecord } from "@crossfoot/core/node";
import { countsKind } from "../check/kinds.js";
import { readRawRecords } from "../measure/records.js";
import { buildLeakReport, type Built, toBasis } from "../measure/report.js";
import { hashFile } from "../test-set/files.js";
import { aboutOption, loadAbout } from "./about.js";
import { openFile } from "./read-run.js";

export const REPORT_FILES = {
  /** The declarations, or the path of their file. */
  about: option.required(aboutOption),
  /** Raw records in any format. Crossfoot's own need no `counts` and no `testSet`. */
  records: option.required(option.path),
  counts: option.path,
  /** In any format: it is only hashed. */
  testSet: option.path,
};

/**
 * Builds a report from records and counts that exist already.
 *
 * @example const { report } = await reportFromFiles({ about: "about.json", records: "out/records.jsonl" });
 */
export async function reportFromFiles(files: OptionsOf<typeof REPORT_FILES>): Promise<Built> {
  requireOptions("reportFromFiles", files, REPORT_FILES);
  const about = await loadAbout(files.about);
  const file = openFile(files.records);
  const [name, rawRecordsSha256] = [file.path, hashFile(file)];
  if (rawRecordsSha256 === sha256Hex("")) throw new InputError(`${name} is empty`);
  const testSetHash = files.testSet === undefined ? undefined : hashFile(openFile(files.testSet));
  const records = await readRawRecords(file);
  if (records) {
    const { testSet } = records.header;
    if (files.counts !== undefined) throw optionError(`${name} holds its own counts, so leave out --counts`);
    if (testSetHash !== undefined && testSetHash !== testSet.sha256)
      throw new InputError(`${name} comes from another test set than ${files.testSet ?? ""}`);
    return buildLeakReport(about, toBasis(records, rawRecordsSha256));
  }
  if (files.counts === undefined || testSetHash === undefined) {
    throw optionError(
      `${name} is not in Crossfoot's format, so the report needs --counts and --test-set`,
      "See crossfoot leak report --help.",
    );
  }
  const counts = await readRecord(files.counts, countsKind);
  return buildLeakReport(about, { ...counts, testSet: { sha256: testSetHash }, rawRecordsSha256 });
}
