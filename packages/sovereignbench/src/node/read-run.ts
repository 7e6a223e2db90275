// Reads a finished measurement, from its folder, its report or its raw records.
import { existsSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError } from "@crossfoot/core";
import { borrowPieces, displayName, readBytes, readChunks, readRecord } from "@crossfoot/core/node";
import { leakReportKind } from "../check/kinds.js";
import { type Outcomes, readRawRecords } from "../measure/records.js";
import type { Measured } from "../results/compare.js";
import { recount } from "../results/verify/recount.js";
import { type DataFile, hashFile, wrapBytes } from "../test-set/files.js";
import { listJournals } from "./journal.js";

/** What a measurement writes into its folder. */
export const RUN_FILES = {
  report: "report.json",
  records: "records.jsonl",
  page: "report.html",
  outputs: "kept-outputs.jsonl",
};

export function listRunFiles(folder: string): string[] {
  return Object.values(RUN_FILES).map((name) => join(folder, name));
}

/** A file on disk is streamed. A pipe can be read only once, so it is held. */
export function openFile(path: string): DataFile {
  if (path === "-" || !existsSync(path) || !statSync(path).isFile())
    return wrapBytes(readBytes(path, LARGEST_HELD), displayName(path));
  return {
    path,
    chunks: () => readChunks(path),
    pieces: () => borrowPieces(path),
    get bytes() {
      return readBytes(path, LARGEST_HELD);
    },
  };
}

const LARGEST_HELD = 2 ** 30;

/**
 * One side of a comparison, from a report, from raw records, or from the folder that a measurement wrote.
 * A records.jsonl beside a report is used if it has the report's hash, and is otherwise named in `mismatchedRecords`.
 *
 * @example compareLeaks(await readMeasured("before"), await readMeasured("after/report.json"));
 */
export async function readMeasured(path: string, recordsPath?: string): Promise<Measured> {
  return (await readRun(path, recordsPath))[0];
}

/**
 * The raw records of a finished measurement, from its folder, its report or the file itself.
 *
 * @example gateLeaks(await readOutcomes("out"), { baseline: await readOutcomes("baseline.jsonl") });
 */
export async function readOutcomes(path: string): Promise<Outcomes> {
  return (await readEvidence(path)).outcomes;
}

export async function readEvidence(path: string): Promise<{ outcomes: Outcomes; file: DataFile }> {
  const [{ records: outcomes }, file] = await readRun(path);
  if (!outcomes || !file) {
    const message = `the report in ${path} has no raw records beside it that have its hash and Crossfoot's format`;
    const hint =
      "Name the folder that leak measure wrote, or its records.jsonl. If a checkout changed the line ends, put *.jsonl -text in .gitattributes.";
    throw new InputError(message, { reason: "not-found", hint });
  }
  refuseStale(file.path);
  return { outcomes, file };
}

/** A measurement that failed leaves the last one's records in place, and they must not be taken for its result. */
function refuseStale(records: string): void {
  const folder = dirname(records);
  if (records !== join(folder, RUN_FILES.records)) return;
  const changed = (path: string): number => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const journal = listJournals(folder).find((path) => changed(path) > changed(records));
  if (journal === undefined) return;
  throw new InputError(`${records} is from an earlier measurement: a later one in that folder has not finished`, {
    reason: "conflict",
    hint: `Run leak measure again to finish it, or delete ${journal}.`,
  });
}

async function readRun(path: string, recordsPath?: string): Promise<[Measured, records?: DataFile]> {
  if (existsSync(path) && statSync(path).isDirectory()) {
    const found = [RUN_FILES.report, RUN_FILES.records].map((name) => join(path, name)).find(existsSync);
    if (found !== undefined) return readRun(found, recordsPath);
    throw new InputError(`${path} has no report.json and no records.jsonl`, { reason: "not-found" });
  }
  const own = path === "-" ? undefined : openFile(path);
  const outcomes = own && (await readRawRecords(own));
  if (outcomes) return [{ records: outcomes }, own];
  const report = await readRecord(path, leakReportKind);
  const beside = recordsPath ?? join(dirname(path), RUN_FILES.records);
  if (recordsPath === undefined && !existsSync(beside)) return [{ report }];
  const file = openFile(beside);
  if (hashFile(file) !== report.provenance.rawRecordsSha256) {
    if (recordsPath === undefined) return [{ report, mismatchedRecords: beside }];
    throw new InputError(`${beside} does not have the hash that ${path} states`);
  }
  const records = await readRawRecords(file);
  const [difference] = records ? recount(report, records) : [];
  if (difference) throw new InputError(`${path} does not agree with ${beside}: ${difference.message}`);
  return [{ report, records }, file];
}
