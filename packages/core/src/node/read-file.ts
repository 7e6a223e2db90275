// Reads a file or standard input: as bytes, as pieces of whole lines, or as checked records.
import { closeSync, fstatSync, openSync, statSync } from "node:fs";
import { sep } from "node:path";
import { watchHeap } from "#heap";
import { InputError } from "../check/errors.js";
import type { CheckOptions } from "../check/check-options.js";
import { type Kind, unusableInputError } from "../check/kind.js";
import { inMebibytes, LIMITS } from "../check/limits.js";
import { requireUsableValue } from "../read/check-text.js";
import { readExactValue, roundIntegers } from "../read/exact-json.js";
import { type Piece, Splitter } from "../read/pieces.js";
import { parsePiece } from "../read/records.js";
import { placeFinding, type SourceRecord } from "../read/source.js";
import type { SentFile } from "../report/verify/verifier.js";
import { fileError, readFully, withFileErrors } from "./file-io.js";

const CHUNK = 256 * 1024;
const BYTES_OF_A_RECORD = 256;
const LARGEST_HELD = 4 * CHUNK;
const LARGEST_WHOLE = 2 ** 30;

/** How findings name a path; `-` is standard input. */
export function displayName(path: string): string {
  return path === "-" ? "<stdin>" : path;
}

/** The pieces of a file, or of standard input for `-`. Throws an `InputError` if it cannot be read. */
export function readPieces(path: string): Generator<Piece, void> {
  return splitFile(path, new Splitter(path));
}

/**
 * As `readPieces`, but a piece's bytes last only until the next piece is asked for. Beside a large heap, V8 would let
 * tens of megabytes of spent chunks pile up.
 */
export function borrowPieces(path: string): Generator<Piece, void> {
  const splitter = new Splitter(path);
  return splitFile(path, splitter, () => !splitter.holdsBytes);
}

export function* splitFile(path: string, splitter: Splitter, mayReuse?: () => boolean): Generator<Piece, void> {
  for (const [chunk, last] of readMarkedChunks(path, CHUNK, mayReuse)) {
    yield* splitter.push(chunk, last);
    if (splitter.stopped) return;
  }
}

/** The bytes of a file, or of standard input for `-`, a part at a time. */
export function* readChunks(path: string): Generator<Uint8Array, void> {
  for (const [chunk] of readMarkedChunks(path, CHUNK)) yield chunk;
}

/** The first chunk has up to `mostAtFirst` bytes. A buffer is filled again while `mayReuse` allows it. */
function* readMarkedChunks(
  path: string,
  mostAtFirst: number,
  mayReuse?: () => boolean,
): Generator<[chunk: Uint8Array, last: boolean], void> {
  let descriptor = 0;
  try {
    if (path !== "-") descriptor = openSync(path, "r");
    // One byte more than a small file has shows its end in one read. Without bigint, the stat of a pipe would stop
    // Node's next require from following symbolic links.
    let size = Math.min(mostAtFirst, Math.max(Number(fstatSync(descriptor, { bigint: true }).size) + 1, 4));
    for (let last = false, chunk = Buffer.alloc(0), carried = chunk; !last; size = CHUNK) {
      if (chunk.length !== size || !mayReuse?.()) chunk = Buffer.allocUnsafe(size);
      const length = carried.copy(chunk) + readFully(descriptor, chunk.subarray(carried.length));
      last = length < size;
      // An unfinished last line is carried over to the next chunk, unless it is long. That saves joining its halves.
      const lineEnd = last || size > CHUNK ? 0 : chunk.lastIndexOf("\n") + 1;
      const end = lineEnd > CHUNK / 2 ? lineEnd : length;
      carried = chunk.subarray(end, length);
      watchHeap(end);
      yield [chunk.subarray(0, end), last];
    }
  } catch (error) {
    throw fileError("read", displayName(path), error);
  } finally {
    if (descriptor !== 0) closeSync(descriptor);
  }
}

/** A whole file, or standard input for `-`. One past `limit` bytes is refused without being read to its end. */
export function readBytes(path: string, limit: number = LIMITS.documentSize): Uint8Array {
  const chunks: Uint8Array[] = [];
  let size = 0;
  // Joining chunks takes twice the memory, so a file whose size is known comes as one.
  for (const [chunk] of readMarkedChunks(path, limit + 1)) {
    if ((size += chunk.length) > limit) {
      throw new InputError(`${displayName(path)} is larger than ${inMebibytes(limit)}`, { reason: "too-large" });
    }
    chunks.push(chunk);
  }
  return (chunks.length === 1 && chunks[0]) || Buffer.concat(chunks);
}

/** A file for `verify`. A large one stays on the disk, and is read as the verifiers ask for it. */
export function openSentFile(path: string, named?: boolean): SentFile {
  const shownPath = path.replaceAll(sep, "/");
  const { size } = withFileErrors("read", path, () => statSync(path));
  if (size <= LARGEST_HELD) return { path: shownPath, bytes: readBytes(path, LARGEST_WHOLE), named };
  let bytes: Uint8Array | undefined;
  return {
    path: shownPath,
    get bytes() {
      return (bytes ??= readBytes(path, LARGEST_WHOLE));
    },
    named,
    stream: { size, chunks: () => readChunks(path), pieces: () => borrowPieces(path) },
  };
}

/** Calls `visit` with each record of a file, in any layout and encoding that `check` reads, holding few at a time. */
export async function forEachRecord(path: string, visit: (record: SourceRecord) => void): Promise<void> {
  for (const piece of borrowPieces(path)) {
    for (const record of await parsePiece(piece)) {
      // A document is read whole before its first record is visited.
      if (piece.layout === "document") watchHeap(BYTES_OF_A_RECORD);
      visit(record);
    }
  }
}

export interface RecordOptions extends CheckOptions {
  /** Give the values of `readExactValue`, for a kind that holds users' own data. Any number may then be a `bigint`. */
  exact?: boolean;
}

/**
 * The records of a file that a job needs, all of one kind.
 * Throws an `InputError` that carries the placed findings if any has errors.
 */
export async function readRecords<T>(path: string, kind: Kind<T>, options?: RecordOptions): Promise<T[]> {
  const file = displayName(path);
  const values: T[] = [];
  await forEachRecord(path, (record) => {
    const value = requireUsableValue(record, kind, file, options);
    const exact = options?.exact ? readExactValue(record) : value;
    // YAML's 007 has become text, which its field may not allow.
    const { ok, findings } = exact === value ? { ok: true, findings: [] } : kind.check(roundIntegers(exact), options);
    if (!ok)
      throw unusableInputError(
        `${file} is not a usable ${kind.title}`,
        findings.map((one) => placeFinding(one, record, file)),
      );
    values.push(exact as T);
  });
  return values;
}

/** As `readRecords`, for a file that must hold exactly one. */
export async function readRecord<T>(path: string, kind: Kind<T>, options?: RecordOptions): Promise<T> {
  const [first, ...rest] = await readRecords(path, kind, options);
  if (first !== undefined && rest.length === 0) return first;
  const held = first === undefined ? "nothing" : `${rest.length + 1} records`;
  throw new InputError(`${displayName(path)} should hold one ${kind.title}, and holds ${held}`);
}
