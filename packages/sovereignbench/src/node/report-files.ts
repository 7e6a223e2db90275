import { InputError, option, requireOptions } from "@crossfoot/core";
import { displayName, readRecord } from "@crossfoot/core/node";
import { sha256 } from "../files/hash.js";
import { countsKind } from "../kinds/inputs.js";
import { parseRecords } from "../records/read.js";
import { type Built, buildLeakReport } from "../report/build.js";
import type { About } from "../schema/index.js";
import { loadAbout } from "./about.js";
import { readLargeFile } from "./large-file.js";

/** Paths, but for `about`, which may also be given as it is. */
export interface ReportFiles {
  about: string | About;
  /** Raw records in any format. Crossfoot's own need no `counts` and no `testSet`. */
  records: string;
  counts?: string;
  /** In any format: it is only hashed. */
  testSet?: string;
}

/**
 * Builds a report from records and counts that exist already.
 *
 * @example const { report } = await reportFromFiles({ about: "about.json", records: "out/records.jsonl" });
 */
export async function reportFromFiles(files: ReportFiles): Promise<Built> {
  requireOptions("reportFromFiles", files, {
    about: option.required(option.either(option.text, option.object)),
    records: option.required(option.text),
    counts: option.text,
    testSet: option.text,
  });
  const about = await loadAbout(files.about);
  const [bytes, name] = [readLargeFile(files.records), displayName(files.records)];
  if (bytes.length === 0) throw new InputError(`${name} is empty`);
  const rawRecordsSha256 = await sha256(bytes);
  const testSetHash = files.testSet === undefined ? undefined : await sha256(readLargeFile(files.testSet));
  const records = await parseRecords(bytes, name);
  if (records) {
    const { measuredOn, protectedClasses, testSet } = records.header;
    if (files.counts !== undefined)
      throw new InputError(`${name} holds its own counts, so leave out --counts`, { reason: "invalid-option" });
    if (testSetHash !== undefined && testSetHash !== testSet.sha256)
      throw new InputError(`${name} comes from another test set than ${files.testSet ?? ""}`);
    const runs = records.runs.map(({ tally }) => tally);
    return buildLeakReport(about, {
      measuredOn,
      protectedClasses,
      runs,
      testSet: { sha256: testSet.sha256, size: testSet.size },
      rawRecordsSha256,
    });
  }
  if (files.counts === undefined || testSetHash === undefined) {
    throw new InputError(`${name} is not in Crossfoot's format, so the report needs --counts and --test-set`, {
      reason: "invalid-option",
      hint: "See crossfoot leak report --help.",
    });
  }
  const counts = await readRecord(files.counts, countsKind);
  return buildLeakReport(about, { ...counts, testSet: { sha256: testSetHash }, rawRecordsSha256 });
}
