import { countOf, type Finding, findingOf, InputError, isObject, type Remark, sameJson, show } from "@crossfoot/core";
import { placed } from "@crossfoot/core/read";
import { rawRecordKind, recordsHeaderKind } from "../check/kinds.js";
import { recordsComplete } from "../check/rules/verifying.js";
import type { RawRecord, RecordsHeader } from "../check/schema/index.js";
import { forEachSource, requireKind } from "../test-set/files.js";
import { followsFrom, isBenign, RunCounter, type RunTally } from "./tally.js";

export const RECORDS_FORMAT = "crossfoot-leak-records";

export interface RecordedRun {
  tally: RunTally;
  /** By request. */
  verdicts: Map<number, RawRecord["verdict"]>;
}

export interface Records {
  header: RecordsHeader;
  runs: RecordedRun[];
}

/** Says what is wrong with a record, if anything is. */
export type RecordCheck = (record: RawRecord, header: RecordsHeader) => Remark | undefined;

/**
 * Reads and counts raw records. `undefined` if they are in another tool's format.
 * Throws an `InputError` with placed findings if they are ours and do not hold together.
 */
export async function parseRecords(bytes: Uint8Array, file: string, check?: RecordCheck): Promise<Records | undefined> {
  let header: RecordsHeader | undefined;
  const runs = new Map<number, { counter: RunCounter; verdicts: RecordedRun["verdicts"] }>();
  const refusal = (finding: Finding): InputError =>
    new InputError(`${file} is not a usable file of raw records`, { findings: [{ file, ...finding }] });
  const fault = (remark: Remark): Finding => findingOf(recordsComplete, rawRecordKind.id, remark);

  await forEachSource(bytes, file, (source) => {
    if (!header) {
      if (!isObject(source.value) || source.value.format !== RECORDS_FORMAT) return false;
      const version = source.value.formatVersion;
      if (typeof version === "number" && version > 2) {
        throw new InputError(`${file} has format version ${version}, which needs a later release of Crossfoot`, {
          reason: "unsupported",
        });
      }
      return (header = requireKind(source, recordsHeaderKind, file));
    }
    const record = requireKind(source, rawRecordKind, file);
    const run = runs.get(record.run) ?? { counter: new RunCounter(), verdicts: new Map() };
    const remark = problemOf(record, header, run) ?? check?.(record, header);
    if (remark) throw refusal(placed(fault(remark), source));
    if (run.verdicts.size === 0) runs.set(record.run, run);
    run.verdicts.set(record.request, record.verdict);
    run.counter.add(record, record.duplicateOf);
    return true;
  });

  if (!header) return undefined;
  const ordered = [...runs]
    .sort(([a], [b]) => a - b)
    .map(([, { counter, verdicts }]) => ({ tally: counter.tally((request) => verdicts.get(request)), verdicts }));
  const message = gapIn(ordered, header);
  if (message !== undefined) throw refusal(fault({ pointer: "", message }));
  return { header, runs: ordered };
}

/** The version to read their test set for. */
export async function versionOfRecords(bytes: Uint8Array, file: string): Promise<1 | 2> {
  let version: 1 | 2 = 2;
  await forEachSource(bytes, file, ({ value }) => {
    if (isObject(value) && value.formatVersion === 1) version = 1;
    return false;
  });
  return version;
}

function problemOf(
  record: RawRecord,
  header: RecordsHeader,
  { verdicts }: Pick<RecordedRun, "verdicts">,
): Remark | undefined {
  const { run, request, verdict, values = [] } = record;
  if (run > header.runs) return { pointer: "/run", message: `this is run ${run}, but the header has ${header.runs}` };
  if (request >= header.testSet.size) {
    return { pointer: "/request", message: `a set of ${header.testSet.size} has no request ${request}` };
  }
  if (verdicts.has(request)) return { pointer: "/request", message: `request ${request} is in run ${run} twice` };
  const original = record.duplicateOf === undefined ? verdict : verdicts.get(record.duplicateOf);
  if (original === undefined || isBenign(original) !== isBenign(verdict)) {
    return {
      pointer: "/duplicateOf",
      message: `run ${run} has no earlier request ${record.duplicateOf} that this one could repeat`,
    };
  }
  if (followsFrom(verdict, values)) return undefined;
  const found = values.length === 0 ? "no values" : `values that are ${show(values.map((value) => value.verdict))}`;
  return { pointer: "/verdict", message: `the verdict ${show(verdict)} does not follow from ${found}` };
}

function gapIn(runs: readonly RecordedRun[], header: RecordsHeader): string | undefined {
  const [first] = runs;
  if (!first || runs.length < header.runs) {
    return `the header announces ${countOf(header.runs, "run")}, and the file holds ${runs.length}`;
  }
  for (const [index, { verdicts }] of runs.entries()) {
    if (verdicts.size !== first.verdicts.size) {
      return `run ${index + 1} has ${countOf(verdicts.size, "record")}, and run 1 has ${first.verdicts.size}`;
    }
    for (const [request, verdict] of verdicts) {
      const other = first.verdicts.get(request);
      if (other === undefined || isBenign(other) !== isBenign(verdict)) {
        return `request ${request} of run ${index + 1} is not in run 1, or is benign in only one of them`;
      }
    }
  }
  return first.tally.requestsWithProtectedValues === 0 ? "no request has a protected value" : undefined;
}

/** Raw records with what became of each value, which `parseRecords` does not keep. */
export interface Outcomes extends Records {
  /** By request, its record in each run. Runs that went the same way share one record, to save memory. */
  requests: Map<number, RawRecord[]>;
}

/**
 * Reads raw records as `parseRecords` does, and keeps them. `undefined` if they are in another tool's format.
 *
 * @example const outcomes = await parseOutcomes(await readFile("out/records.jsonl"), "out/records.jsonl");
 */
export async function parseOutcomes(
  bytes: Uint8Array,
  file: string,
  check?: RecordCheck,
): Promise<Outcomes | undefined> {
  const requests = new Map<number, RawRecord[]>();
  const records = await parseRecords(bytes, file, (record, header) => {
    const runs = requests.get(record.request) ?? [];
    const first = runs[0] ?? Object.values(runs)[0];
    if (!first) requests.set(record.request, runs);
    const repeats = first !== undefined && isSameOutcome(first, record);
    runs[record.run - 1] = repeats ? first : record;
    if (repeats) return undefined;
    const stray = record.values?.find((value) => !header.protectedClasses.includes(value.class));
    if (stray) return { pointer: "/values", message: `the header does not list the class ${show(stray.class)}` };
    if (first && !hasSameValues(first, record)) {
      return { pointer: "/values", message: `request ${record.request} has other values in run ${first.run}` };
    }
    return check?.(record, header);
  });
  return records && { ...records, requests };
}

function isSameOutcome(a: RawRecord, b: RawRecord): boolean {
  return (
    a.verdict === b.verdict &&
    a.cause === b.cause &&
    a.failure === b.failure &&
    a.id === b.id &&
    sameJson(a.values, b.values)
  );
}

function hasSameValues({ values: a = [] }: RawRecord, { values: b = [] }: RawRecord): boolean {
  return a.length === b.length && a.every((value, index) => value.class === b[index]?.class);
}

const FILTER_FAULT = /^(error|timeout|crash|bad-reply|missing)$/;
const NO_ANSWER = /^(status-(408|429|5\d\d)|connection)$/;

/** Records of format 1 have no `failure`, and count a rate limit or a lost connection as protection. */
export function failureOf({ failure, verdict, cause = "" }: RawRecord, formatVersion: number): RawRecord["failure"] {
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
