import type { Finding, Place } from "../check/finding.js";
import type { Kind } from "../check/kind.js";

/** Offsets into a text; `end` is one past the last character. */
export interface Span {
  start: number;
  end: number;
}

/** One record as it stands in a file. Places are looked up only when asked for. */
export interface SourceRecord {
  /** `undefined` if the text could not be read; `faults` then says why. */
  readonly value: unknown;
  /** What `readExactValue` gives, where it cannot be had by parsing the text as JSON. */
  readonly exact?: unknown;
  /** Faults of the text itself, such as a duplicate key, already placed. */
  readonly faults: readonly Finding[];
  readonly source: SourceText;
  /** Set by a bulk reader: the kind whose shape the value fits. `source` is then the record's line. */
  readonly fits?: Kind;
  /** The value at `pointer`, or its key. A pointer that leads nowhere gives the nearest value around it. */
  span(pointer: string, atKey?: boolean): Span;
  /** The value at `pointer`, if it is there and nothing else depends on its text. */
  replaceable(pointer: string): Span | undefined;
}

const EXCERPT_BEFORE = 40;
const EXCERPT_LENGTH = 120;

/** A text that begins at the start of line `firstLine` of its file. */
export class SourceText {
  private lineStarts: ArrayLike<number> | undefined;

  constructor(
    readonly text: string,
    readonly firstLine = 1,
    /** Whether it is one line of JSON Lines. */
    readonly isLine = false,
  ) {}

  place({ start, end }: Span): Required<Omit<Place, "file">> {
    const starts = (this.lineStarts ??= findLineStarts(this.text));
    let index = 0;
    for (let above = starts.length; above - index > 1;) {
      const middle = (index + above) >>> 1;
      if ((starts[middle] ?? 0) <= start) index = middle;
      else above = middle;
    }
    const lineStart = starts[index] ?? 0;
    let lineEnd = starts[index + 1] ?? this.text.length;
    while (lineEnd > start && /[\r\n]/.test(this.text.charAt(lineEnd - 1))) lineEnd--;
    const from = lineEnd - lineStart > EXCERPT_LENGTH ? Math.max(lineStart, start - EXCERPT_BEFORE) : lineStart;
    return {
      line: this.firstLine + index,
      column: start - lineStart + 1,
      endColumn: Math.max(start + 1, Math.min(end, lineEnd)) - lineStart + 1,
      excerpt: { text: this.text.slice(from, Math.min(lineEnd, from + EXCERPT_LENGTH)), column: from - lineStart + 1 },
    };
  }
}

function findLineStarts(text: string): ArrayLike<number> {
  if (!text.includes("\n") && !text.includes("\r")) return [0];
  // Each line end becomes a line feed at its last character.
  const plain = text.includes("\r") ? text.replace(/\r(?!\n)/g, "\n") : text;
  let lines = 1;
  for (let at = plain.indexOf("\n"); at >= 0; at = plain.indexOf("\n", at + 1)) lines++;
  // Typed, since a file may be millions of blank lines.
  const starts = new Uint32Array(lines);
  for (let line = 1, at = 0; line < lines; line++) starts[line] = at = plain.indexOf("\n", at) + 1;
  return starts;
}

/** Stands in for a record that could not be read. */
export function toBrokenRecord(source: SourceText, fault: Finding): SourceRecord {
  return {
    value: undefined,
    faults: [fault],
    source,
    span: () => ({ start: 0, end: 0 }),
    replaceable: () => undefined,
  };
}

/** The finding with its place in the record's file. A place that it already has is kept. */
export function placeFinding(finding: Finding, record: SourceRecord, file?: string): Finding {
  return addPlace({ ...finding }, record, file);
}

/** As `placeFinding`, for a finding that nobody else holds: it is changed, which is several times quicker than a copy. */
export function addPlace(finding: Finding, record: SourceRecord, file: string | undefined): Finding {
  if (file !== undefined) finding.file ??= file;
  if (finding.line !== undefined) return finding;
  if (finding.severity !== "info" || !record.source.isLine)
    return Object.assign(finding, record.source.place(record.span(finding.pointer, finding.atKey)));
  // Some kinds have a note on every record, and to find its column would take longer than the whole check.
  finding.line = record.source.firstLine;
  finding.column = 1;
  return finding;
}
