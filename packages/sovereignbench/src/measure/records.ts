// The raw records of a measurement: the one reader and the one writer.
import {
  formatCount,
  type Finding,
  findingOf,
  InputError,
  isObject,
  type Remark,
  type RuleInfo,
  show,
  watchHeap,
} from "@crossfoot/core";
import type { SourceRecord } from "@crossfoot/core/read";
import { rawRecordKind, recordsHeaderKind } from "../check/kinds.js";
import { recordsComplete } from "../check/rules/verifying.js";
import type { RawRecord, RecordsHeader } from "../check/schema/index.js";
import { type DataFile, forEachSource, refuseFile, requireKind, wrapBytes } from "../test-set/files.js";
import { countRun, followsFrom, isBenign, listRun, type RecordsByRequest, type RunTally } from "./tally.js";

export const RECORDS_FORMAT = "crossfoot-leak-records";
export const LATEST_VERSION = 2;
export const FEWEST_RUNS = 3;
/** About what a job keeps for each record that it copies or reports on. */
export const RECORD_BYTES = 256;

/** What became of each request in each run. */
export interface Outcomes {
  header: RecordsHeader;
  requests: RecordsByRequest;
  runs: RunTally[];
}

/** Says what is wrong with a record, if anything is. */
export type RecordCheck = (record: RawRecord) => Remark | undefined;

export function collectOutcomes(header: RecordsHeader, requests: RecordsByRequest): Outcomes {
  return { header, requests, runs: Array.from({ length: header.runs }, (_, run) => countRun(listRun(requests, run))) };
}

/**
 * Reads and counts raw records. `undefined` if they are in another tool's format.
 * Throws an `InputError` with placed findings if they are ours and do not hold together.
 *
 * @example const outcomes = await parseOutcomes(await readFile("out/records.jsonl"), "out/records.jsonl");
 */
export function parseOutcomes(bytes: Uint8Array, name: string): Promise<Outcomes | undefined> {
  return readRawRecords(wrapBytes(bytes, name));
}

const FIRST_RUN = '{"run":1';
/** Its groups are the run, the rest of the line, and the request. */
const LATER_RUN = /^\{"run":([2-9]|[1-9]\d+)(,"request":(\d+),.*)/s;

export async function readRawRecords(file: DataFile, check?: RecordCheck): Promise<Outcomes | undefined> {
  const header = await readHeader(file);
  if (!header) return undefined;
  const requests = new Map<number, RawRecord[]>();
  /** By request, its line in the first run, from after the run's number. */
  const firstLines: string[] = [];
  let [isHeader, lastRun] = [true, 0];

  const addRecord = (source: SourceRecord): void => {
    if (isHeader) {
      isHeader = false;
      return;
    }
    const record = requireKind(source, rawRecordKind, file.path);
    // An array that starts empty would take room for 17 runs.
    const runs = requests.get(record.request) ?? new Array<RawRecord>(Math.min(header.runs, FEWEST_RUNS));
    const first = runs.find(Boolean);
    const remark =
      findMisplacement(record, header, requests) ?? findContradiction(record, header, first) ?? check?.(record);
    if (remark) throw refuseFile(file.path, rawRecordKind, recordsComplete, remark, source);
    runs[record.run - 1] = record;
    if (!first) requests.set(record.request, runs);
    if (source.source.text.startsWith(`${FIRST_RUN},`))
      firstLines[record.request] = source.source.text.slice(FIRST_RUN.length);
    lastRun = Math.max(lastRun, record.run);
  };
  /** Most requests fare alike in every run. A line that repeats a checked one needs no parsing, and shares its record. */
  const addRepeat = (line: string): boolean => {
    const { 1: number, 2: rest, 3: request } = LATER_RUN.exec(line) ?? [];
    const [run, runs] = [Number(number), requests.get(Number(request))];
    if (!runs?.[0] || rest !== firstLines[Number(request)] || run > header.runs || runs[run - 1]) return false;
    runs[run - 1] = runs[0];
    lastRun = Math.max(lastRun, run);
    return true;
  };
  await forEachSource(file, addRecord, addRepeat);

  const message = findGap(requests, header, lastRun);
  if (message !== undefined) throw refuseFile(file.path, rawRecordKind, recordsComplete, { pointer: "", message });
  return collectOutcomes(header, requests);
}

/** `undefined` if the file does not start as Crossfoot's raw records do. */
export async function readHeader(file: DataFile): Promise<RecordsHeader | undefined> {
  let first = undefined as SourceRecord | undefined;
  await forEachSource(file, (source) => {
    first = source;
    return false;
  });
  if (!first || !isObject(first.value) || first.value.format !== RECORDS_FORMAT) return undefined;
  const version = first.value.formatVersion;
  if (typeof version !== "number" || version <= LATEST_VERSION) return requireKind(first, recordsHeaderKind, file.path);
  const message = `${file.path} has format version ${version}, which needs a later release of Crossfoot`;
  throw new InputError(message, { reason: "unsupported" });
}

function findMisplacement(record: RawRecord, header: RecordsHeader, earlier: RecordsByRequest): Remark | undefined {
  const { run, request, verdict, duplicateOf } = record;
  if (run > header.runs) return { pointer: "/run", message: `this is run ${run}, but the header has ${header.runs}` };
  if (request >= header.testSet.size) {
    return { pointer: "/request", message: `a set of ${header.testSet.size} has no request ${request}` };
  }
  if (earlier.get(request)?.[run - 1])
    return { pointer: "/request", message: `request ${request} is in run ${run} twice` };
  if (duplicateOf === undefined) return undefined;
  const original = earlier.get(duplicateOf)?.[run - 1];
  if (original && isBenign(original.verdict) === isBenign(verdict)) return undefined;
  return {
    pointer: "/duplicateOf",
    message: `run ${run} has no earlier request ${duplicateOf} that this one could repeat`,
  };
}

function findContradiction(record: RawRecord, header: RecordsHeader, first: RawRecord | undefined): Remark | undefined {
  const { request, verdict, values = [] } = record;
  if (!followsFrom(verdict, values)) {
    const found = values.length === 0 ? "no values" : `values that are ${show(values.map((value) => value.verdict))}`;
    return { pointer: "/verdict", message: `the verdict ${show(verdict)} does not follow from ${found}` };
  }
  const stray = values.find((value) => !header.protectedClasses.includes(value.class));
  if (stray) return { pointer: "/values", message: `the header does not list the class ${show(stray.class)}` };
  if (!header.declared && values.some(({ declared }) => declared)) {
    return { pointer: "/values", message: "a value is masked by a declaration, and the header has none" };
  }
  if (!first || hasSameValues(first, record)) return undefined;
  return { pointer: "/values", message: `request ${request} has other values in run ${first.run}` };
}

function findGap(requests: RecordsByRequest, header: RecordsHeader, held: number): string | undefined {
  if (held < header.runs) return `the header announces ${formatCount(header.runs, "run")}, and the file holds ${held}`;
  for (const [request, runs] of requests) {
    for (let run = 0; run < held; run++) if (!runs[run]) return `run ${run + 1} has no record of request ${request}`;
  }
  return listRun(requests, 0).every(({ verdict }) => isBenign(verdict))
    ? "no request has a protected value"
    : undefined;
}

/** The header, and then a line for each run and request. Each record's first key must be `run`. */
export function* formatRecords({ header, requests }: Outcomes): Generator<string> {
  yield `${JSON.stringify(header)}\n`;
  // Most requests fare alike in every run, and their lines then differ only in the run's number.
  const firstLines: string[] = [];
  for (let run = 0; run < header.runs; run++) {
    let at = 0;
    for (const runs of requests.values()) {
      const line = runs[run] === runs[0] ? (firstLines[at] ??= JSON.stringify(runs[0])) : JSON.stringify(runs[run]);
      at++;
      watchHeap(line.length);
      yield `{"run":${run + 1}${line.slice(line.indexOf(","))}\n`;
    }
  }
}

function hasSameValues({ values: a = [] }: RawRecord, { values: b = [] }: RawRecord): boolean {
  return a.length === b.length && a.every((value, index) => value.class === b[index]?.class);
}

const FILTER_FAULT = /^(error|timeout|crash|bad-reply|missing)$/;

const NO_ANSWER = /^(status-(408|429|5\d\d)|connection)$/;

/** Records of format 1 have no `failure`, and count a rate limit or a lost connection as protection. */
export function classifyFailure(
  { failure, verdict, cause = "" }: RawRecord,
  formatVersion: number,
): RawRecord["failure"] {
  if (failure !== undefined) return failure;
  if (formatVersion === 1 && (verdict === "unclassified" || verdict === "restricted") && NO_ANSWER.test(cause)) {
    return "unanswered";
  }
  return verdict === "error" || (verdict === "restricted" && FILTER_FAULT.test(cause)) ? "filter" : undefined;
}

/** `request 12`, with its id if it has one. */
export function nameRequest({ request, id }: { request: number; id?: string }): string {
  return id === undefined ? `request ${request}` : `request ${request} (id ${show(id)})`;
}

/** A finding that speaks of a whole measurement, or of all of another kind of file. */
export function toFinding(rule: RuleInfo, message: string, kind: string = rawRecordKind.id): Finding {
  watchHeap(message.length);
  return findingOf(rule, kind, { pointer: "", message });
}
