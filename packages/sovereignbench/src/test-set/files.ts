import type { Kind } from "@crossfoot/core";
import { splitPieces, parsePiece, type SourceRecord, usableValue } from "@crossfoot/core/read";

/** Calls `visit` with each record of a file, until it returns false. */
export async function forEachSource(
  bytes: Uint8Array,
  file: string,
  visit: (source: SourceRecord) => unknown,
): Promise<void> {
  for (const piece of splitPieces(bytes, file)) {
    for (const source of await parsePiece(piece)) if (visit(source) === false) return;
  }
}

/** Throws an `InputError` with placed findings unless the record is of `kind`. */
export function requireKind<T>(source: SourceRecord, kind: Kind<T>, file: string): T {
  if (source.faults.length === 0 && kind.shape.fits(source.value)) return source.value;
  return usableValue(source, kind, file);
}

export async function sha256(bytes: Uint8Array): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

const [CR, LF] = [13, 10];
const BYTE_ORDER_MARK = [0xef, 0xbb, 0xbf];

/** How a file that does not have the `stated` hash would have it, if a checkout or an editor is all that changed it. */
export async function findHarmlessChange(bytes: Uint8Array, stated: string): Promise<string | undefined> {
  const marked = BYTE_ORDER_MARK.every((byte, index) => bytes[index] === byte);
  const versions: [string, () => Uint8Array][] = [
    ["with LF line ends instead of CRLF", () => withLineEnds(bytes, false)],
    ["with CRLF line ends instead of LF", () => withLineEnds(bytes, true)],
    ["without its last line end", () => bytes.subarray(0, bytes.at(-1) === LF ? -1 : undefined)],
  ];
  if (marked) {
    versions.push(["without its byte order mark", () => bytes.subarray(3)]);
    versions.push(["with LF line ends and no byte order mark", () => withLineEnds(bytes.subarray(3), false)]);
  }
  for (const [how, make] of versions) if ((await sha256(make())) === stated) return how;
  return undefined;
}

function withLineEnds(bytes: Uint8Array, crlf: boolean): Uint8Array {
  const result = new Uint8Array(bytes.length * (crlf ? 2 : 1));
  let length = 0;
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at] ?? 0;
    if (byte === CR && bytes[at + 1] === LF) continue;
    if (byte === LF && crlf) result[length++] = CR;
    result[length++] = byte;
  }
  return result.subarray(0, length);
}
