import { sameJson, show } from "@crossfoot/core";
import { parseRecords, type RecordCheck, type Records } from "../records/read.js";
import type { RawRecord } from "../schema/index.js";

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
export function nameOf({ request, id }: { request: number; id?: string }): string {
  return id === undefined ? `request ${request}` : `request ${request} (id ${show(id)})`;
}
