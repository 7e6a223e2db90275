import { encoding } from "../check/core-rules.js";
import { toBrokenRecord, type SourceRecord, SourceText } from "./source.js";
import { createTextFault } from "./text-faults.js";

export interface Encoding {
  name: "utf-8" | "utf-16le" | "utf-16be";
  /** The length of the byte order mark. */
  markLength: number;
}

const FOREIGN: readonly (readonly [number[], string])[] = [
  [[0xff, 0xfe, 0, 0], "this file is UTF-32; save it as UTF-8"],
  [[0, 0, 0xfe, 0xff], "this file is UTF-32; save it as UTF-8"],
  [[0x1f, 0x8b], "this file is compressed with gzip; unpack it first, or pipe it in from zcat"],
  [[0x50, 0x4b, 3, 4], "this is a zip archive or an office document such as a workbook, not text"],
  [[0xd0, 0xcf, 0x11, 0xe0], "this is an office document such as a workbook, not text"],
  [[0x25, 0x50, 0x44, 0x46], "this is a PDF, not text"],
];

const strict = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
const loose = new TextDecoder("utf-8", { ignoreBOM: true });

function startsWith(bytes: Uint8Array, start: readonly number[]): boolean {
  return start.every((byte, index) => bytes[index] === byte);
}

/** From a file's first four bytes. A string says why the file is not text that we read. */
export function detectEncoding(head: Uint8Array): Encoding | string {
  const foreign = FOREIGN.find(([start]) => startsWith(head, start));
  if (foreign) return foreign[1];
  if (startsWith(head, [0xef, 0xbb, 0xbf])) return { name: "utf-8", markLength: 3 };
  if (startsWith(head, [0xff, 0xfe])) return { name: "utf-16le", markLength: 2 };
  if (startsWith(head, [0xfe, 0xff])) return { name: "utf-16be", markLength: 2 };
  // Without a mark, UTF-16 shows in the zero byte of its first character, which in a record is ASCII.
  if (head[0] && head[1] === 0) return { name: "utf-16le", markLength: 0 };
  return { name: head[0] === 0 && head[1] ? "utf-16be" : "utf-8", markLength: 0 };
}

/** `undefined` if the bytes are not UTF-8. A byte order mark is kept. */
export function decodeUtf8(bytes: Uint8Array): string | undefined {
  try {
    return strict.decode(bytes);
  } catch {
    return undefined;
  }
}

/** UTF-8, with U+FFFD for bytes that are not. A byte order mark is kept. */
export function decodeLoosely(bytes: Uint8Array): string {
  return loose.decode(bytes);
}

/** The text of a whole file in UTF-8 or UTF-16, without its byte order mark, and with U+FFFD for broken bytes. */
export function decodeText(bytes: Uint8Array): string {
  const detected = detectEncoding(bytes);
  return new TextDecoder(typeof detected === "string" ? "utf-8" : detected.name).decode(bytes);
}

/** From this length, V8's `slice` gives a view that keeps the whole text alive. A shorter slice is a copy. */
export const SHORTEST_VIEW = 13;

/** The same text, but no view of a longer one, so that keeping it costs only its own memory. */
export function detach(text: string): string {
  return text.length < SHORTEST_VIEW ? text : ` ${text}`.slice(1);
}

/** Valid UTF-8 in a file's own encoding. */
export function encodeAs({ name }: Encoding, utf8: Uint8Array): Uint8Array {
  if (name === "utf-8") return utf8;
  const text = decodeLoosely(utf8);
  const units = new DataView(new ArrayBuffer(text.length * 2));
  for (let index = 0; index < text.length; index++) {
    units.setUint16(index * 2, text.charCodeAt(index), name === "utf-16le");
  }
  return new Uint8Array(units.buffer);
}

/** Points at the first byte that is not UTF-8. */
export function reportUndecodable(bytes: Uint8Array, firstLine: number): SourceRecord {
  const text = decodeLoosely(bytes);
  const encoder = new TextEncoder();
  let at = text.indexOf("\ufffd");
  let offset = encoder.encode(text.slice(0, at)).length;
  // The replacement character may also stand in the file in its own right.
  while (startsWith(bytes.subarray(offset), [0xef, 0xbf, 0xbd])) {
    const next = text.indexOf("\ufffd", at + 1);
    offset += encoder.encode(text.slice(at, next)).length;
    at = next;
  }
  const byte = (bytes[offset] ?? 0).toString(16).toUpperCase();
  const message = `byte 0x${byte} is not UTF-8; the file may be in Windows-1252 or Latin-1, so save it as UTF-8`;
  const source = new SourceText(text, firstLine);
  return toBrokenRecord(source, createTextFault(encoding, message, source, { start: at, end: at + 1 }));
}
