import { InputError, type Kind } from "@crossfoot/core";
import { checkSource, piecesOf, recordsOf, type SourceRecord } from "@crossfoot/core/read";

/** Calls `visit` with each record of a file, until it returns false. */
export async function forEachSource(
  bytes: Uint8Array,
  file: string,
  visit: (source: SourceRecord) => unknown,
): Promise<void> {
  for (const piece of piecesOf(bytes, file)) {
    for (const source of await recordsOf(piece)) if (visit(source) === false) return;
  }
}

/** Throws an `InputError` with placed findings unless the record is of `kind`. */
export function valueAs<T>(source: SourceRecord, kind: Kind<T>, file: string): T {
  if (source.faults.length === 0 && kind.shape.fits(source.value)) return source.value;
  const { ok, value, findings } = checkSource(source, { kinds: [], as: kind, file });
  if (ok) return value as T;
  const complaints = findings.filter(({ severity }) => severity !== "info");
  throw new InputError(`${file} is not a usable ${kind.title}`, { findings: complaints });
}
