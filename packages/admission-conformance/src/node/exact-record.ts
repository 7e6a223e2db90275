import { type Finding, InputError, type Kind } from "@crossfoot/core";
import { displayName, forEachRecord } from "@crossfoot/core/node";
import { placeFinding, type SourceRecord, requireUsableValue } from "@crossfoot/core/read";
import { parseSpelledJson } from "@crossfoot/core/json";
import { readJsonText } from "../wire/content.js";
import { requireReliable } from "../check/enforceable.js";

export interface ExactRecord<T = unknown> {
  /** Its numbers remember how they were written, since `1.0` and `1` have different digests. */
  value: T;
  /** The same as JSON text: the file's own if it has one. Undefined if there are faults. */
  json: string | undefined;
  /** Faults of the text, such as bad syntax or a duplicate key. */
  faults: Finding[];
  /** The finding with its file, line and column. */
  place: (finding: Finding) => Finding;
}

/** The one record of a file. With a `kind`, it throws an `InputError` unless the record is a usable one of that kind. */
export async function readExactRecord(path: string): Promise<ExactRecord>;
export async function readExactRecord<T>(path: string, kind: Kind<T>): Promise<ExactRecord<T>>;
export async function readExactRecord(path: string, kind?: Kind): Promise<ExactRecord> {
  const file = displayName(path);
  const records: SourceRecord[] = [];
  await forEachRecord(path, (record) => {
    if (records.push(record) > 1) throw new InputError(`${file} should hold one record, and holds more`);
  });
  const [record] = records;
  if (!record) throw new InputError(`${file} should hold one record, and holds nothing`);
  if (kind) requireUsableValue(record, kind, file);
  const faults = record.faults.filter(({ severity }) => severity === "error").map((fault) => ({ ...fault, file }));
  const json = faults.length > 0 ? undefined : readJsonText(record);
  return {
    value: json === undefined ? record.value : parseSpelledJson(json),
    json,
    faults,
    place: (finding) => placeFinding(finding, record, file),
  };
}

/** A policy or trust bundle that a verifier can enforce in full. Otherwise it throws, with the line of the fault. */
export async function readReliable<T>(path: string, kind: Kind<T>): Promise<T> {
  const { value, place } = await readExactRecord(path, kind);
  requireReliable(kind, value, path, place);
  return value;
}
