import { decodeLatin1, decodeLongUtf8, isAscii } from "#decode";
import { LIMITS } from "../check/limits.js";
import type { BulkReader } from "./bulk/bulk-reader.js";
import { decodeLoosely, decodeUtf8, reportUndecodable } from "./encoding.js";
import { reportSyntax, readDocument, readLine } from "./json-document.js";
import { createSoundRecord } from "./json-record.js";
import { skipSpace } from "./json-skip.js";
import { FENCE, NOT_DATA } from "./json-scan.js";
import { findFence, isYaml, startsAsProse } from "./layout.js";
import { type Piece, Splitter } from "./pieces.js";
import { toBrokenRecord, type SourceRecord, SourceText } from "./source.js";

type Lines = Extract<Piece, { layout: "lines" }>;

/** Lines are taken in blocks of about this size. */
const BLOCK = 16 * 1024;
const LONG_LINE = 4 * 1024;

/** The pieces of a file that is already in memory. */
export function splitPieces(content: string | Uint8Array, name = ""): Iterable<Piece> {
  return new Splitter(name).whole(typeof content === "string" ? new TextEncoder().encode(content) : content);
}

/**
 * The records of a piece, read as they are asked for. Asynchronous only because the YAML parser loads on demand.
 * With `largeRecords`, a record in a JSON document may be as large as the document, as the export of a log is.
 */
export async function parsePiece(piece: Piece, { largeRecords = false } = {}): Promise<Iterable<SourceRecord>> {
  if (piece.layout === "lines") return readLines(piece);
  if (piece.layout === "refused") return [toBrokenRecord(new SourceText(""), piece.fault)];
  const text = decodeUtf8(piece.bytes);
  if (text === undefined) return [reportUndecodable(piece.bytes, 1)];
  const source = new SourceText(text);
  if (skipSpace(text, 0) === text.length) return [];
  const fence = findFence(text);
  if (fence >= 0) return [reportSyntax(source, fence, FENCE)];
  if (isYaml(text, piece.name)) return (await import("./yaml.js")).readYaml(source);
  const start = skipSpace(text, 0);
  if (startsAsProse(text, start)) return [reportSyntax(source, start, NOT_DATA)];
  return readDocument(source, largeRecords ? LIMITS.documentSize : LIMITS.recordSize);
}

/** As `parsePiece`, with the fast path for JSON Lines. */
export async function parsePieceInBulk(piece: Piece, bulk: BulkReader): Promise<Iterable<SourceRecord>> {
  return piece.layout === "lines" ? readLines(piece, bulk) : parsePiece(piece);
}

function* readLines({ bytes, firstLine, newline }: Lines, bulk?: BulkReader): Generator<SourceRecord, void> {
  let number = firstLine;
  const code = newline.charCodeAt(0);
  for (let from = 0; from < bytes.length;) {
    const to = bytes.indexOf(code, from + BLOCK) + 1 || bytes.length;
    const block = bytes.subarray(from, to);
    from = to;
    const quick = newline === "\n" && bulk?.isReady ? bulk : undefined;
    // One character beyond ASCII would double the memory of all that is decoded with it, so such a block goes by lines.
    const ascii = !quick && isAscii(block) ? decodeLatin1(block) : undefined;
    for (let start = 0; start < block.length; number++) {
      let record = quick?.read(block, start, number);
      if (quick && record) start = quick.lineEnd;
      else {
        const found = ascii?.indexOf(newline, start) ?? block.indexOf(code, start);
        const end = found < 0 ? block.length : found;
        const decode = end - start > LONG_LINE ? decodeLongUtf8 : decodeUtf8;
        const line =
          ascii?.slice(start, end) ?? decode(new Uint8Array(block.buffer, block.byteOffset + start, end - start));
        record =
          line === undefined
            ? reportUndecodable(block.subarray(start, end + 1), number)
            : parseLine(line, number, bulk);
        start = end + 1;
      }
      if (record) yield record;
    }
  }
}

/** Undefined for a blank line. */
function parseLine(text: string, number: number, bulk: BulkReader | undefined): SourceRecord | undefined {
  const source = toLineSource(text, number);
  return source && readLine(source, bulk);
}

function toLineSource(text: string, number: number): SourceText | undefined {
  // Files joined with cat keep their byte order marks.
  const line = text.charCodeAt(0) === 0xfeff ? text.slice(1) : text;
  return skipSpace(line, 0) < line.length ? new SourceText(line, number, true) : undefined;
}

/** The record of one line that was read before without a fault. It gives places and no value, so it is not parsed. */
export function skimLine({ bytes, firstLine, newline }: Lines): SourceRecord | undefined {
  const text = decodeLoosely(bytes);
  const source = toLineSource(text.endsWith(newline) ? text.slice(0, -1) : text, firstLine);
  return source && createSoundRecord(undefined, source, 0);
}

export function* splitIntoLines(piece: Lines): Generator<Lines, void> {
  const { bytes, newline } = piece;
  for (let start = 0, firstLine = piece.firstLine; start < bytes.length; firstLine++) {
    const end = bytes.indexOf(newline.charCodeAt(0), start) + 1 || bytes.length;
    yield { layout: "lines", bytes: bytes.subarray(start, end), firstLine, newline };
    start = end;
  }
}
