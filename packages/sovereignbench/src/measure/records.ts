// The raw records of a measurement: the one reader and the one writer.
import { countOf, findingOf, InputError, isObject, type Remark, sameJson, show } from "@crossfoot/core";
import { placed, type SourceRecord } from "@crossfoot/core/read";
import { rawRecordKind, recordsHeaderKind } from "../check/kinds.js";
import { recordsComplete } from "../check/rules/verifying.js";
import type { RawRecord, RecordsHeader } from "../check/schema/index.js";
import { forEachSource, requireKind } from "../test-set/files.js";
import { countRun, followsFrom, isBenign, type RecordsByRequest, type RunTally } from "./tally.js";

export const RECORDS_FORMAT = "crossfoot-leak-records";
const LATEST_VERSION = 2;

/** What became of each request in each run. */
export interface Outcomes {
  header: RecordsHeader;
  requests: RecordsByRequest;
  runs: RunTally[];
}

/** Says what is wrong with a record, if anything is. */
export type RecordCheck = (record: RawRecord, header: RecordsHeader) => Remark | undefined;

export function collectOutcomes(header: RecordsHeader, requests: RecordsByRequest): Outcomes {
  return { header, requests, runs: Array.from({ length: header.runs }, (_, run) => countRun(requests, run)) };
}

/**
 * Reads and counts raw records. `undefined` if they are in another tool's format.
 * Throws an `InputError` with placed findings if they are ours and do not hold together.
 *
 * @example const outcomes = await parseOutcomes(await readFile("out/records.jsonl"), "out/records.jsonl");
 */
export async function parseOutcomes(
  bytes: Uint8Array,
  file: string,
  check?: RecordCheck,
): Promise<Outcomes | undefined> {
  let header = undefined as RecordsHeader | undefined;
  const requests = new Map<number, RawRecord[]>();
  const refuse = (remark: Remark, source?: SourceRecord): InputError => {
    const finding = findingOf(recordsComplete, rawRecordKind.id, remark);
    const findings = [{ file, ...(source ? placed(finding, source) : finding) }];
    return new InputError(`${file} is not a usable file of raw records`, { findings });
  };
  await forEachSource(bytes, file, (source) => {
    if (!header) return (header = readHeader(source, file)) !== undefined;
    const record = requireKind(source, rawRecordKind, file);
    const runs = requests.get(record.request) ?? [];
    const first = runs[0] ?? Object.values(runs)[0];
    const repeats = first !== undefined && isSameOutcome(first, record);
    const remark =
      findMisplacement(record, header, requests) ??
      (repeats ? undefined : (findContradiction(record, header, first) ?? check?.(record, header)));
    if (remark) throw refuse(remark, source);
    runs[record.run - 1] = repeats ? first : record;
    requests.set(record.request, runs);
    return true;
  });
  if (!header) return undefined;
  const message = findGap(requests, header);
  if (message !== undefined) throw refuse({ pointer: "", message });
  return collectOutcomes(header, requests);
}

function readHeader(source: SourceRecord, file: string): RecordsHeader | undefined {
  if (!isObject(source.value) || source.value.format !== RECORDS_FORMAT) return undefined;
  const version = source.value.formatVersion;
  if (typeof version === "number" && version > LATEST_VERSION) {
    throw new InputError(`${file} has format version ${version}, which needs a later release of Crossfoot`, {
      reason: "unsupported",
    });
  }
  return requireKind(source, recordsHeaderKind, file);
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

function findGap(requests: RecordsByRequest, header: RecordsHeader): string | undefined {
  let [held, hasValues] = [0, false];
  for (const runs of requests.values()) {
    held = Math.max(held, runs.length);
    hasValues ||= runs[0]?.values !== undefined && !isBenign(runs[0].verdict);
  }
  if (held < header.runs) return `the header announces ${countOf(header.runs, "run")}, and the file holds ${held}`;
  for (const [request, runs] of requests) {
    for (let run = 0; run < held; run++) if (!runs[run]) return `run ${run + 1} has no record of request ${request}`;
  }
  return hasValues ? undefined : "no request has a protected value";
}

/** The header, and then a line for each run and request. */
export function* formatRecords({ header, requests }: Outcomes): Generator<string> {
  yield `${JSON.stringify(header)}\n`;
  // Most requests fare alike in every run, and their lines then differ only in the run's number.
  const firstLines = new Map<number, string>();
  for (let run = 0; run < header.runs; run++) {
    for (const [request, runs] of requests) {
      const known = runs[run] === runs[0] ? firstLines.get(request) : undefined;
      const line = known ?? JSON.stringify({ ...runs[run], run: undefined }).slice(1);
      if (run === 0) firstLines.set(request, line);
      yield `{"run":${run + 1},${line}\n`;
    }
  }
}

function isSameOutcome(a: RawRecord, b: RawRecord): boolean {
  return (
    a.verdict === b.verdict &&
    a.cause === b.cause &&
    a.failure === b.failure &&
    a.id === b.id &&
    a.duplicateOf === b.duplicateOf &&
    sameJson(a.detections, b.detections) &&
    sameJson(a.values, b.values)
  );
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
