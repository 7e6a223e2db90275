import type { Kind } from "@crossfoot/core";
import { piecesOf, recordsOf, type SourceRecord, usableValue } from "@crossfoot/core/read";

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
  return usableValue(source, kind, file);
}
