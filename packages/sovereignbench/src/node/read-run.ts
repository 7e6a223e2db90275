import { existsSync, readdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError } from "@crossfoot/core";
import { displayName, getUsableHeap, readBytes, readRecord } from "@crossfoot/core/node";
import { leakReportKind } from "../check/kinds.js";
import type { LeakReport } from "../check/schema/index.js";
import { type Outcomes, parseOutcomes } from "../measure/records.js";
import type { Measured } from "../results/compare.js";
import { recount } from "../results/verify/recount.js";
import { sha256 } from "../test-set/files.js";

/** What a measurement writes into its folder. */
export const RUN_FILES = {
  report: "report.json",
  records: "records.jsonl",
  page: "report.html",
  outputs: "kept-outputs.jsonl",
};

const TWO_GIBIBYTES = 2 ** 31;

/** The heap that the contents need at the peak of any job, for each byte and each line, with room to spare. */
const HEAP_NEEDED = { "test set": { byte: 4, line: 1200 }, records: { byte: 2, line: 0 }, bytes: { byte: 0, line: 0 } };
/** The heap in use may be mostly garbage, so a small file is never refused. */
const ALWAYS_ROOM = 16 * 2 ** 20;

/**
 * Test sets and raw records may be far larger than core's limit for one document. Node aborts when its heap is full,
 * so a file whose contents would fill it is refused.
 */
export function readLargeFile(path: string, holds: keyof typeof HEAP_NEEDED): Uint8Array {
  const bytes = readBytes(path, TWO_GIBIBYTES);
  const { byte, line } = HEAP_NEEDED[holds];
  let needed = byte * bytes.length;
  for (let at = bytes.indexOf(10); line > 0 && at >= 0; at = bytes.indexOf(10, at + 1)) needed += line;
  const used = process.memoryUsage().heapUsed;
  if (needed <= Math.max(getUsableHeap() - used, ALWAYS_ROOM)) return bytes;
  const mebibytes = 256 * Math.ceil((needed + used + ALWAYS_ROOM) / 2 ** 28);
  throw new InputError(`${displayName(path)} is past the limit for this size of heap`, {
    reason: "too-large",
    hint: `Use a smaller test set, or give Node more memory: NODE_OPTIONS=--max-old-space-size=${mebibytes}`,
  });
}

export interface Run {
  report?: LeakReport;
  mismatchedRecords?: string;
  /** `hash` is worked out when it is first asked for. */
  evidence?: { outcomes: Outcomes; path: string; hash: () => Promise<string> };
}

/**
 * One side of a comparison, from a report, from raw records, or from the folder that a measurement wrote.
 * A records.jsonl beside a report is used if it has the report's hash, and is otherwise named in `mismatchedRecords`.
 *
 * @example compareLeaks(await readMeasured("before"), await readMeasured("after/report.json"));
 */
export async function readMeasured(path: string, recordsPath?: string): Promise<Measured> {
  const { evidence, ...rest } = await readRun(path, recordsPath);
  return { ...rest, ...(evidence && { records: evidence.outcomes }) };
}

/**
 * The raw records of a finished measurement, from its folder, its report or the file itself.
 *
 * @example gateLeaks(await readOutcomes("out"), { baseline: await readOutcomes("baseline.jsonl") });
 */
export async function readOutcomes(path: string): Promise<Outcomes> {
  return (await readEvidence(path)).outcomes;
}

export async function readEvidence(path: string): Promise<NonNullable<Run["evidence"]>> {
  const { evidence } = await readRun(path);
  if (!evidence) {
    throw new InputError(
      `the report in ${path} has no raw records beside it that have its hash and Crossfoot's format`,
      {
        reason: "not-found",
        hint: "Name the folder that leak measure wrote, or its records.jsonl. If a checkout changed the line ends, put *.jsonl -text in .gitattributes.",
      },
    );
  }
  refuseStale(evidence.path);
  return evidence;
}

/** A measurement that failed leaves the last one's records in place, and they must not be taken for its result. */
function refuseStale(records: string): void {
  const folder = dirname(records);
  if (records !== join(folder, "records.jsonl")) return;
  const changed = (path: string): number => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const journal = readdirSync(folder).find(
    (name) => /^unfinished.*\.journal$/.test(name) && changed(join(folder, name)) > changed(records),
  );
  if (journal === undefined) return;
  throw new InputError(`${records} is from an earlier measurement: a later one in that folder has not finished`, {
    reason: "conflict",
    hint: `Run leak measure again to finish it, or delete ${join(folder, journal)}.`,
  });
}

async function readRun(path: string, recordsPath?: string): Promise<Run> {
  if (existsSync(path) && statSync(path).isDirectory()) {
    const found = ["report.json", "records.jsonl"].map((name) => join(path, name)).find((file) => existsSync(file));
    if (found === undefined)
      throw new InputError(`${path} has no report.json and no records.jsonl`, { reason: "not-found" });
    return readRun(found, recordsPath);
  }
  if (path !== "-") {
    const own = readLargeFile(path, "records");
    const outcomes = await parseOutcomes(own, path);
    if (outcomes) return { evidence: { outcomes, path, hash: () => sha256(own) } };
  }
  const report = await readRecord(path, leakReportKind);
  const beside = recordsPath ?? join(dirname(path), "records.jsonl");
  if (recordsPath === undefined && !existsSync(beside)) return { report };
  const bytes = readLargeFile(beside, "records");
  const hash = await sha256(bytes);
  if (hash !== report.provenance.rawRecordsSha256) {
    if (recordsPath === undefined) return { report, mismatchedRecords: beside };
    throw new InputError(`${beside} does not have the hash that ${path} states`, { reason: "invalid-input" });
  }
  const outcomes = await parseOutcomes(bytes, beside);
  const [difference] = outcomes ? recount(report, outcomes) : [];
  if (difference)
    throw new InputError(`${path} does not agree with ${beside}: ${difference.message}`, { reason: "invalid-input" });
  return { report, evidence: outcomes && { outcomes, path: beside, hash: () => Promise.resolve(hash) } };
}
