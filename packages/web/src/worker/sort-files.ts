import { check } from "crossfoot";
import { LARGEST_EVIDENCE } from "../limits.js";
import { objectIn } from "./fields.js";
import { hashOf } from "./hashing.js";
import { bytesOf, firstRecord } from "./reading.js";
import type { Evidence } from "./verify.js";

const HEAD_SIZE = 256 * 1024;

export interface Sorted {
  evidence: Evidence;
  /** The other files, those that hold a known kind of record first. */
  others: File[];
}

/**
 * Tells a leak report's evidence from records to check. Raw records in Crossfoot's format say what they are. Other
 * evidence is known by its hash, which the report states: the one among `files`, or else the one in `text`.
 */
export async function sortFiles({ files, text }: { files: File[]; text: string }): Promise<Sorted> {
  const evidence: Evidence = {};
  const known: File[] = [];
  const unknown: File[] = [];
  let report: unknown;
  for (const file of files) {
    const { value } = (await firstRecord(await headOf(file), file.name)) ?? {};
    const { kind } = check(value);
    if (objectIn(value).format === "crossfoot-leak-records" && !evidence.records) evidence.records = file;
    else (kind === "unknown" ? unknown : known).push(file);
    if (kind === "leak-report") report ??= value;
  }
  const { provenance, testSet } = objectIn(report ?? (await firstRecord(text.slice(0, HEAD_SIZE)))?.value);
  const stated = { records: objectIn(provenance).rawRecordsSha256, testSet: objectIn(testSet).sha256 };
  const others = [...known];
  for (const file of unknown) {
    const hash = provenance !== undefined && file.size <= LARGEST_EVIDENCE ? hashOf(await bytesOf(file)) : "";
    if (hash === stated.records) evidence.records = file;
    else if (hash === stated.testSet) evidence.testSet = file;
    else others.push(file);
  }
  return { evidence, others };
}

/** What cannot be read, such as a folder, is named as such when it is opened. */
async function headOf(file: File): Promise<Uint8Array> {
  return new Uint8Array(
    await file
      .slice(0, HEAD_SIZE)
      .arrayBuffer()
      .catch(() => new ArrayBuffer(0)),
  );
}
