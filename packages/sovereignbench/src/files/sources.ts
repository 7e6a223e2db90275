import type { Kind } from "@crossfoot/core";
import { piecesOf, recordsOf, type SourceRecord, usableValue } from "@crossfoot/core/read";
import { parseExactly } from "../body/exact-json.js";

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

/** Reads a record again if parsing has rounded a number in it, such as a card number in a tool's input. */
export function withLongNumbers<T>(value: T, source: SourceRecord): T {
  if (!/[:,[]-?(?:\d{16}|[\d.]+e\+)/.test(JSON.stringify(value))) return value;
  const { start, end } = source.span("");
  return (parseExactly(source.source.text.slice(start, end)) as T | undefined) ?? value;
}
