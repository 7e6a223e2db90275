import { type Finding, InputError, type Kind, sameJson } from "@crossfoot/core";
import { displayName, forEachRecord } from "@crossfoot/core/node";
import { checkSource, placed, type SourceRecord } from "@crossfoot/core/read";
import { parseExactJson } from "../canonical/parse.js";

export interface ExactRecord<T = unknown> {
  /** Its numbers remember how they were written, since `1.0` and `1` have different digests. */
  value: T;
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
  if (kind) {
    const { ok, findings } = checkSource(record, { kinds: [], as: kind, file });
    const complaints = findings.filter(({ severity }) => severity !== "info");
    if (!ok) throw new InputError(`${file} is not a usable ${kind.title}`, { findings: complaints });
  }
  return {
    value: spelt(record),
    faults: record.faults.filter(({ severity }) => severity === "error").map((fault) => ({ ...fault, file })),
    place: (finding) => ({ ...placed(finding, record), file }),
  };
}

function spelt({ source, value }: SourceRecord): unknown {
  try {
    const exact = parseExactJson(source.text);
    return sameJson(exact, value) ? exact : value;
  } catch {
    // YAML has no spelling to keep.
    return value;
  }
}
