import type { Finding } from "../check/finding.js";
import { isArray, pointerTo } from "../check/json.js";
import { checkSource, type TextOptions } from "./check-text.js";
import { decodeLoosely } from "./encoding.js";
import type { Piece } from "./pieces.js";
import { splitPieces, parsePiece, splitIntoLines } from "./records.js";
import type { SourceRecord, Span } from "./source.js";

export interface Fixed<Content> {
  content: Content;
  /** The findings that were fixed, placed in the text as it was. */
  fixed: Finding[];
}

export interface FixOptions extends TextOptions {
  /** Picks the findings to fix, as an editor does one at a time. All by default. */
  only?: (finding: Finding) => boolean;
}

interface Edit extends Span {
  text: string;
}

/** Rewrites the derived figures that are wrong, and keeps every other character. */
export async function fixText(text: string, options: FixOptions): Promise<Fixed<string>> {
  const fixed: Finding[] = [];
  let content = text.startsWith("\ufeff") ? "\ufeff" : "";
  for (const piece of splitPieces(text, options.file)) {
    if (piece.layout === "refused") return { content: text, fixed: [] };
    const result = await fixPiece(piece, options);
    for (const bytes of result.content) content += decodeLoosely(bytes);
    for (const finding of result.fixed) fixed.push(finding);
  }
  return { content: fixed.length > 0 ? content : text, fixed };
}

/** Lines are fixed one by one, so that one whose bytes are not UTF-8 passes through untouched. */
export async function fixPiece(piece: Piece, options: FixOptions): Promise<Fixed<Uint8Array[]>> {
  const content: Uint8Array[] = [];
  const fixed: Finding[] = [];
  for (const part of piece.layout === "lines" ? splitIntoLines(piece) : [piece]) {
    const edits: Edit[] = [];
    for (const record of await parsePiece(part)) {
      for (const finding of checkSource(record, options).findings) {
        if (options.only?.(finding) === false) continue;
        const made = planEdits(finding, record);
        if (made.length > 0) fixed.push(finding);
        edits.push(...made);
      }
    }
    content.push(edits.length > 0 ? applyEdits(part, edits) : part.bytes);
  }
  return { content, fixed };
}

/** An interval is fixed bound by bound, which keeps its brackets, spaces and comments. */
function planEdits({ fix, pointer }: Finding, record: SourceRecord): Edit[] {
  if (fix === undefined) return [];
  const values = isArray(fix)
    ? fix.map((bound, index) => [pointerTo(pointer, index), bound] as const)
    : [[pointer, fix] as const];
  const edits = values.flatMap(([at, value]) => {
    const span = record.replaceable(at);
    return span ? { start: span.start, end: span.end, text: spell(value) } : [];
  });
  return edits.length === values.length ? edits : [];
}

/** YAML 1.1 readers take 1e-7 for a string, but not 1.0e-7. */
function spell(value: unknown): string {
  return JSON.stringify(value).replace(/^(-?\d+)e/, "$1.0e");
}

function applyEdits(part: Piece, edits: Edit[]): Uint8Array {
  const text = decodeLoosely(part.bytes);
  // A line's offsets count from after its byte order mark.
  const shift = Number(part.layout === "lines" && text.startsWith("\ufeff"));
  let result = "";
  let at = 0;
  for (const { start, end, text: replacement } of edits.sort((a, b) => a.start - b.start)) {
    if (start + shift < at) continue;
    result += text.slice(at, start + shift) + replacement;
    at = end + shift;
  }
  return new TextEncoder().encode(result + text.slice(at));
}
