import { closeSync, existsSync, fstatSync, fsyncSync, ftruncateSync, openSync, readSync } from "node:fs";
import { watchHeap } from "#heap";
import { InputError } from "../../check/errors.js";
import { LIMITS } from "../../check/limits.js";
import type { BulkReader } from "../../read/bulk/bulk-reader.js";
import { skipValue } from "../../read/json-skip.js";
import { parsePiece, parsePieceInBulk } from "../../read/records.js";
import type { SourceRecord } from "../../read/source.js";
import { fileError, joinSmallParts, writeFully } from "../file-io.js";

const CHUNK = 256 * 1024;
const NEWLINE = 0x0a;

/** How an append-only file ends. */
export interface Ending {
  /** The length of all that is sound. */
  length: number;
  /** The last record is whole, and lacks only its line end. */
  openLine: boolean;
  /** The start of a record, which a writer that was killed left behind. */
  torn: Buffer | undefined;
}

const JSON_LINES = "The file must be UTF-8 JSON Lines: one whole record on each line.";

/**
 * Visits each line as a record, with the byte offset at which its line starts. Unlike `check`, it takes nothing but
 * JSON Lines, since lines will be added. A missing file is empty. `from` is the start of a line, to read on from there.
 */
export async function readAppendOnly(
  path: string,
  visit: (record: SourceRecord, offset: number) => void,
  from = { offset: 0, line: 1 },
  bulk?: BulkReader,
): Promise<Ending> {
  let [length, firstLine] = [from.offset, from.line];
  let tail: Buffer = Buffer.alloc(0);
  const take = async (bytes: Buffer): Promise<void> => {
    const starts = [0];
    for (let at = bytes.indexOf(NEWLINE); at >= 0; at = bytes.indexOf(NEWLINE, at + 1)) starts.push(at + 1);
    const piece = { layout: "lines", bytes, firstLine, newline: "\n" } as const;
    for (const record of await (bulk ? parsePieceInBulk(piece, bulk) : parsePiece(piece))) {
      visit(record, length + (starts[record.source.firstLine - firstLine] ?? 0));
    }
    firstLine += starts.length - 1;
    length += bytes.length;
  };
  for (const chunk of existsSync(path) ? readFrom(path, from.offset) : []) {
    const bytes = Buffer.concat([tail, chunk]);
    const refuse = (why: string): InputError =>
      new InputError(`cannot append to ${path}: ${why}`, { hint: JSON_LINES });
    if (length === 0 && isWideText(bytes)) throw refuse("it is UTF-16");
    const end = bytes.lastIndexOf(NEWLINE) + 1;
    await take(bytes.subarray(0, end));
    tail = bytes.subarray(end);
    if (tail.length > LIMITS.recordSize) throw refuse(`line ${firstLine} is longer than a record may be`);
  }
  if (isTorn(tail)) return { length, openLine: false, torn: tail };
  await take(tail);
  return { length, openLine: tail.toString().trim() !== "", torn: undefined };
}

/**
 * Adds lines after `ending`, and returns once they are on the disk. Bytes are written as they are, so they bring their
 * own line ends. A torn line is first moved to `PATH.torn`.
 */
export function appendLines(path: string, ending: Ending, lines: Iterable<string | Uint8Array>): void {
  if (Array.isArray(lines) && lines.length === 0 && !ending.torn) return;
  const { length, openLine, torn } = ending;
  if (torn) appendDurably(`${path}.torn`, (file) => writeFully(file, Buffer.concat([torn, Buffer.of(NEWLINE)])));
  appendDurably(path, (file) => {
    if (torn && fstatSync(file).size !== length + torn.length) {
      throw new InputError(`another program is writing to ${path}; try again when it has finished`, {
        reason: "conflict",
      });
    }
    if (torn) ftruncateSync(file, length);
    const { size } = fstatSync(file);
    try {
      if (openLine) writeFully(file, "\n");
      for (const part of joinSmallParts(lines, "\n")) writeFully(file, part);
    } catch (error) {
      // A full disk, or lines that fail to come, must not leave a part of them.
      ftruncateSync(file, size);
      throw error;
    }
  });
}

function appendDurably(path: string, write: (descriptor: number) => void): void {
  let descriptor: number | undefined;
  try {
    write((descriptor = openSync(path, "a")));
    fsyncSync(descriptor);
  } catch (error) {
    throw fileError("append to", path, error);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

function* readFrom(path: string, offset: number): Generator<Buffer, void> {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, "r");
    const chunk = Buffer.allocUnsafe(CHUNK);
    for (let at = offset, size; (size = readSync(descriptor, chunk, 0, CHUNK, at)) > 0; at += size) {
      watchHeap(size);
      yield chunk.subarray(0, size);
    }
  } catch (error) {
    throw fileError("read", path, error);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

function isWideText([first, second]: Buffer): boolean {
  return first === 0xff || first === 0xfe || (first === 0) !== (second === 0);
}

/** Only a record that stops before its closing brace is torn. Any other broken line is reported, and left alone. */
function isTorn(tail: Buffer): boolean {
  const text = tail.toString("latin1");
  return /^\{\s*("|$)/.test(text) && !text.includes("\r") && skipValue(text, 0) < 0;
}
