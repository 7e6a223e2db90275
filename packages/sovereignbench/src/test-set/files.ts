import { findingOf, InputError, type Kind, type Remark, type RuleInfo, watchHeap } from "@crossfoot/core";
import { hashChunks, sha256Hex } from "@crossfoot/core/hash";
import {
  parsePiece,
  type Piece,
  placeFinding,
  type SourceRecord,
  splitPieces,
  requireUsableValue,
} from "@crossfoot/core/read";
import { decodeUtf8 } from "@crossfoot/core/text";
import type { EvidenceFile } from "@crossfoot/core/verify";

// The files of a job, whether they are on disk or in memory.

/** Each way of reading starts from the file's beginning. Only `bytes` holds a large one in memory. */
export type DataFile = Pick<EvidenceFile, "path" | "bytes" | "chunks" | "pieces">;

const CHUNK = 2 ** 20;

export function wrapBytes(bytes: Uint8Array, path: string): DataFile {
  function* chunks(): Generator<Uint8Array> {
    for (let at = 0; at < bytes.length; at += CHUNK) yield bytes.subarray(at, at + CHUNK);
  }
  function* pieces(): Generator<Piece> {
    for (const piece of splitPieces(bytes, path)) {
      watchHeap(piece.bytes.length);
      yield piece;
    }
  }
  return { path, bytes, chunks, pieces };
}

const hashes = new WeakMap<DataFile, string>();

/** Its SHA-256, which is worked out once. */
export function hashFile(file: DataFile): string {
  const hash = hashes.get(file) ?? hashChunks(file.chunks());
  hashes.set(file, hash);
  return hash;
}

/** Calls `visit` with each record of a file, until it returns false. A line that `skip` takes is not parsed. */
export async function forEachSource(
  file: DataFile,
  visit: (source: SourceRecord) => unknown,
  skip?: (line: string) => boolean,
): Promise<void> {
  for (const piece of file.pieces()) {
    for (const source of await parsePiece(skip ? blankLines(piece, skip) : piece)) if (visit(source) === false) return;
  }
}

/** The other lines keep their numbers. */
function blankLines(piece: Piece, skip: (line: string) => boolean): Piece {
  const text = (piece.layout === "lines" && decodeUtf8(piece.bytes)) || "";
  const lines = text.split("\n");
  const rest = lines.map((line) => (skip(line) ? "" : line));
  return rest.every((line, at) => line === lines[at])
    ? piece
    : { ...piece, bytes: new TextEncoder().encode(rest.join("\n")) };
}

/** Throws an `InputError` with placed findings unless the record is of `kind`. */
export function requireKind<T>(source: SourceRecord, kind: Kind<T>, file: string): T {
  if (source.faults.length === 0 && kind.shape.fits(source.value)) return source.value;
  return requireUsableValue(source, kind, file);
}

/** The record's value, for a file that has no schema. Throws an `InputError` if its text is at fault. */
export function requireSound({ value, faults }: SourceRecord, file: string, title: string): unknown {
  if (faults.length === 0) return value;
  throw new InputError(`${file} is not a usable ${title}`, { findings: faults.map((fault) => ({ file, ...fault })) });
}

/** The error for a file in which one record, or the whole, breaks `rule`. */
export function refuseFile(
  file: string,
  kind: Pick<Kind, "id" | "title">,
  rule: RuleInfo,
  remark: Remark,
  source?: SourceRecord,
): InputError {
  const finding = findingOf(rule, kind.id, remark);
  const findings = [{ file, ...(source ? placeFinding(finding, source) : finding) }];
  return new InputError(`${file} is not a usable ${kind.title}`, { findings });
}

const [CR, LF] = [13, 10];
const BYTE_ORDER_MARK = [0xef, 0xbb, 0xbf];

/** How a file that does not have the `stated` hash would have it, if a checkout or an editor is all that changed it. */
export function findHarmlessChange({ bytes }: DataFile, stated: string): string | undefined {
  const marked = BYTE_ORDER_MARK.every((byte, index) => bytes[index] === byte);
  const versions: [string, () => Uint8Array][] = [
    ["with LF line ends instead of CRLF", () => convertLineEnds(bytes, false)],
    ["with CRLF line ends instead of LF", () => convertLineEnds(bytes, true)],
    ["without its last line end", () => bytes.subarray(0, bytes.at(-1) === LF ? -1 : undefined)],
  ];
  if (marked) {
    versions.push(["without its byte order mark", () => bytes.subarray(3)]);
    versions.push(["with LF line ends and no byte order mark", () => convertLineEnds(bytes.subarray(3), false)]);
  }
  return versions.find(([, make]) => sha256Hex(make()) === stated)?.[0];
}

function convertLineEnds(bytes: Uint8Array, crlf: boolean): Uint8Array {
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
