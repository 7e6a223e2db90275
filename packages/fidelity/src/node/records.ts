import { InputError, type Kind } from "@crossfoot/core";
import { checkSource, type SourceRecord } from "@crossfoot/core/read";

/** For a file whose records are not all of one kind. Throws an `InputError` with the placed faults. */
export function valueOf<T>(record: SourceRecord, kind: Kind<T>, file: string): T {
  const { ok, value, findings } = checkSource(record, { kinds: [], as: kind, file });
  if (ok) return value as T;
  const complaints = findings.filter(({ severity }) => severity !== "info");
  throw new InputError(`${file} is not a usable ${kind.title}`, { findings: complaints });
}
