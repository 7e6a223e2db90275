import { countOf, type Finding, findingOf, InputError, isObject, type Remark, show } from "@crossfoot/core";
import { placed } from "@crossfoot/core/read";
import { forEachSource, valueAs } from "../files/sources.js";
import { rawRecordKind, recordsHeaderKind } from "../kinds/inputs.js";
import { recordsComplete } from "../rules/verifying.js";
import type { RawRecord, RecordsHeader } from "../schema/index.js";
import { RunCounter, type RunTally } from "./tally.js";
import { followsFrom, isBenign } from "./verdict.js";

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
      return (header = valueAs(source, recordsHeaderKind, file));
    }
    const record = valueAs(source, rawRecordKind, file);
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
