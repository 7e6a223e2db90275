import { borrowPieces } from "@crossfoot/core/node";
import { type Piece, recordsOf, type SourceRecord } from "@crossfoot/core/read";
import type { Input } from "./inputs.js";

export interface ReadFile {
  input: Input;
  name: string | undefined;
  /** For each piece, the number after that of its last record. */
  ends: number[];
  /** A pipe cannot be read again. */
  kept: Piece[];
}

/**
 * Reads the records that `items` name once more, and visits the items in reading order.
 * If a file has shrunk meanwhile, an item may come without its record.
 */
export async function revisit<Item extends { record: number }>(
  files: readonly ReadFile[],
  items: Item[],
  visit: (item: Item, record: SourceRecord | undefined, file: string | undefined) => void,
): Promise<void> {
  items.sort((a, b) => a.record - b.record);
  let done = 0;
  const wanted = (): number => items[done]?.record ?? Infinity;
  const visitBelow = (end: number, record: SourceRecord | undefined, name: string | undefined): void => {
    for (let item = items[done]; item && item.record < end; item = items[++done]) visit(item, record, name);
  };

  async function visitPiece(piece: Piece, start: number, end: number, name: string | undefined): Promise<void> {
    const lines = linesOf(piece);
    // Without blank lines a record's number gives its line, and the others need not be parsed.
    if (lines.length === end - start) {
      for (let line = lines[wanted() - start]; line; line = lines[wanted() - start]) {
        const [record] = await recordsOf(line());
        visitBelow(wanted() + 1, record, name);
      }
      return;
    }
    let number = start;
    for (const record of await recordsOf(piece)) {
      visitBelow(++number, record, name);
      if (wanted() >= end) return;
    }
  }

  let fileStart = 0;
  for (const { input, name, ends, kept } of files) {
    const fileEnd = ends.at(-1) ?? fileStart;
    let index = 0;
    for (const piece of wanted() >= fileEnd ? [] : input.size === undefined ? kept : borrowPieces(input.path)) {
      const [start = fileStart, end = fileEnd] = [ends[index - 1], ends[index++]];
      if (wanted() < end) await visitPiece(piece, start, end, name);
      if (wanted() >= fileEnd) break;
    }
    visitBelow(fileEnd, undefined, name);
    fileStart = fileEnd;
  }
}

/** Each line of JSON Lines as a piece of its own, made when it is asked for. */
function linesOf(piece: Piece): (() => Piece)[] {
  if (piece.layout !== "lines") return [];
  const { bytes, newline, firstLine } = piece;
  const lines: (() => Piece)[] = [];
  for (let next = 0; next < bytes.length;) {
    const [start, line] = [next, firstLine + lines.length];
    const end = (next = bytes.indexOf(newline.charCodeAt(0), start) + 1 || bytes.length);
    lines.push(() => ({ ...piece, bytes: bytes.subarray(start, end), firstLine: line }));
  }
  return lines;
}
