import { closeSync, existsSync, fstatSync, fsyncSync, ftruncateSync, openSync, readSync } from "node:fs";
import { InputError, LIMITS } from "@crossfoot/core";
import { fileError, writeFully } from "@crossfoot/core/node";
import { recordsOf, type SourceRecord } from "@crossfoot/core/read";

const CHUNK = 256 * 1024;
const NEWLINE = 0x0a;
const LINES_A_WRITE = 1000;

/** How a ledger's file ends. */
export interface Ending {
  /** The length of all that is sound. */
  length: number;
  /** The last record is whole, and lacks only its line end. */
  openLine: boolean;
  /** The start of a record, which a writer that was killed left behind. */
  torn: Buffer | undefined;
}

export const NOT_A_LEDGER = "A ledger is UTF-8 JSON Lines: one whole record on each line.";

/** Visits each line as a record. Unlike `check`, it takes nothing but JSON Lines, since lines will be added. */
export async function readLedger(path: string, visit: (record: SourceRecord) => void): Promise<Ending> {
  let [length, firstLine] = [0, 1];
  let tail: Buffer = Buffer.alloc(0);
  const take = async (bytes: Buffer): Promise<void> => {
    for (const record of await recordsOf({ layout: "lines", bytes, firstLine, newline: "\n" })) visit(record);
    for (let at = bytes.indexOf(NEWLINE); at >= 0; at = bytes.indexOf(NEWLINE, at + 1)) firstLine++;
    length += bytes.length;
  };
  for (const chunk of existsSync(path) ? chunksOf(path) : []) {
    const bytes = Buffer.concat([tail, chunk]);
    const refuse = (why: string): InputError =>
      new InputError(`cannot append to ${path}: ${why}`, { hint: NOT_A_LEDGER });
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

/** Adds lines after `ending`, and returns once they are on the disk. A torn line is first moved to `PATH.torn`. */
export function appendToLedger(path: string, ending: Ending, lines: readonly string[]): void {
  if (lines.length === 0 && !ending.torn) return;
  const { length, openLine, torn } = ending;
  if (torn) appendDurably(`${path}.torn`, (file) => writeFully(file, Buffer.concat([torn, Buffer.of(NEWLINE)])));
  appendDurably(path, (file) => {
    if (torn && fstatSync(file).size !== length + torn.length) {
      throw new InputError(`another program is writing to ${path}; settle again when it has finished`);
    }
    if (torn) ftruncateSync(file, length);
    const { size } = fstatSync(file);
    try {
      if (openLine) writeFully(file, "\n");
      for (let at = 0; at < lines.length; at += LINES_A_WRITE) {
        writeFully(file, `${lines.slice(at, at + LINES_A_WRITE).join("\n")}\n`);
      }
    } catch (error) {
      // A full disk must not leave half a line.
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

function* chunksOf(path: string): Generator<Buffer, void> {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, "r");
    const chunk = Buffer.allocUnsafe(CHUNK);
    for (let size = readSync(descriptor, chunk); size > 0; size = readSync(descriptor, chunk)) {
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
  if (!/^\{\s*("|$)/.test(text)) return false;
  let depth = 0;
  let inString = false;
  for (let at = 0; at < text.length; at++) {
    const mark = text[at];
    if (mark === '"') inString = !inString;
    else if (inString) at += Number(mark === "\\");
    else if (mark === "{") depth++;
    else if (mark === "}" && --depth === 0) return false;
    if (mark === "\r") return false;
  }
  return true;
}
